"""A leader picks some numbers, and a follower then a label. The leader's problem is solved in two steps.

First comes the best way to induce each label, under the follower's constraints. Then those payoffs are compared.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, Undecided, Variable, dot, intersection, simplify, union
from symgame.algebra.matrices import determinant
from symgame.calculus.functions import derivative, substitute
from symgame.calculus.signs import holds, projected, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.continuous.induction import Subgame, existence
from symgame.solve.continuous.nash import StageSolver
from symgame.solve.continuous.stage import Outcome
from symgame.working.claims import Relation
from symgame.working.continuous.claims import Inequality, always, covers
from symgame.working.continuous.menus import Constraint, constraints_on
from symgame.working.continuous.pieces import Decision, is_knife_edge, values_of
from symgame.working.continuous.problems import compared
from symgame.working.continuous.records import Contender, Contenders, Part, Task
from symgame.working.steps import Step


class Optimum(NamedTuple):
    """The best picks that induce a label, for some values of the parameters."""

    picks: Family[Choice]
    when: Region
    binding: tuple[tuple[Formula, Formula], ...]  # the multiplier and the slack of each constraint that binds
    ceiling: Inequality  # the payoff is at most what these picks pay, less each slack times its multiplier


class Inducement(NamedTuple):
    label: str
    payoff: Formula  # the leader's
    constraints: tuple[Constraint, ...]
    possible: Region
    optima: tuple[Optimum, ...]


@dataclass(frozen=True)
class Contract(Step):
    picks: tuple[Choice, ...]
    reply: Choice
    bounds: tuple[Formula, ...]  # the slack of each closed end of a range
    inducements: tuple[Inducement, ...]
    best: Contenders
    induced: tuple[Region, ...]  # for each label, where it is best to induce it
    thwarted: Region  # where some equilibrium pays the leader less, as the follower breaks a tie the other way


def by_inducing(subgame: Subgame, decisions: Sequence[Decision]) -> Iterator[Part]:
    """Nothing, unless the stage is of this kind and the best of those payoffs is always that of an equilibrium."""
    if decisions[1:] or len(subgame.inner) != 1 or (last := subgame.inner[0]).inner or len(last.stage.moves) != 1:
        return
    [leader], [reply], ends = decisions, last.stage.moves, last.stage.outcomes
    picks, letters = leader.agent.choices, leader.variables
    if len(ends) != len(reply.labels) or len(letters) < len(picks) or reply.player == leader.agent.player:
        return
    reached = (with_values(end.when, {reply.variable: Formula(i)}) for i, end in enumerate(ends))
    if leader.game.costs or not covers(intersection([last.stage.given, *reached]), leader.feasible):
        return
    ranges = (each for pick in picks for cell in subgame.stage.moves[pick].cells for each in cell)
    bounds = tuple(f if signs is Signs.GE else -f for f, signs in ranges if signs in (Signs.GE, Signs.LE))
    options = {label: end.amounts[reply.player] for label, end in zip(reply.labels, ends)}
    found = [
        _inducement(leader, label, end, tuple(constraints_on(None, options, label, letters, {})), bounds)
        for label, end in zip(reply.labels, ends)
    ]
    rows = [
        Contender({reply: Formula(i)}, x.when, x.picks.payoffs[0]) for i, each in enumerate(found) for x in each.optima
    ]
    induced, thwarted = [Region.NOWHERE] * len(ends), Region.NOWHERE
    for family in subgame.families:
        gaps = ((row.when, family.payoffs[leader.agent.player] - row.payoff) for row in rows)
        less = union(when & holds(gap, Signs.LT) for when, gap in gaps)
        induced[int(family.play[reply][0].number or 0)] |= projected(family.when - less, family.free)
        thwarted |= projected(family.when & less, family.free)
    if covers(union(induced), leader.given):
        *induced, thwarted = (simplify(when & leader.given, leader.given) for when in (*induced, thwarted))
        step = Contract(picks, reply, bounds, tuple(found), compared(leader, rows), tuple(induced), thwarted)
        yield Part(Task.STAGE, (step,), leader.feasible)


def _inducement(
    leader: Decision, label: str, end: Outcome, constraints: tuple[Constraint, ...], bounds: Sequence[Formula]
) -> Inducement:
    """Raises Undecided unless there is a best way to induce the label wherever there is any."""
    slacks, payoff = [each.slack for each in constraints], end.amounts[leader.agent.player]
    allowed = intersection(holds(slack, Signs.GE) for slack in slacks) & leader.feasible
    outcome = end._replace(when=allowed, play={pick: Formula(pick.variable) for pick in leader.agent.choices})
    agent = replace(leader.agent, outcomes=[outcome], threats=[outcome])
    solver = StageSolver(replace(leader.subgame.stage, outcomes=[outcome], agents=[agent]), 1, leader.work)
    families = leader.own(f for candidate in solver.candidates(outcome, leader.given) for f in candidate.equilibria)
    cases = [(family, simplify(existence([family]) & leader.given, leader.given)) for family in families]
    optima: list[Optimum] = []
    for family, when in sorted(cases, key=lambda case: is_knife_edge(case[1])):
        if not (is_knife_edge(when) and covers(union(each.when for each in optima), when & leader.given)):
            optima.append(_optimum(leader, family, when, payoff, [*slacks, *bounds]))
    possible = projected(allowed, leader.variables)
    is_attained = all(covers(with_values(allowed, values_of(f)), f.when & leader.feasible) for f in families)
    if not is_attained or not covers(union(each.when for each in optima), possible):
        raise Undecided
    return Inducement(label, payoff, constraints, simplify(possible, leader.given), tuple(optima))


def _optimum(
    leader: Decision, family: Family[Choice], when: Region, payoff: Formula, slacks: Sequence[Formula]
) -> Optimum:
    """With the fewest constraints whose multipliers show that nothing pays more."""
    at, inside = values_of(family), when & leader.feasible
    tight = [slack for slack in slacks if not substitute(slack, at)]
    for size in range(len(leader.variables) + 1):
        for binding, letters in product(combinations(tight, size), combinations(leader.variables, size)):
            rates = _multipliers(payoff, binding, letters, at)
            if rates is not None and all(always(rate, Signs.GE, inside) for rate in rates):
                ceiling = family.payoffs[0] - dot(rates, binding)
                is_stationary = not any(substitute(derivative(payoff - ceiling, v), at) for v in leader.variables)
                if is_stationary and always(payoff - ceiling, Signs.LE, inside):
                    fact = Inequality(inside, Relation(payoff, Signs.LE, ceiling))
                    return Optimum(family, when, tuple(zip(rates, binding)), fact)
    raise Undecided


def _multipliers(
    payoff: Formula, slacks: Sequence[Formula], letters: Sequence[Variable], at: Mapping[Variable, Formula]
) -> list[Formula] | None:
    """Those that make the Lagrangian stationary in these letters, by Cramer's rule."""
    target, *rows = ([substitute(derivative(f, v), at) for v in letters] for f in (-payoff, *slacks))
    if rows and not determinant(rows):
        return None
    return [determinant([*rows[:i], target, *rows[i + 1 :]]) / determinant(rows) for i in range(len(rows))]
