"""The words for the values of phases, and for the deviations that are held against them."""

from typing import cast

from symgame.algebra import Formula, Region
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.tidy import added
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Algebra, AlgebraLine, Emphasis, Heading, Inline, Math, Strong, joined, listed
from symgame.solve.repeated.automata.changes import Bound
from symgame.working.claims import Rearrangement
from symgame.working.repeated.phases import (
    Concluded,
    Later,
    MoreDeviations,
    Named,
    OneShot,
    PayingPlan,
    PhaseValue,
    PhaseValues,
    Worth,
)
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell
from symgame.writeup.repeated.automata.phrases import actions_words, condition, earlier_words

DOTS = n.Letter("…")


def _letter(number: int, voice: Voice) -> n.Letter:
    stem = next(stem for stem in ("V", "W", "U", "Value") if not any(x.startswith(stem) for x in voice.game.letters))
    return n.Letter(f"{stem}{number}")


def _times(weight: Formula, factor: n.Expression, voice: Voice) -> n.Expression:
    if weight == 1:
        return factor
    first = voice.expression(weight)
    return n.product_of([*(first.factors if isinstance(first, n.Product) else [first]), factor])


def _terms(gain: Formula, later: tuple[Later, ...], voice: Voice) -> Math:
    terms = [_times(weight, _letter(number, voice), voice) for weight, number, _ in later]
    return Math(added([voice.expression(gain), *terms]))


def _series(gain: Formula, ratio: Formula, rounds: Formula | None, voice: Voice) -> Math:
    """Such as R(1 + d + d² + …)."""
    base = voice.expression(ratio)
    rest: list[n.Expression]
    rest = [n.Power(base, 2), DOTS] if rounds is None else [DOTS, n.Raised(base, voice.expression(rounds - 1))]
    return Math(_times(gain, n.sum_of([n.Number(1), base, *rest]), voice))


def _value_line(row: PhaseValue, voice: Voice) -> AlgebraLine:
    worth, sides = row.worth, list[Inline]([Math(_letter(row.number, voice))])
    if row.rounds is not None and len(worth.later) == 1:
        weight, number, _ = worth.later[0]
        later = Math(_times(weight, _letter(number, voice), voice))
        sides.append((_series(row.each_round, row.ratio, row.rounds, voice), " + ", later))
    elif [each.number for each in worth.later] == [row.number] and worth.gain:
        sides.append(_series(worth.gain, worth.later[0].weight, None, voice))
    elif worth.later:
        sides.append(_terms(worth.gain, worth.later, voice))
    return AlgebraLine(joined([*sides, voice.formula(worth.value)], " = "), reason=row.phase)


@tell.register
def _named(step: Named, voice: Voice) -> Told:
    yield Heading(f"The strategy {step.strategy}", voice.level)


@tell.register
def _phase_values(step: PhaseValues, voice: Voice) -> Told:
    noun = "costs" if voice.game.costs else "gains"
    if voice.is_new(PhaseValues):
        yield paragraph(f"A phase is worth the discounted sum of the {noun} from there on, if all keep to the profile.")
    yield more("For ", listed(step.players), ":")
    yield Algebra(tuple(_value_line(row, voice) for row in step.values))
    if step.left_out:
        yield more(f"The other {step.left_out:,} values follow in the same way.")
    if averages := [(voice.formula(r.average), f" from {r.phase}") for r in step.values[:4] if r.average is not None]:
        yield more("The average per round is ", listed(averages), ", and so on." if step.values[4:] else ".")


def _sum(worth: Worth, voice: Voice) -> Inline:
    return _terms(worth.gain, worth.later, voice)


def _written_out(worth: Worth, voice: Voice) -> n.Expression:
    """Such as T + dP/(1 − d)."""
    terms = [worth.gain, *(weight * value for weight, _, value in worth.later)]
    return added([voice.expression(term) for term in terms if term] or [n.Number(0)])


