"""Ways to shorten the candidates of a simultaneous game with types."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from symgame.algebra import ZERO, Formula, Signs, reduced, signs_on
from symgame.model.finite.tree import InformationSet
from symgame.solve.work import Work
from symgame.working.claims import sharpest
from symgame.working.finite.records.choices import Refuted, Replies, Supposed
from symgame.working.finite.records.informed import KeenerType, OnlyPure
from symgame.working.finite.records.pure_search import CutOff
from symgame.working.finite.search.action_payoffs import payoffs_at, weigh
from symgame.working.finite.search.candidates import supposing
from symgame.working.finite.search.search_state import SearchState, unknowns_in
from symgame.working.finite.search.suppositions import Search
from symgame.working.steps import Split, Steps, Subcase


def with_fewer_candidates(stage: SearchState, work: Work) -> tuple[SearchState, Steps]:
    """Rules out some of the first player's nine, where two players have two types with two actions each."""
    if [at.player for at in stage.open] == [0, 0, 0, 1, 1, 1]:
        return with_a_cut_off(stage, stage.open[:3])
    if [at.player for at in stage.open] != [0, 0, 1, 1]:
        return stage, ()
    stage, steps = in_order(stage, *stage.open[:2])
    for at in () if steps else stage.open[:2]:
        if refutation := _never_mixes(stage, at, work):
            both = tuple((at, action) for action in stage.allowed(at))
            stage, steps = replace(stage, exclusive=(*stage.exclusive, both)), (*steps, *refutation)
    return stage, steps


def _never_mixes(stage: SearchState, at: InformationSet, work: Work) -> Steps:
    """Empty unless that follows with no cases, whatever the player's other type does."""
    branch = supposing(stage, {at: tuple(stage.allowed(at))})
    assert branch and branch.situation
    steps = Search(work, room=0).explore_or_omit(branch.situation, lambda _: ())
    return (Supposed(branch.supposing), *steps) if any(isinstance(last, Refuted) for last in steps[-1:]) else ()


def in_order(stage: SearchState, first: InformationSet, second: InformationSet) -> tuple[SearchState, Steps]:
    """Looks for an action that the first type is sure to play if the second ever plays some action."""
    if any(not options or options.weighted for options in (weigh(stage, first), weigh(stage, second))):
        return stage, ()
    orders = []
    for own, other in itertools.product(stage.allowed(first), stage.allowed(second)):
        margin = sharpest(reduced(_gain(stage, first, own) - _gain(stage, second, other)), ZERO, stage.region)
        if margin.relation.signs is Signs.GT:
            orders.append((own, other, margin))
    if not orders:
        return stage, ()
    own, other, margin = min(orders, key=lambda order: order[2].relation.left.size)
    step = KeenerType((stage.mover(first), stage.mover(second)), (first.actions[own], second.actions[other]), margin)
    (shunned,) = set(stage.allowed(first)) - {own}
    return replace(stage, exclusive=(((first, shunned), (second, other)),)), (step,)


def with_a_cut_off(stage: SearchState, types: Sequence[InformationSet]) -> tuple[SearchState, Steps]:
    """For three types or more, if the gain from one of two actions falls by a fixed amount from each to the next."""
    if not types[2:] or len({at.actions for at in types}) > 1 or len(actions := types[0].actions) != 2:
        return stage, ()
    if any(len(stage.allowed(at)) < 2 or not (options := weigh(stage, at)) or options.weighted for at in types):
        return stage, ()
    if any(signs_on(_gain(stage, at, 0), stage.region) in (Signs.GT, Signs.LT) for at in types):
        return stage, ()  # dominance is quicker
    for own, other in ((0, 1), (1, 0)):
        falls = tuple(reduced(_gain(stage, a, own) - _gain(stage, b, own)) for a, b in itertools.pairwise(types))
        if not unknowns_in(falls) and all(signs_on(fall, stage.region) is Signs.GT for fall in falls):
            exclusive = tuple(((a, other), (b, own)) for a, b in itertools.combinations(types, 2))
            step = CutOff(tuple(map(stage.mover, types)), actions[own], actions[other], falls, True, may_mix=True)
            return replace(stage, exclusive=(*stage.exclusive, *exclusive)), (step,)
    return stage, ()


def _gain(stage: SearchState, at: InformationSet, action: int) -> Formula:
    options = weigh(stage, at)
    assert options is not None, "every type gets to move"
    payoffs = payoffs_at(stage, at, options)
    own = payoffs.pop(action)
    return (own - payoffs.popitem()[1]) * stage.game.better


def without_pure_cases(steps: Steps, movers: int) -> Steps:
    """Once a table has given the pure equilibria, a candidate in which no one could mix says nothing new."""
    if not isinstance(split := steps[-1], Split) or not all(case.supposing for case in split.cases):
        return steps
    pure = [case for case in split.cases if not any(play.support[1:] for play in case.supposing)]
    known = [case for case in pure if len(case.supposing) + _single_replies(case) == movers]
    if not known:
        return steps
    said = OnlyPure(known[0].supposing[0].mover.player, known == pure, tuple(case.supposing for case in known))
    rest = tuple(case for case in split.cases if case not in known)
    return (*steps[:-1], said, *([Split(rest)] if rest else []))


def _single_replies(case: Subcase) -> int:
    return sum(isinstance(step, Replies) and len(step.left) == 1 for step in case.steps)
