"""Payoffs that jump where the picks cross: each ordering of the picks, and who would move away from it."""

from collections.abc import Iterator, Sequence

from symgame.algebra import ZERO, Formula, Region, Signs, equalities, intersection, simplify, union, without
from symgame.calculus.continuity import is_continuous
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.signs import holds, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.continuous.deviations import primed
from symgame.solve.continuous.induction import Subgame
from symgame.solve.continuous.stage import Outcome
from symgame.working.claims import FalseClaim, Relation
from symgame.working.continuous.claims import Inequality, beside, covers, graph, never
from symgame.working.continuous.intersection import solver_points
from symgame.working.continuous.near_misses import approaches
from symgame.working.continuous.pieces import Decision, ends_of, renaming, values_of
from symgame.working.continuous.records import Content, Deviation, Gain, Ordering
from symgame.working.steps import Step

MOST_ORDERINGS = 7
MOST_CHECKED = 2


def turns_on_ordering(subgame: Subgame, decisions: Sequence[Decision]) -> bool:
    """Whether the others' picks only decide which piece of a payoff applies, and never its slope."""
    if subgame.inner or not 1 < len(subgame.stage.outcomes) <= MOST_ORDERINGS:
        return False
    if not all(decision.variable and not decision.mover.knowing for decision in decisions):
        return False
    cases = ([(piece.when, piece.payoff.result) for piece in each.pieces] for each in decisions)
    if all(is_continuous(own, each.feasible) for own, each in zip(cases, decisions)) and decisions[0].pieces[2:]:
        return False
    return all(
        not depends_on(derivative(decision.payoff(outcome), *decision.variables), [c.variable for c in decision.others])
        for decision in decisions
        for outcome in decision.agent.outcomes
        if not simplify(outcome.when).equations  # in a tie there is no slope
    )


def by_orderings(subgame: Subgame, decisions: Sequence[Decision]) -> Iterator[Step]:
    stage, listed = subgame.stage, solver_points(subgame)
    ranges = intersection([stage.given, *stage.moves.values()])
    swap = renaming(*decisions) if len(decisions) == 2 else None
    is_symmetric = swap is not None and len(swap) == 2 and covers(ranges, with_values(ranges, swap))
    done: list[Region] = []
    for outcome in (outcome for outcome in stage.outcomes if not never(outcome.when & ranges)):
        inside = outcome.when & ranges
        when, tied = simplify(inside, ranges), equalities(simplify(outcome.when))
        payoffs = {d.mover.player: substitute(d.payoff(outcome), tied) for d in decisions}
        left = simplify(listed & inside, ranges)
        mirrored = with_values(inside, swap) if swap and is_symmetric else inside
        if twin := next((each for each in done if covers(each, mirrored)), None):
            yield Ordering(when, payoffs, (), left, twin)
            continue
        done.append(when)
        gains = _fewest([gain for decision in decisions for gain in _gains(decision, outcome, inside)], inside)
        unsettled = without(inside, union(gain.when for gain in gains))
        if not covers(unsettled, listed & inside):
            raise FalseClaim(unsettled, listed)
        shown = tuple(_narrowed(gain, gains[:i], inside) for i, gain in enumerate(gains))
        yield Ordering(when, payoffs, shown, left, None, covers(listed, unsettled))
    for family in subgame.families if len(subgame.families) <= MOST_CHECKED else ():
        is_own_mirror = is_symmetric and len({action for (action,) in family.play.values()}) == 1
        for decision in decisions[: 1 if is_own_mirror else None]:
            yield _content(decision, family, ranges, is_own_mirror)


def _gains(decision: Decision, outcome: Outcome, inside: Region) -> Iterator[Gain]:
    """The plainest first: just past a rival, a small move, and then to an end or a peak."""
    [variable] = decision.variables
    now, mover, rivals = decision.payoff(outcome), decision.mover, [choice.variable for choice in decision.others]

    tied = equalities(simplify(outcome.when))

    def gain(there: Region, deviation: Deviation) -> Iterator[Gain]:
        relation = Relation(substitute(deviation.payoff, tied), Signs.GT, substitute(now, tied))
        if not never(when := inside & there & holds(relation.gap, Signs.GT)):
            yield Gain(mover, when, deviation, Inequality(when, relation))

    for there, deviation in approaches(decision, variable, {}):
        if depends_on(deviation.point, rivals) and deviation.payoff != now:
            is_same_piece = substitute(now, {variable: deviation.point}) == deviation.payoff
            yield from () if is_same_piece else gain(there, deviation)
    slope = derivative(now, variable)
    for side, signs in ((1, Signs.GT), (-1, Signs.LT)):
        room = union(beside(cell, variable, Formula(variable), side) for cell in inside.cells)
        if not never(when := inside & room & holds(slope, signs)):
            small = Deviation(variable, Formula(variable), side, now)
            yield Gain(mover, when, small, Inequality(when, Relation(slope, signs, ZERO)), is_small=True)
    for piece in decision.pieces:
        region, payoff = piece.when & decision.feasible, piece.payoff.result
        for point in [*ends_of(region, variable), *ends_of(holds(derivative(payoff, variable), Signs.EQ), variable)]:
            if (there := with_values(region, {variable: point})).cells:
                yield from gain(there, Deviation(variable, point, 0, substitute(payoff, {variable: point})))
    for there, deviation in approaches(decision, variable, {}):
        yield from gain(there, deviation)


def _fewest(gains: list[Gain], inside: Region) -> list[Gain]:
    """Drops each that the others make needless, from the least plain on."""
    kept = sorted(gains, key=lambda gain: not (gain.is_small or (gain.deviation.side and gain.deviation.point.letters)))
    for gain in reversed(kept[:]):
        others = [other for other in kept if other is not gain]
        if covers(union(other.when for other in others), gain.when & inside):
            kept = others
    return sorted(kept, key=lambda gain: gain.is_small)


def _narrowed(gain: Gain, earlier: Sequence[Gain], inside: Region) -> Gain:
    """Without the part that the earlier gains have dealt with, unless that takes more conditions to say."""
    new = without(gain.when, union(each.when for each in earlier))
    when = min(simplify(new, inside), simplify(gain.when, inside), key=lambda region: sum(map(len, region.cells)))
    (left, signs, right), fixed = gain.proof.relation, equalities(when)
    relation = Relation(substitute(left, fixed), signs, substitute(right, fixed))
    return gain._replace(when=when, proof=Inequality(when & inside, relation))


def _content(decision: Decision, family: Family[Choice], ranges: Region, stands_for_both: bool) -> Content:
    [variable] = decision.variables
    values, instead = values_of(family), primed(variable) if variable in family.free else variable
    there = family.when & with_values(ranges, values)
    moved = {**values, variable: Formula(instead)}
    now = family.payoffs[decision.agent.player] * decision.scale
    allowed, alternatives = there & with_values(decision.feasible, moved), []
    for piece in decision.pieces:
        when = allowed & with_values(piece.when, moved)
        if not never(when & holds(Formula(instead) - values.get(variable, Formula(variable)), Signs.NE)):
            relation = Relation(substitute(piece.payoff.result, moved), Signs.LE, now)
            alternatives.append((simplify(when, allowed), Inequality(when, relation)))
    at = simplify(family.when & graph(values), ranges)
    return Content(decision.mover, at, instead, now, tuple(alternatives), stands_for_both)