def _solved(chain: Rearrangement, changed: Worth | None, voice: Voice) -> Algebra:
    """The first line keeps this round's gain apart from what follows."""
    if changed is None or not chain.lines[1:]:
        return voice.chain(chain)
    kept, signs, _ = chain.lines[0]
    first = Math(n.relation(voice.expression(kept), SIGNS[signs], _written_out(changed, voice)))
    rest = voice.chain(Rearrangement(chain.given, chain.lines[1:])).lines
    return Algebra((AlgebraLine(first), *(AlgebraLine(line.content, "⇔") for line in rest)))


def _compared(chain: Rearrangement | None, changed: Worth | None, voice: Voice) -> Told:
    if chain is None:
        return
    if chain.result == Region.EVERYWHERE:
        gap = chain.lines[0].gap * voice.game.better
        yield more(("That is worse by ", voice.formula(gap), ", so it never pays.") if gap else "That is no better.")
    elif not chain.result.cells:
        yield more("That is better by ", voice.formula(-chain.lines[0].gap * voice.game.better), ", so it pays.")
    else:
        yield more("The profile is at least as good if and only if")
        yield _solved(chain, changed, voice)


@tell.register
def _one_shot(step: OneShot, voice: Voice) -> Told:
    game = cast(RepeatedGame, voice.game)
    who = (listed(step.players, "or"), f" in {step.phase}", earlier_words(step.earlier, game))
    yield paragraph(Strong(who), voice.condition(", for ", step.when), ".")
    yield more("The profile is worth ", _sum(step.kept, voice), ".")
    if step.changed is None:
        yield more(
            "A deviation can gain without bound."
            if step.bound is Bound.UNBOUNDED
            else "The best deviation has no closed form."
        )
        yield from _compared(step.chain, step.changed, voice)
    elif not step.actions and step.bound is Bound.ATTAINED:
        yield more("No other action does better.")
    else:
        is_near = step.bound is Bound.APPROACHED
        what = actions_words(step.actions, game)
        yield more(
            "Coming close to " if is_near else "Playing ",
            what,
            " once is worth ",
            "almost " if is_near else "",
            _sum(step.changed, voice),
            ".",
        )
        yield from _compared(step.chain, step.changed, voice)


@tell.register
def _more_deviations(step: MoreDeviations, voice: Voice) -> Told:
    yield paragraph(Emphasis("The other deviations were tried in the same way, and are left out here."))


@tell.register
def _paying_plan(step: PayingPlan, voice: Voice) -> Told:
    game = cast(RepeatedGame, voice.game)
    plan = listed((actions_words(actions, game) or "another action", f" in {phase}") for phase, actions in step.changes)
    near = "close to " if step.bound is Bound.APPROACHED else ""
    yield paragraph(Strong(step.player), f" could always play {near}", plan, ".")
    if step.changed is None:
        yield more(
            "That can gain without bound."
            if step.bound is Bound.UNBOUNDED
            else "That can gain, though the amount has no closed form."
        )
        return
    yield more(
        f"From the start that is worth {near}", voice.formula(step.changed), ", against ", voice.formula(step.kept), "."
    )
    yield from _compared(step.chain, None, voice)


@tell.register
def _concluded(step: Concluded, voice: Voice) -> Told:
    if step.by_single_deviations:
        yield paragraph("If any plan pays, so does some single deviation.")
        if step.has_counts:
            yield more("In a counted phase, a deviation gains most in its first round or in its last.")
    else:
        yield paragraph(
            "Against the others' automata, each player's plan was improved one phase at a time, "
            "until it paid more than the profile or no change improved it."
        )
    if not step.when.cells:
        yield more("So the profile is no equilibrium.")
    else:
        where = "" if step.when == Region.EVERYWHERE else (" exactly for ", Math(condition(step.when, step.given)))
        yield more("So the profile is an equilibrium", where, ".")
