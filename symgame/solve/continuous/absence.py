"""Why a game with intervals has no pure equilibrium, for the values of the parameters at which it has none."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from symgame.algebra import Formula, Region, Undecided, intersection, is_empty, simplify, union, without
from symgame.algebra.elimination import eliminate
from symgame.calculus.functions import RUIN
from symgame.calculus.signs import known, possible
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.continuous.deviations import LEVEL
from symgame.solve.continuous.induction import Subgame, without_equilibrium
from symgame.solve.continuous.stage import Agent
from symgame.solve.objective import objectives
from symgame.solve.work import Work, if_affordable

BOUND_BUDGET = 300


class Upset(NamedTuple):
    """Points that pass the first-order conditions, and the players of whom one gains by a larger move."""

    family: Family[Choice]
    players: tuple[int, ...]


class Absence(NamedTuple):
    """A subgame that has no equilibrium in the region, though its own subgames have."""

    subgame: Subgame
    when: Region  # in the parameters and the earlier picks
    unbounded: Agent | None  # one whose payoff has no upper bound there, whatever the others do
    upsets: tuple[Upset, ...]


def absences(subgame: Subgame, better: int, in_subgames: bool) -> Iterator[Absence]:
    """From the last stage back."""
    for inner in subgame.inner if in_subgames else ():
        yield from absences(inner, better, in_subgames)
    given = subgame.history.given
    gap = possible(without(without_equilibrium(subgame), subgame.spoilt))
    for agent in subgame.stage.agents if gap.cells else ():
        endless = if_affordable(BOUND_BUDGET, partial(_unbounded, subgame, agent, gap, better))
        if endless and endless.cells:
            yield Absence(subgame, simplify(endless, given), agent, ())
            gap = without(gap, endless)
    if gap.cells:
        yield Absence(subgame, simplify(gap, given), None, tuple(_upsets(subgame, gap)))


def _unbounded(subgame: Subgame, agent: Agent, gap: Region, better: int) -> Region:
    """The part of the gap in which the agent can pass any level, as far as that can be proved."""
    stage, own = subgame.stage, tuple(choice.variable for choice in agent.choices)
    others = {choice.variable: region for choice, region in stage.moves.items() if choice not in agent.choices}
    within = intersection([gap, *others.values()])
    try:
        passed = union(
            piece.above(Formula(LEVEL), {}, within, Work())
            for outcome in agent.outcomes
            if not outcome.free and RUIN not in (amount := outcome.amounts[agent.player]).variables
            for piece in objectives(outcome.when, amount * better, own, stage.given)
        )
        return without(gap, eliminate(without(within, passed), [LEVEL, *others]))
    except Undecided:
        return Region.NOWHERE


def _upsets(subgame: Subgame, gap: Region) -> Iterator[Upset]:
    for candidate in subgame.candidates:
        players = [agent.player for agent, gain in candidate.objections if not is_empty(known(gain.when & gap))]
        if players:
            yield Upset(candidate.family, tuple(dict.fromkeys(players)))
