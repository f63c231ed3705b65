"""The graphical method: the mixed equilibria of a 2 × n or m × 2 table, from the envelope of its payoff lines.

In a constant-sum game the mixer goes to the best point of the envelope. In any other, each kink is a case.
"""

from dataclasses import replace
from itertools import pairwise

from symgame.algebra import ONE, ZERO, Formula, Region, Signs, where
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import InformationSet
from symgame.working.claims import Relation
from symgame.working.finite.records.envelopes import (
    Corner,
    Envelope,
    LinesDrawn,
    OnlyAtTies,
    OnTheEnvelope,
    PeakAnswered,
)
from symgame.working.finite.records.payoff_tables import Kept, PayoffTable
from symgame.working.finite.routes.equalising import equalised
from symgame.working.finite.routes.mixing import Arrive, struck_but
from symgame.working.finite.search.action_payoffs import expectation
from symgame.working.finite.search.candidates import supposing
from symgame.working.finite.search.search_state import SearchState, narrowed, opened
from symgame.working.finite.search.suppositions import Search
from symgame.working.finite.table_methods.matrices import against, switched
from symgame.working.rearrange import rearranged
from symgame.working.steps import Split, Steps, Subcase


def by_the_peak(start: SearchState, kept: Kept, envelope: Envelope, arrive: Arrive) -> Steps:
    """Empty if the mixer has an optimal pure strategy, or if several lines share a level top."""
    left, right = envelope.optimal[0], envelope.optimal[-1]
    replies = envelope.between(left, right)
    if left.chance == ZERO or right.chance == ONE or (left != right and replies[1:]):
        return ()
    state, at, other, drawn = _drawn(start, kept, envelope, envelope.optimal)
    chance = state.play[at][kept[at.player][0]]
    state = opened(state, other, [other.actions.index(reply) for reply in replies])
    if left != right:
        level = where(chance - left.chance, Signs.GE) & where(chance - right.chance, Signs.LE)
        return (drawn, PeakAnswered(envelope, drawn.play, None), *arrive(replace(state, region=state.region & level)))
    found = equalised(state, other, at, kept[at.player], start.region)
    solved = found and narrowed(found[0], where(chance - left.chance, Signs.EQ))
    assert found and solved
    return (drawn, PeakAnswered(envelope, solved.shown(at), found[1]), *arrive(solved))


def by_the_kinks(
    start: SearchState, table: PayoffTable, kept: Kept, envelope: Envelope, arrive: Arrive, search: Search
) -> Steps:
    """A case for each corner with several best replies, and for each stretch along which someone is indifferent."""
    state, at, other, drawn = _drawn(replace(start, pure_are_listed=True), kept, envelope, envelope.corners)
    first, second = pair = kept[at.player]
    chance = state.play[at][first]
    tied = {
        other.actions[cell[other.player]]
        for cell in against(kept, at.player, first)
        if table.payoffs[cell][at.player] == table.payoffs[switched(cell, at.player, second)][at.player]
    }
    parts: list[tuple[Region, tuple[str, ...]]] = []
    indifferent: list[str] = []
    for left, right in pairwise([*envelope.corners, None]):
        assert left
        if left.replies[1:]:
            parts.append((where(chance - left.chance, Signs.EQ), left.replies))
        if right and ((replies := envelope.between(left, right))[1:] or replies[0] in tied):
            parts.append((where(chance - left.chance, Signs.GT) & where(chance - right.chance, Signs.LT), replies))
            indifferent += () if replies[1:] else replies
    cases = []
    for when, replies in parts:
        ends = {where(chance - 1, Signs.EQ): (first,), where(chance, Signs.EQ): (second,)}
        branch = supposing(state, {at: ends.get(when, pair)})
        assert branch and branch.situation
        case = branch.situation if when in ends else narrowed(branch.situation, when)
        assert case
        case = opened(case, other, [other.actions.index(reply) for reply in replies])
        case = replace(case, settled=case.settled | {other})
        cases.append(Subcase((OnTheEnvelope(case.shown(other)), *search.explore_or_omit(case, arrive)), when))
    return (drawn, OnlyAtTies(envelope, tuple(indifferent), bool(cases)), *([Split(tuple(cases))] if cases else []))


def _drawn(
    start: SearchState, kept: Kept, envelope: Envelope, wanted: tuple[Corner, ...]
) -> tuple[SearchState, InformationSet, InformationSet, LinesDrawn]:
    """With a letter for the mixer's chance. The mixer's set comes before the replier's."""
    players = start.game.players
    at, other = sorted(start.sets, key=lambda at: players[at.player] != envelope.mixer)
    state, payee = opened(struck_but(start, kept), at, kept[at.player]), players.index(envelope.payee)
    outcomes = {
        other.actions[reply]: expectation(
            state.tree, {**state.play, other: surely(other, reply)}, payee, [(0, Formula(1))]
        )
        for reply in kept[other.player]
    }
    crossings = []
    for before, kink, after in zip(envelope.corners, envelope.corners[1:], envelope.corners[2:]):
        if kink in wanted:
            a, b = envelope.between(before, kink)[0], envelope.between(kink, after)[0]
            crossings.append((a, b, rearranged(Relation(outcomes[a].value, Signs.EQ, outcomes[b].value), state.region)))
    return state, at, other, LinesDrawn(envelope, state.shown(at), tuple(outcomes.items()), tuple(crossings))
