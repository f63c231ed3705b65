"""The pure equilibria of a simultaneous game in which only one of two players has types, and ties are many.

Each action of the uninformed player is tried in turn. The types' best replies to it are combined in every way, and a
combination is an equilibrium where that action is a best reply to it.
"""

import itertools
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from math import prod

from symgame.algebra import Formula, Region, Signs, exists, implies, intersection, is_empty, simplify, union, where
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import InformationSet
from symgame.working.finite.records.choices import ActionPayoffs
from symgame.working.finite.records.informed import TypesReply
from symgame.working.finite.search.action_payoffs import payoffs_at, weigh
from symgame.working.finite.search.search_state import SearchState, unknowns_in
from symgame.working.steps import Split, Steps, Subcase

MOST_COMBINATIONS = 256


def each_action_in_turn(stage: SearchState, arrive: Callable[[SearchState], Steps]) -> Steps:
    """Empty for any other game, and if a type's best replies depend on the parameters."""
    counts = Counter(at.player for at in stage.sets)
    lone = [at for at in stage.sets if counts[at.player] == 1]
    if len(counts) != 2 or len(lone) != 1:
        return ()
    (own,), types = lone, [at for at in stage.sets if at not in lone]
    stage = replace(stage, region=exists(stage.region, sorted(unknowns_in(map(Formula, stage.region.variables)))))
    states = {action: _playing(stage, {own: action}) for action in stage.allowed(own)}
    best = {action: [_best_replies(state, at) for at in types] for action, state in states.items()}
    if not all(0 < prod(map(len, replies)) <= MOST_COMBINATIONS for replies in best.values()):
        return ()

    def soundness(plan: tuple[int, ...]) -> int:
        """A reader expects the plan that is also best against the most other actions."""
        return sum(action in replies for each in best.values() for action, replies in zip(plan, each))

    cases = []
    for action, state in states.items():
        plans = sorted(itertools.product(*best[action]), key=soundness, reverse=True)
        profiles = [_playing(state, dict(zip(types, plan))) for plan in plans]
        regions = [_where_best(profile, own)[action] & stage.region for profile in profiles]
        kept = [(profile, region) for profile, region in zip(profiles, regions) if not is_empty(region)]
        for profile, region in kept:
            arrive(replace(profile, region=region))
        anywhere = union(region for _, region in kept)
        shown, when = next((one for one in kept if implies(anywhere, one[1])), (kept or [(profiles[0], anywhere)])[0])
        step = TypesReply(
            tuple(
                (_weighed(state, at), tuple(at.actions[a] for a in replies)) for at, replies in zip(types, best[action])
            ),
            tuple(map(shown.shown, types)),
            _weighed(shown, own),
            simplify(when, stage.region),
            len(kept),
            simplify(anywhere, stage.region),
        )
        cases.append(Subcase((step,), supposing=(state.shown(own),)))
    return (Split(tuple(cases)),)


def _playing(state: SearchState, actions: dict[InformationSet, int]) -> SearchState:
    return replace(state, play={**state.play, **{at: surely(at, action) for at, action in actions.items()}})


def _weighed(state: SearchState, at: InformationSet) -> ActionPayoffs:
    options = weigh(state, at)
    assert options is not None, "every type gets to move"
    return options


def _where_best(state: SearchState, at: InformationSet) -> dict[int, Region]:
    payoffs, better = payoffs_at(state, at, _weighed(state, at)), state.game.better
    return {
        action: intersection(where((payoff - other) * better, Signs.GE) for other in payoffs.values())
        for action, payoff in payoffs.items()
    }


def _best_replies(state: SearchState, at: InformationSet) -> list[int]:
    """None at all unless they are the same throughout."""
    regions = {action: when for action, when in _where_best(state, at).items() if not is_empty(when & state.region)}
    return [*regions] if all(implies(state.region, when) for when in regions.values()) else []
