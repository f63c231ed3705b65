"""The words for a mover who needs no belief, and for what earlier movers then expect."""

from typing import cast

from symgame.algebra import Signs
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.model.continuous.rules import ContinuousGame
from symgame.render.document import Algebra, AlgebraLine, Math
from symgame.working.continuous.claims import always
from symgame.working.continuous.types.records import (
    AdverseSelection,
    Average,
    InformedReply,
)
from symgame.writeup.continuous.integrals import integrated
from symgame.writeup.continuous.phrases import provided
from symgame.writeup.continuous.types.strategies import (
    by_type,
    rule_in_words,
)
from symgame.writeup.continuous.types.words.phrases import (
    by_ranges,
    case_words,
    first_order,
    gets,
    letters_of,
    name_of,
    payoff_lines,
)
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell
from symgame.writeup.textbook.formulas import math, written


@tell.register
def _informed(step: InformedReply, voice: Voice) -> Told:
    who = name_of(step.choice, voice)
    rule = rule_in_words(step.choice, step.rule, step.given, cast(ContinuousGame, voice.game))
    is_first = voice.is_new(InformedReply)
    yield paragraph(
        "We work backward. " if is_first and cast(ContinuousGame, voice.game).choices[1:] else "", f"{who} knows"
    )
    yield more(letters_of(sorted(step.choice.seen)) or "all that matters", ",")
    if step.payoffs:
        aim = ("chooses ", Math(n.Letter(step.choice.name)), " to minimise" if voice.game.costs else " to maximise")
        yield more("and ", gets(voice) if step.choice.labels else aim)
        yield from payoff_lines(step.payoffs, step.given)
        yield from _straight_cases(step, voice)
        yield from first_order(step.peaks, step.choice, step.choice.variable, step.given)
        yield more("So the best reply is: ", rule, ".")
    else:
        yield more("and in equilibrium plays: ", rule, ".")
    if step.choice.labels and len(step.rule) > 1 and not step.has_ties:
        yield more("A tie has probability zero, so it does not matter how it is broken.")


def _straight_cases(step: InformedReply, voice: Voice) -> Told:
    """Why the first-order condition is taken in one case only."""
    if step.choice.labels or len(step.peaks) != 1 or len(step.payoffs) != 2:
        return
    for _, when, value in step.payoffs:
        slope = derivative(value, step.choice.variable)
        for signs, trend in ((Signs.LT, "falls"), (Signs.GT, "rises")):
            if not depends_on(slope, [step.choice.variable]) and always(slope, signs, step.given & when):
                pick = Math(n.Letter(step.choice.name))
                yield more(provided("For ", when, step.given), f" this {trend} with ", pick, ",")
                yield more("so only the other case can have an interior optimum.")


@tell.register
def _average(step: Average, voice: Voice) -> Told:
    who, unseen = voice.game.players[step.player], [v for v, _ in step.densities]
    if step.is_like_first:
        yield more(f"The same holds for {who}, with the roles swapped.")
        return
    if step.supposed is None:
        yield paragraph(f"Given this reply, {who} {gets(voice)}")
    else:
        case = provided("For ", step.supposed, voice.game.domain & step.given) or "With the strategies worked out above"
        yield paragraph(case, f", {who} {gets(voice)}")
    with by_type(cast(ContinuousGame, voice.game)):
        before = list(payoff_lines(step.before, step.given))
    yield from before
    densities = [math(f, step.given) for _, f in step.densities if f is not None]
    known = (", which has density ", densities[0]) if len(unseen) == len(densities) == 1 else ""
    yield more(f"{who} does not know ", letters_of(unseen), known, f". So the expected {voice.payoff} is")

    lines = []
    for payoff, areas in zip(step.after, step.areas):
        inside = step.given & payoff.when
        value = written(payoff.value, inside) if step.supposed is None else by_ranges(areas, payoff.value, inside)
        lines.append(AlgebraLine(integrated(areas, value, inside), "", case_words(payoff, step.given)))
    yield Algebra(tuple(lines))


@tell.register
def _selection(step: AdverseSelection, voice: Voice) -> Told:
    (amount, density, variable, low, high), inside = step.area, step.given & step.when
    assert low is not None and high is not None
    who, v, mean = voice.game.players[step.player], n.Letter(variable.name), (low + high) / 2
    is_low = always(step.prior_mean - mean, Signs.GE, inside)
    event = n.relation(v, "≤" if is_low else "≥", written(high if is_low else low, inside))
    case, reply = provided("For ", step.when, step.given), action(step.label)
    yield paragraph(case and (case, ", "), f"{name_of(step.reply, voice)} plays ", reply, " only if ", Math(event), ",")
    yield more("which has probability ", math(density * (high - low), inside), ".")
    yield more("Given that reply, ", Math(v), " is uniform between ", math(low, inside), " and ", math(high, inside))
    yield more("and so has the conditional mean ", math(mean, inside), ".")
    yield more("The prior mean is ", math(step.prior_mean, inside), f", but the {'highest' if is_low else 'lowest'}")
    yield more(f"types, which are the best for {who}, drop out: this is adverse selection.")
    yield paragraph("So when the reply is ", reply, ",")
    yield more(f"{who}'s expected {voice.payoff} is ", math(substitute(amount, {variable: mean}), inside), ", and not")
    yield more(math(substitute(amount, {variable: step.prior_mean}), inside), " as the prior mean would suggest.")
