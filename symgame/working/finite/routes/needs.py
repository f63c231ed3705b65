"""Cuts down the supports of a two-player table: some actions are dominated unless a certain reply may be played."""

import itertools
from dataclasses import replace

from symgame.algebra import ONE, Formula, Signs
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import InformationSet
from symgame.working.claims import sharpest
from symgame.working.finite.records.supports import Need, NeedsReplies
from symgame.working.finite.search.action_payoffs import expectation
from symgame.working.finite.search.best_replies import MOST_ACTIONS_IN_CASES, subsets
from symgame.working.finite.search.search_state import SearchState
from symgame.working.steps import Steps


def with_fewer_supports(state: SearchState) -> tuple[SearchState, Steps]:
    """No steps unless that rules out at least half of the first player's supports with several actions."""
    sets = sorted(state.tree.members)
    if (
        len(sets) != 2
        or not is_table(state.tree)
        or not all(2 < len(state.allowed(at)) <= MOST_ACTIONS_IN_CASES for at in sets)
    ):
        return state, ()
    own, other = sets if state.copying or len(state.allowed(sets[0])) <= len(state.allowed(sets[1])) else sets[::-1]
    there, back = _needs(state, own, other), {} if state.copying else _needs(state, other, own)
    if state.copying:
        places = {action: state.play[own].index(odds) for action, odds in enumerate(state.play[other])}
        chains = [((a, b), places[b]) for a, b in there]
    else:
        back = {(b, c): need for (b, c), need in back.items() if any(b == reply and a != c for a, reply in there)}
        chains = [((a, b), c) for a, b in there for reply, c in back if reply == b]
    chains = [((a, b), c) for (a, b), c in chains if a != c]
    implied = tuple(dict.fromkeys((a, c) for (a, _), c in chains))
    supports = [support for support in subsets(state.allowed(own)) if support[1:]]
    left = [support for support in supports if all(c in support for a, c in implied if a in support)]
    if 2 * len(left) > len(supports):
        return state, ()
    needs = (*(there[pair] for pair in dict.fromkeys(pair for pair, _ in chains)), *back.values())
    step = NeedsReplies(
        needs, state.mover(own), tuple((own.actions[a], own.actions[c]) for a, c in implied), bool(state.copying)
    )
    return replace(state, implied=tuple((own, a, c) for a, c in implied)), (step,)


def _needs(state: SearchState, own: InformationSet, other: InformationSet) -> dict[tuple[int, int], Need]:
    """By the action, and the one reply without which another action beats it."""

    def paid(action: int, reply: int) -> Formula:
        play = {own: surely(own, action), other: surely(other, reply)}
        return expectation(state.tree, play, own.player, [(0, ONE)]).value

    found: dict[tuple[int, int], Need] = {}
    for action, rival in itertools.permutations(state.allowed(own), 2):
        facts = {b: sharpest(paid(rival, b), paid(action, b), state.region) for b in state.allowed(other)}
        match [b for b, fact in facts.items() if fact.relation.signs is not Signs.of(state.game.better)]:
            case [reply]:
                del facts[reply]
                names = own.actions[action], own.actions[rival], other.actions[reply]
                found.setdefault((action, reply), Need(state.mover(own), *names, tuple(facts.values())))
    return found
