"""All the equilibria of a constant-sum table with no search of cases, by mixes that make the opponent indifferent.

The solver suggests the supports. If the mixes on them are optimal, and each strategy left out does strictly worse
against some of them, then every optimal mix solves the same equations, since it is a best reply to all of these.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from symgame.algebra import Formula, Region, Signs, exists, implies, intersection, is_empty, reduced, simplify, where
from symgame.model.family import Family
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import InformationSet
from symgame.working.claims import Expectation, Relation, sharpest
from symgame.working.finite.records.payoff_tables import Equalised, Equalising, Kept
from symgame.working.finite.routes.mixing import with_letters
from symgame.working.finite.search.action_payoffs import expectation
from symgame.working.finite.search.search_state import SearchState, are_probabilities, narrowed, unknowns_in
from symgame.working.rearrange import rearranged
from symgame.working.steps import Steps


def equalising_mixes(
    start: SearchState, kept: Kept, arrive: Callable[[SearchState], Steps], listed: Sequence[Family]
) -> Steps:
    """Empty unless one pair of supports serves all over the case. `kept` is what dominance has left."""
    known = (family for family in listed if not is_empty(family.when & start.region))
    used = {(at.player, a) for family in known for at in start.sets for a, odds in enumerate(family.play[at]) if odds}
    supports = tuple(tuple(a for a in own if (player, a) in used) for player, own in enumerate(kept))
    if min(map(len, supports)) < 2:
        return ()
    state = guess = with_letters(replace(start, glossary=dict(start.glossary)), supports)
    sides, strictly = [], []
    for at, other in (start.sets, start.sets[::-1]):
        if not (found := equalised(state, at, other, kept[other.player], start.region)):
            return ()
        state, side, inside = found
        sides.append(side)
        strictly.append(inside)
    letters = sorted(unknowns_in(odds for mix in state.play.values() for odds in mix))
    if not implies(start.region, exists(intersection([state.region, *strictly]), letters)):
        return ()
    start.glossary.update(guess.glossary)
    return (Equalising((sides[0], sides[1])), *arrive(state))


def equalised(
    state: SearchState, at: InformationSet, other: InformationSet, replies: Sequence[int], given: Region
) -> tuple[SearchState, Equalised, Region] | None:
    """With the mix at one set solved for, and where it uses its whole support and the unused replies do worse."""

    def outcome(known: SearchState, reply: int) -> Expectation:
        return expectation(known.tree, {**known.play, other: surely(other, reply)}, 0, [(0, Formula(1))])

    used, solved = state.allowed(other), state
    for reply in used[1:]:
        gap = reduced(outcome(solved, reply).value - outcome(solved, used[0]).value)
        after = narrowed(solved, where(gap, Signs.EQ))
        if after is None or outcome(after, reply).value != outcome(after, used[0]).value:
            return None
        solved = after
    level, mix = outcome(solved, used[0]).value, [solved.play[at][action] for action in state.allowed(at)]
    if unknowns_in([level]):
        return None
    free = are_probabilities((Formula(letter), 1 - Formula(letter)) for letter in unknowns_in(mix))
    safe = Signs.of(state.game.better * (-1 if at.player else 1))  # for this player, in the first one's payoffs
    unused = {other.actions[reply]: outcome(solved, reply).value for reply in replies if reply not in used}
    relations = {name: Relation(paid, safe.mirrored.complement, level) for name, paid in unused.items()}
    side = Equalised(
        state.shown(at),
        tuple((other.actions[reply], outcome(state, reply)) for reply in used),
        tuple((letter, value) for letter, value in sorted(solved.values.items()) if letter not in state.values),
        simplify(are_probabilities([mix]), given & free) if unknowns_in(mix) else Region.EVERYWHERE,
        level,
        tuple(
            (name, rearranged(r, given & free) if unknowns_in([r.left]) else sharpest(r.left, level, given))
            for name, r in relations.items()
        ),
    )
    inside = [*(where(odds, Signs.GT) for odds in mix), *(where(r.gap, safe) for r in relations.values())]
    region = intersection([solved.region, *(r.region for r in relations.values())])
    return replace(solved, region=region), side, intersection(inside)
