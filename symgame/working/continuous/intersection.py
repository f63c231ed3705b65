"""Where the best replies meet: each combination of their branches is a system of equations."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    intersection,
    simplify,
    some_point,
    union,
    without,
)
from symgame.calculus.equations import solutions
from symgame.calculus.functions import calls_in, depends_on, derivative, functions_of, substitute
from symgame.calculus.signs import holds, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.continuous.finish import finished
from symgame.solve.continuous.induction import Subgame
from symgame.working.claims import FalseClaim, Relation
from symgame.working.continuous.claims import Substitution, always, covers, graph
from symgame.working.continuous.equations import (
    Values,
    by_substitution,
    equation,
    solved_for,
    value_in,
    vanishes,
    without_root,
)
from symgame.working.continuous.pieces import Decision, ends_of, is_knife_edge, values_of
from symgame.working.continuous.records import Elimination, LeftOut, Meeting, Overlap, System, TooLong
from symgame.working.continuous.uniqueness import no_other_case
from symgame.working.steps import Step

MOST_COMBINATIONS = 32
MOST_SYSTEMS = 5


def intersected(subgame: Subgame, decisions: Sequence[Decision]) -> Iterator[Step]:
    stage, work = subgame.stage, decisions[0].work
    unknowns = [choice.variable for choice in stage.moves]
    ranges = intersection([stage.given, *stage.moves.values()])
    combinations = sorted(itertools.product(*(d.replies for d in decisions)), key=lambda c: _corner_count(c, unknowns))
    is_all = len(combinations) <= MOST_COMBINATIONS
    systems, found, idle = [], Region.NOWHERE, []
    for branches in combinations[: None if is_all else 1]:
        values = {variable: value for branch in branches for variable, value in values_of(branch).items()}
        needs = intersection(branch.when for branch in branches)
        points = needs & ranges & graph(values)
        new = [
            (target, when)
            for target, when in solutions(points, unknowns, work.spender("writing the working"))
            if not covers(found, when & graph(target))
        ]
        idle += [] if new else [branches]
        found |= points
        for target in _distinct(new):
            when = union(when for other, when in new if other == target)
            systems.append((values, target, tuple(branch.when for branch in branches), simplify(when, stage.given)))
    if is_all:
        require_agreement(subgame, found)
    for each in systems[::-1]:  # a point may be the end of a continuum that was found later
        others = union(other[3] & graph(other[1]) for other in systems if other is not each)
        systems = (
            [other for other in systems if other is not each]
            if covers(others, each[3] & graph(each[1]) & ranges)
            else systems
        )
    systems.sort(key=lambda system: is_knife_edge(system[3]))
    shown = systems[: MOST_SYSTEMS if len(systems) <= MOST_SYSTEMS else 2]
    number = 1
    for values, target, conditions, when in shown:
        if len(target) < len(unknowns) or len(values) < len(unknowns):
            idle_movers = tuple(each.mover for each in decisions if each.variable not in values)
            yield Overlap(
                tuple(stage.moves), idle_movers, target, simplify(when & with_values(ranges, target), stage.given)
            )
            continue
        corners = {v: x for v, x in values.items() if not depends_on(x, unknowns) and _is_end(subgame, v, x)}
        equations = [
            _as_equation(v, substitute(x, corners), decisions, unknowns) for v, x in values.items() if v not in corners
        ]
        within = with_values(intersection([ranges, *conditions]), corners)
        asked = [(_need(d, values, x), x) for d, x in zip(decisions, conditions) if not covers(x, d.given)]
        needs_met = [need for need, x in asked if covers(with_values(x, target), stage.given)]
        solved = system(corners, equations, unknowns, within, target, (), when)
        solved = replace(solved, when=_with_knife_edges(when, intersection([ranges, *conditions]), target, stage.given))
        open_needs = tuple(need for need, _ in asked if need not in needs_met)
        yield replace(solved, needs=open_needs, met=tuple(needs_met), first_number=number)
        number += len(equations) if solved.eliminations and len(equations) > 1 else 0
    if len(shown) < len(systems) or not is_all:
        yield LeftOut(TooLong.OTHER_CASES)
    elif idle:
        yield no_other_case(decisions, idle)


def _with_knife_edges(when: Region, needs: Region, target: Values, given: Region) -> Region:
    """A solution that was found for b ≠ 2 may hold at b = 2 too, as one point of a continuum."""
    if not any(signs is Signs.NE for cell in when.cells for _, signs in cell) or calls_in(target.values()):
        return when
    defined = intersection(holds(value.denominator, Signs.NE) for value in target.values())
    return simplify(with_values(needs, target) & defined, given)


def _need(decision: Decision, replies: Values, condition: Region) -> Region:
    """The condition on a reply, as one on the pick itself if it only keeps that in range."""
    own = decision.subgame.stage.moves[decision.agent.choices[0]]
    in_range = with_values(own, {v: x for v, x in replies.items() if v == decision.variable})
    return own if covers(condition, in_range & decision.given) else condition


def meeting(subgame: Subgame, decisions: Sequence[Decision]) -> Meeting:
    """For best replies that are plain enough to be laid over each other at sight."""
    ranges = intersection([subgame.stage.given, *subgame.stage.moves.values()])
    graphs = (union(family.when & graph(values_of(family)) for family in each.replies) for each in decisions)
    require_agreement(subgame, intersection([ranges, *graphs]))
    return Meeting(finished(subgame.families, subgame.stage.given), all(map(ignores_the_others, decisions)))


def ignores_the_others(decision: Decision) -> bool:
    rivals = [choice.variable for choice in decision.others]
    bounds = (f for family in decision.replies for f in family.when.polynomials)
    values = (x for family in decision.replies for x in values_of(family).values())
    return not any(depends_on(formula, rivals) for formula in (*bounds, *values))


def system(
    corners: Mapping[Variable, Formula],
    equations: Sequence[Relation],
    unknowns: Sequence[Variable],
    given: Region,
    target: Mapping[Variable, Formula],
    needs: tuple[Region, ...] | None,
    when: Region,
) -> System:
    eliminations, back = by_substitution(equations, unknowns, given, target, corners)
    if not eliminations:
        eliminations, back = by_substitution(equations, unknowns, given & when, target, corners)
    is_guess, difference = False, None
    if not eliminations and len(equations) == 2 == len(target) and len(set(target.values())) == 1:
        first, second = target
        alike = {second: Formula(first)}
        if vanishes(equations[0].gap - equations[1].gap, alike) and equations[0].gap != equations[1].gap:
            inside = with_values(given & when, alike)
            put = [Substitution(side, alike) for side in equations[0][::2]]
            solving = solved_for(equation(put[0].result, put[1].result), first, inside, target)
            if is_guess := value_in(solving.equations.lines[-1], first) == target[first]:
                eliminations = (Elimination((1,), put[0], put[1], solving),)
                gap = equations[0].gap - equations[1].gap
                rate = gap / (Formula(first) - Formula(second))
                difference = gap if always(rate.numerator, Signs.NE, given & when) else None
    solution = {variable: target[variable] for variable in unknowns if variable in target}
    return System(corners, tuple(equations), eliminations, back, solution, needs, when, (), is_guess, difference)


def is_separate(solved: System) -> bool:
    """Whether each equation gives one unknown by itself."""
    alone = (len(each.numbers) == 1 and not each.left.values and not each.right.values for each in solved.eliminations)
    return len(solved.eliminations) == len(solved.equations) and all(alone)


def _distinct(found: Sequence[tuple[dict[Variable, Formula], Region]]) -> list[dict[Variable, Formula]]:
    targets = [target for target, _ in found]
    return [target for i, target in enumerate(targets) if target not in targets[:i]]


def _corner_count(branches: Sequence[Family[Choice]], unknowns: Sequence[Variable]) -> int:
    return sum(not depends_on(x, unknowns) for branch in branches for x in values_of(branch).values())


def _is_end(subgame: Subgame, variable: Variable, value: Formula) -> bool:
    return any(value in ends_of(region, variable) for region in subgame.stage.moves.values())


def _as_equation(
    variable: Variable, value: Formula, decisions: Sequence[Decision], unknowns: list[Variable]
) -> Relation:
    """A best reply with a root is easier to handle as the first-order condition that it came from."""
    if functions_of(value, unknowns):
        pieces = (piece for decision in decisions if decision.variable == variable for piece in decision.pieces)
        for slope in (derivative(piece.payoff.result, variable) for piece in pieces):
            if slope and not functions_of(slope, unknowns) and not substitute(slope.numerator, {variable: value}):
                is_ratio = (slope + 1).numerator.size < slope.numerator.size  # as (x + y)² = vy is
                sides = (slope.denominator, (slope + 1) * slope.denominator) if is_ratio else (slope.numerator,)
                return equation(*sides)
        if raised := without_root(variable, value):
            return raised
    return equation(Formula(variable), value)


def solver_points(subgame: Subgame) -> Region:
    """The solver's equilibria, as values of the stage's own moves."""
    own = {choice.variable for choice in subgame.stage.moves}
    return union(
        family.when & graph({v: x for v, x in values_of(family).items() if v in own}) for family in subgame.families
    )


def require_agreement(subgame: Subgame, found: Region) -> None:
    """A differing point is a fault, unless functions leave signs open or players count on different later play."""
    listed, given = solver_points(subgame), subgame.stage.given
    if not (covers(found, listed & given) and covers(listed, found & given)):
        is_exact = not subgame.inner and not any(letter.call for letter in (found | listed).variables)
        if is_exact and some_point(without(listed & given, found) | without(found & given, listed)) is not None:
            raise FalseClaim(found, listed)
        raise Undecided
