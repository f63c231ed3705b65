"""Backward induction as a course does it with letters: the thresholds first, then the strict cases between them.

Decisions that do not wait for each other are compared together, so their cases form one list. The ties are named
and not followed.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, intersection, is_empty, pruned, reduced, simplify, where
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import InformationSet
from symgame.working.case_splits import in_reading_order
from symgame.working.claims import Relation
from symgame.working.finite.records.choices import Decided, Thresholds, Tie
from symgame.working.finite.records.results import Found
from symgame.working.finite.search.action_payoffs import payoffs_at, weigh
from symgame.working.finite.search.best_replies import beats
from symgame.working.finite.search.search_state import SearchState, unknowns_in
from symgame.working.finite.search.stages import always_reached
from symgame.working.finite.search.suppositions import Search
from symgame.working.rearrange import rearranged
from symgame.working.steps import Split, Steps, Subcase


class OpenDecision(NamedTuple):
    """One whose best action depends on the parameters alone, and is unique but for knife edges."""

    stage: SearchState
    at: InformationSet
    step: Thresholds
    best: dict[int, Region]
    ties: tuple[Tie, ...]


def where_best(action: int, payoffs: Mapping[int, Formula], better: int, margin: Signs) -> Region:
    gaps = (reduced(payoffs[action] - payoff) for other, payoff in payoffs.items() if other != action)
    return intersection(where(gap * better, margin) for gap in gaps)


def open_decision(stage: SearchState, may_mix: bool) -> OpenDecision | None:
    if len(stage.sets) != 1 or not always_reached(stage) or not (options := weigh(stage, at := stage.sets[0])):
        return None
    payoffs, region, better = payoffs_at(stage, at, options), stage.region, stage.game.better
    if unknowns_in(payoffs.values()):
        return None

    ties = []
    for a, b in itertools.combinations(payoffs, 2):
        level = where(reduced(payoffs[a] - payoffs[b]), Signs.EQ)
        if not is_empty(region & (tied := level & where_best(a, payoffs, better, Signs.GE))):
            if not is_on_knife_edge(simplify(level, region)):
                return None
            ties.append(Tie(simplify(tied, region), options.mover, (at.actions[a], at.actions[b]), may_mix))
    strict = {a: where_best(a, payoffs, better, Signs.GT) for a in payoffs}
    best = {a: simplify(when, region) for a, when in strict.items() if not is_empty(region & when)}
    first, second, *others = payoffs.values()
    chain = None if others else rearranged(Relation(first, beats(stage), second), region)
    step = Thresholds(options, tuple((at.actions[a], when) for a, when in best.items()), chain)
    return OpenDecision(stage, at, step, best, tuple(ties)) if best else None


def strict_cases(decisions: Sequence[OpenDecision], search: Search, then: Callable[[SearchState], Steps]) -> Steps:
    """`then` goes on in each case, with all these decisions made."""
    start = decisions[0].stage
    cases: list[tuple[Region, tuple[int, ...]]] = [(start.region, ())]
    for decision in decisions:
        parts = ((pruned(part & when), (*made, a)) for part, made in cases for a, when in decision.best.items())
        before, cases = len(cases), [(part, made) for part, made in parts if part.cells]
        search.make_room(len(cases) - before)
    told = []
    for when, (region, made) in in_reading_order((simplify(case[0], start.region), case) for case in cases):
        play = {**start.play, **{one.at: surely(one.at, action) for one, action in zip(decisions, made)}}
        chosen = Decided(tuple(replace(one.stage, play=play).shown(one.at) for one in decisions))
        rest = then(replace(start, region=region, play=play, settled=start.settled.union(play)))
        told.append(Subcase((chosen, *rest), when, given=start.region))
    ties = [tie for decision in decisions for tie in decision.ties]
    compared = [decision.step for decision in decisions]
    followed = told[0].steps if len(told) == 1 else (Split(tuple(told)),)
    is_last = all(isinstance(case.steps[1], Found) for case in told)  # then the tie only adds to the equilibria
    return (*compared, *followed, *ties) if is_last else (*compared, *ties, *followed)
