"""The words for the least-cost separating equilibrium, and for signalling under full information."""

from symgame.algebra import Formula, Region, Signs
from symgame.calculus.signs import never
from symgame.model.continuous.rules import Choice
from symgame.render.document import Heading, Inline, Items, Math, Paragraph, joined, listed
from symgame.working.continuous.signal_benchmarks import FullInformation, Informed, LeastCost, Outcome
from symgame.writeup.continuous.phrases import equation, provided, sentence
from symgame.writeup.continuous.signals.answer import net_of_signal, reply_words, types_words
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell
from symgame.writeup.textbook.formulas import math


def least_cost_words(cases: tuple[LeastCost, ...], signal: Choice, voice: Voice) -> Told:
    domain = voice.game.domain
    if not any(case.trends for case in cases):
        return
    yield paragraph("The least-cost separating equilibrium is the one that is best for every type.")
    for when, trends, outcomes in cases:
        given, shown = domain & when, when if cases[1:] else Region.EVERYWHERE
        sent = {each.drawn: each.signal for each in outcomes}
        moves: list[Inline] = []
        for drawn, letter, payoff, direction in trends:
            value, best = sent[drawn], "lowest" if voice.game.costs else "highest"
            if direction or value is None:
                trend: Inline = ("rises" if direction > 0 else "falls", " with ", math(letter))
            else:
                trend = (f"is {best} at ", equation(letter.variables[0], value, given))
            amount = Math(net_of_signal(payoff, given))
            moves.append((f"the {voice.payoff} of ", types_words([drawn]), ", ", amount, ", ", trend))
        if moves:
            yield more(sentence(shown, domain, "across these equilibria, ", joined(moves, ", and ")), ".")
            shown = Region.EVERYWHERE
        plays = ((types_words([each.drawn]), " ", _does(each, signal, given, voice)) for each in outcomes)
        yield more(sentence(shown, domain, "so in the least-cost one ", joined(plays, "; ")), ".")


def _does(outcome: Outcome, signal: Choice, given: Region, voice: Voice) -> Inline:
    _, sent, play, payoff = outcome
    choice = [] if sent is None else [("chooses ", equation(signal.variable, sent, given))]
    reply = [("meets the reply ", reply_words(play, given))] if play else []
    amount = [("pays " if voice.game.costs else "gets ", math(payoff, given))]
    return listed([*choice, *reply, *(amount if payoff.size <= 2 or not choice else [])])


@tell.register
def _full_information(step: FullInformation, voice: Voice) -> Told:
    sender, domain = voice.game.players[step.signal.player], voice.game.domain
    yield Heading("Full information", voice.level)
    yield paragraph(f"If everyone knows the type, {sender} has nothing to prove, and picks the best")
    yield more(math(Formula(step.signal.variable)), " given the reply.")
    if any(each.is_tie for each in step.types):
        yield more(f"We break ties among the replies in favour of {sender}.")
    yield Items(tuple((Paragraph(_informed(each, step.signal, voice)),) for each in step.types))
    for when, _, outcomes in step.separating:
        given = domain & when
        changes = [_change(then.outcome, now, step.signal, given, voice) for then, now in zip(step.types, outcomes)]
        name = "least-cost separating" if any(case.trends for case in step.separating) else "separating"
        yield paragraph(f"In the {name} equilibrium", provided(" for ", when, domain), ",")
        if all(
            (then.outcome.signal, then.outcome.payoff) == (now.signal, now.payoff)
            for then, now in zip(step.types, outcomes)
        ):
            yield more("every type does just the same. So private information causes no distortion.")
        else:
            yield more(joined(changes, ", while " if len(changes) == 2 else "; "), ".")


def _informed(informed: Informed, signal: Choice, voice: Voice) -> Inline:
    (reply, objective, needs, _, outcome), domain = informed, voice.game.domain
    facing = ("Against ", types_words([outcome.drawn]), " the reply is ", reply_words(reply, domain))
    facing_words = (facing, provided(" if ", needs, domain), ". ")
    verb, letter = "pays" if voice.game.costs else "gets", math(Formula(signal.variable))
    if outcome.signal is None:
        return (
            facing_words,
            f"This type {verb} ",
            math(outcome.payoff, domain),
            ", and no other ",
            letter,
            " is better.",
        )
    best = (equation(signal.variable, outcome.signal, domain), ", where it is ", math(outcome.payoff, domain))
    earns = (f"This type then {verb} ", Math(net_of_signal(objective, domain)))
    return (facing_words, earns, f", which is {'lowest' if voice.game.costs else 'highest'} at ", best, ".")


def _change(then: Outcome, now: Outcome, signal: Choice, given: Region, voice: Voice) -> Inline:
    who, loss = types_words([now.drawn]), (then.payoff - now.payoff) * voice.game.better
    if never(loss, Signs.NE, given):
        return (who, " does as well as under full information")
    effect: Inline = (
        "pays " if voice.game.costs else "gets ",
        math(now.payoff, given),
        " instead of ",
        math(then.payoff, given),
    )
    if never(loss, Signs.LT, given):
        effect = ("loses ", math(loss, given))
    if then.signal is None or now.signal is None or now.signal == then.signal:
        reply = ("meets the reply ", reply_words(now.play, given), " and ") if now.play != then.play else ""
        return (who, " ", reply, effect)
    rise = now.signal - then.signal
    way = "raises " if never(rise, Signs.LT, given) else "lowers " if never(rise, Signs.GT, given) else "changes "
    ends = (" from ", math(then.signal, given), " to ", math(now.signal, given))
    return (who, " ", way, math(Formula(signal.variable)), ends, " and ", effect)
