"""Which of several conditions for grim trigger binds: the question, and its answer."""

from collections.abc import Sequence

from symgame.algebra import Region
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Inline, Math, listed
from symgame.solve.repeated.triggers import Trigger
from symgame.working.repeated.trigger_incentives import Deterrence, crossing, deterrences, hardest
from symgame.writeup.narration.names import action, place
from symgame.writeup.repeated.deterrence_words import draws
from symgame.writeup.repeated.line_words import plain_words
from symgame.writeup.repeated.thresholds import Sequel


def binding(trigger: Trigger, game: RepeatedGame) -> Sequel:
    steps = [step for step in deterrences(trigger, game) if step.chain and step.chain.result != Region.EVERYWHERE]
    if len(steps) < 2 or trigger.picks or any(step.case != Region.EVERYWHERE for step in steps):
        return Sequel()
    words, are_several = plain_words(game), len({step.players for step in steps}) > 1
    asked = "Whose condition binds" if are_several else "Which condition binds"
    if found := hardest(steps, trigger.given):
        step, gaps = found
        higher = (
            ("its threshold is higher, by ", Math(words.in_factors(gaps[0])))
            if len(gaps) == 1 and not gaps[0].is_constant
            else f"its threshold is the {'highest' if gaps[1:] else 'higher one'}"
        )
        answer = ("The condition ", _whose(step, steps, game), " is the one that binds: ", higher, ".")
        return Sequel((f"{asked}?",), (answer,))
    if cases := crossing(steps, trigger.given):
        first, second, both = (Math(words.statement(each, game.domain)) for each in cases)
        one, other = (_whose(step, steps, game) for step in steps)
        lead = "Both conditions must hold, so the one with the higher threshold binds. That is the condition "
        tie = (" For ", both, " the two are the same.") if cases[2].cells else ""
        return Sequel(
            (f"{asked}, and when?",), ((lead, one, " if ", first, ", and that ", other, " if ", second, ".", tie),)
        )
    if len({step.chain.result for step in steps if step.chain}) > 1:
        return Sequel((), ("All of these conditions must hold." if steps[2:] else "Both conditions must hold.",))
    return Sequel()


def _whose(step: Deterrence, steps: Sequence[Deterrence], game: RepeatedGame) -> Inline:
    whose: Inline = ("for ", listed(step.players))
    if not (knowing := step.knowing[0]):
        return whose
    there = ("after the draw ", action(knowing)) if knowing in draws(game) else ("that applies ", place(knowing))
    return ((whose, " ") if len({x.players for x in steps}) > 1 else "", there)
