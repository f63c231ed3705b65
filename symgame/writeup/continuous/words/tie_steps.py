"""The words for which way a later mover's tie must go."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from symgame.algebra import Region
from symgame.model.continuous.offers import round_of
from symgame.model.continuous.rules import ContinuousGame
from symgame.render.document import Inline, joined, listed
from symgame.working.continuous.records import Tie
from symgame.working.steps import Step
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import amount, shown
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell


def tell_all(steps: Iterable[Step], voice: Voice) -> Told:
    """A tie that goes the same way in several cases is told once."""
    for way, run in groupby(steps, _way):
        if way:
            yield from _ties([step for step in run if isinstance(step, Tie)], voice)
        else:
            yield from (block for step in run for block in tell(step, voice))


def _way(step: Step) -> object:
    if not isinstance(step, Tie) or step.when == Region.EVERYWHERE:
        return None
    return step.mover, step.chosen, step.after, step.is_indifference, step.deviation.variable, step.deviation.side


@tell.register
def _tie(step: Tie, voice: Voice) -> Told:
    yield from _ties([step], voice)


def _ties(steps: Sequence[Tie], voice: Voice) -> Told:
    step, *others = steps
    name, chosen = step.mover.player, say.play(step.chosen, voice)
    yield paragraph(_where_tied(steps, voice), ".")
    but = "But in each case," if others else "But"
    way = (f"a slightly {'higher' if step.deviation.side > 0 else 'lower'} ", say.letter(step.deviation.variable))
    assert isinstance(voice.game, ContinuousGame)
    if round_of(next(iter(step.chosen)), voice.game) and not voice.is_new(Tie):
        yield more(but, " as before, this must be followed by ", chosen, " in equilibrium,")
        yield more(f"or else {name} would do better with ", way, ".")
    else:
        yield more(but, " in equilibrium this must be followed by ", chosen, ".")
        is_same = all(each.other == step.other for each in others)
        yield more(("If it were followed by ", say.play(step.other, voice), ",") if is_same else "Otherwise")
        losses = _by_case([amount(each.loss.relation.left, voice) for each in steps])
        gains = _by_case([amount(each.deviation.payoff, voice) for each in steps])
        yield more(f"{name} would {'pay' if voice.game.costs else 'get'} ", losses, ",")
        yield more("and would do better with ", way, f", which {voice.pays} nearly ", gains, ".")
    yield BREAK


def _by_case(amounts: Sequence[Inline]) -> Inline:
    return amounts[0] if all(each == amounts[0] for each in amounts) else (listed(amounts, "or"), " respectively")


def _where_tied(steps: Sequence[Tie], voice: Voice) -> Inline:
    """Each case comes before its point, as outside the case there may be no tie."""
    step, *others = steps
    at, word = say.values(step.point, voice), "at" if step.is_indifference else "after"
    claim = _indifferent(step, voice) if step.is_indifference else "the rest of the game has more than one equilibrium"
    once = (" once ", say.moves(step.after, voice)) if step.after and step.is_indifference else ""
    if step.when == Region.EVERYWHERE:
        return ("At ", at, ", ", claim, once) if step.is_indifference else ("After ", at, " ", claim)
    rest = (("if ", shown(each.when, voice), f", {word} ", say.values(each.point, voice)) for each in others)
    return joined((("If ", shown(step.when, voice), ", ", claim, f" {word} ", at, once), *rest), "; ")


def _indifferent(step: Tie, voice: Voice) -> Inline:
    assert isinstance(voice.game, ContinuousGame)
    tied, *others = step.chosen
    known = {kind for choice in voice.game.choices if choice.variable in step.point for kind in choice.types}
    new = [kind for kind in tied.types if kind not in known]
    kind = (" with ", listed(map(say.drawn, new))) if not others and any(t.name for t in new) else ""
    return (voice.game.players[tied.player], kind, " is indifferent")
