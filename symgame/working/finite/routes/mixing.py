"""The mixed equilibria of a table, by the shortest argument that its best replies allow.

If no best reply to pure play is tied, no player mixes alone, and both players of a 2 × 2 game are indifferent.
A 2 × 2 game with ties is solved by laying its two best replies over each other, and so is a vote in which each player
has a weakly dominant action. Any other table is left to the search of candidates.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Region,
    Signs,
    exists,
    implies,
    is_empty,
)
from symgame.model.finite.play import is_pure
from symgame.model.finite.tree import InformationSet
from symgame.solve.merge import maximal
from symgame.working.case_splits import by_cases, holds_on, in_reading_order, knife_edges_last, split
from symgame.working.claims import Relation
from symgame.working.finite.records.choices import Compares, Named
from symgame.working.finite.records.payoff_tables import Kept, Marks
from symgame.working.finite.records.reply_rules import Meeting, Pivotal, RepliesMeet, RepliesTraced, ReplyRule
from symgame.working.finite.records.results import Found
from symgame.working.finite.records.supports import NoLoneMixer
from symgame.working.finite.routes.mirrors import without_mirror_images
from symgame.working.finite.routes.needs import with_fewer_supports
from symgame.working.finite.routes.three_players import by_who_mixes
from symgame.working.finite.search.best_replies import reply_rules
from symgame.working.finite.search.candidates import supposing
from symgame.working.finite.search.search_state import SearchState, opened, unknowns_in, with_values
from symgame.working.finite.search.suppositions import Search
from symgame.working.finite.table_methods.marking import where_best
from symgame.working.finite.table_methods.matrices import against, fixed_on
from symgame.working.rearrange import rearranged
from symgame.working.steps import Begin, Omitted, Steps, Topic, every

Arrive: TypeAlias = Callable[[SearchState], Steps]
MOST_CASES = 5


def struck_but(start: SearchState, kept: Kept) -> SearchState:
    struck = frozenset((at, a) for at in start.sets for a in range(len(at.actions)) if a not in kept[at.player])
    return replace(start, struck=struck)


def with_letters(start: SearchState, kept: Kept) -> SearchState:
    """Each player mixes the strategies that are kept. One who has a single strategy is settled."""
    situation = struck_but(start, kept)
    for at in start.sets:
        situation = opened(situation, at, kept[at.player])
    return replace(situation, settled=frozenset(at for at in start.sets if len(kept[at.player]) == 1))


def mixed_equilibria(situation: SearchState, marks: Marks, within: Region, arrive: Arrive, search: Search) -> Steps:
    named, sizes = _named(situation), [len(situation.allowed(at)) for at in situation.open]
    rules = reply_rules(situation) if sizes == [2, 2] else ()
    if rules and marks.partly and (met := where_replies_meet(situation, within, arrive, search)):
        return (Begin(Topic.REPLY_FUNCTIONS), named, *rules, Begin(Topic.MATCHING), *met)
    if rules and _has_ties(situation, marks) and not marks.partly:
        points = _meeting_points(situation, arrive, search)
        if all(isinstance(found, Found) and all(len(play.support) == 1 for play in found.plays) for found in points):
            return (Begin(Topic.MIXING), named, *rules, RepliesMeet(Meeting.ONLY_PURE))
        return (Begin(Topic.MIXING), named, *rules, RepliesMeet(), *points)
    if pivots := _pivots(situation, marks) if len(sizes) > 2 and set(sizes) == {2} else ():
        points = _meeting_points(situation, arrive, search)
        return (Begin(Topic.MIXING), named, *pivots, RepliesMeet(Meeting.CONDITIONS), *points)
    if sizes == [2, 2, 2]:
        return (Begin(Topic.MIXING), named, *by_who_mixes(situation, marks, arrive, search))
    cases: Steps
    if len(sizes) == 2 and not _has_ties(situation, marks):
        fewer, needs = with_fewer_supports(_all_mix(situation))
        cases = (NoLoneMixer(), *needs, named, *search.explore_or_omit(fewer, arrive))
    elif isinstance((searched := search.explore_or_omit(situation, arrive))[0], Omitted):
        return (Begin(Topic.MIXING), *searched)
    else:
        cases = (named, *searched)
    curves = (Begin(Topic.REPLY_FUNCTIONS), *rules) if rules and not situation.struck else ()
    return (Begin(Topic.MIXING), *without_mirror_images(situation.game, cases, search.work), *curves)


def at_a_tie(situation: SearchState, arrive: Arrive, search: Search) -> Steps:
    """A 2 × 2 game in which the parameters meet an equation. It is a boundary case, and so is told in brief."""
    return (_named(situation), *brief_rules(situation), RepliesMeet(), *_meeting_points(situation, arrive, search))


def where_replies_meet(situation: SearchState, within: Region, arrive: Arrive, search: Search) -> Steps | None:
    """For two movers whose best replies are known, in each case of the parameters. None if the cases are many."""
    ends = list(_against_pure_play(situation, within))

    def settled(region: Region) -> None:
        for end in ends:
            holds_on(region, end.chain.result)
            holds_on(region, end.chain.tie)

    regions = [region for region, _ in in_reading_order(itertools.islice(by_cases(within, settled), MOST_CASES + 1))]
    if len(regions) > MOST_CASES:
        return None
    cases, unsolved = [], {rule.play.mover for rule in brief_rules(situation) if not rule.has_threshold}
    for region in knife_edges_last(regions, within):
        case = with_values(replace(situation, region=situation.region & region), fixed_on(region))
        rules = [
            rule
            for rule in brief_rules(case)
            if not (rule.chain.result.cells and rule.chain.otherwise.cells) or rule.play.mover in unsolved
        ]
        opening = _traced(case, region) or (*(rules if regions[1:] else ()), RepliesMeet())
        cases.append((region, (*opening, *_meeting_points(case, arrive, search))))
    thresholds = (end for end in ends if end.given and end.chain.tie.cells and end.chain.tie != Region.EVERYWHERE)
    return (*thresholds, *split(cases, within))


def _traced(case: SearchState, region: Region) -> Steps:
    """Follows the best replies from each pure action and back. Empty if some reply to pure play is tied."""
    rules, ends = brief_rules(case), list(_against_pure_play(case, region))
    if len(rules) != 2 or any(not is_empty(end.chain.tie & region) for end in ends):
        return ()
    # The ends run from the other's first action to the second. A mover whom the other does not affect has only one.
    best = [[e.action if e.chain.result.cells else e.other for e in ends if e.mover == r.play.mover] for r in rules]
    first, second = sorted((0, 1), key=lambda i: len(set(best[i])))
    reply = [dict(zip(rules[1 - i].play.support, (best[i][0], best[i][-1]))) for i in (0, 1)]
    starts = [own for own in rules[first].play.support if own in best[first]]
    chains = tuple((own, reply[second][own], reply[first][reply[second][own]]) for own in starts)
    thresholds = (rules[first].chain.tie, rules[second].chain.tie) if starts[1:] else ()
    return (RepliesTraced((rules[first].play.mover, rules[second].play.mover), chains, thresholds),)


def _against_pure_play(situation: SearchState, within: Region) -> Iterator[Compares]:
    for rule in every(ReplyRule, reply_rules(situation)):
        (left, signs, right), (first, second) = rule.chain.lines[0], rule.play.support
        for point in [{letter: end} for letter in unknowns_in([left, right]) for end in (ONE, ZERO)] or [{}]:
            given = next((Relation(Formula(letter), Signs.EQ, end) for letter, end in point.items()), None)
            chain = rearranged(Relation(left.substitute(point), signs, right.substitute(point)), within)
            yield Compares(rule.play.mover, first, second, chain, given)


def brief_rules(situation: SearchState) -> list[ReplyRule]:
    return [replace(rule, in_brief=True) for rule in every(ReplyRule, reply_rules(situation))]


def _meeting_points(situation: SearchState, arrive: Arrive, search: Search) -> Steps:
    """The cases are argued in full, but a reader sees their results in the two best replies, so only those are told."""
    known = len(search.found)
    cases = search.explore_or_omit(replace(situation, pure_are_listed=False), arrive)
    if any(every(Omitted, cases)):
        return cases
    case = exists(situation.region, unknowns_in(odds for mix in situation.play.values() for odds in mix))
    families = sorted(maximal(search.found[known:], case, search.work), key=lambda family: not is_pure(family))
    del search.found[known:]
    return tuple(step for f in families for step in arrive(replace(situation, play=f.play, region=f.when & case)))


def _named(situation: SearchState) -> Named:
    return Named(tuple(map(situation.shown, situation.open)))


def _has_ties(situation: SearchState, marks: Marks) -> bool:
    """Whether some player, somewhere in the case, has two best replies to pure play."""
    best, strictly = (where_best(marks.table, marks.kept, situation.game.better, s) for s in (Signs.GE, Signs.GT))
    return any(not implies(situation.region & best[key], strictly[key]) for key in marks.best | marks.partly)


def _pivots(situation: SearchState, marks: Marks) -> Steps:
    """Empty unless each player has a weakly dominant action, as voters between two options do."""
    table, kept, found = marks.table, marks.kept, []
    for at in situation.open if not marks.partly else ():
        lost = {
            a: [c for c in against(kept, at.player, a) if (c, at.player) not in marks.best] for a in kept[at.player]
        }
        better, worse = sorted(lost, key=lambda action: len(lost[action]))
        if lost[better] or not lost[worse]:
            return ()
        others = [other for other in situation.open if other != at]
        faces: list[set[tuple[InformationSet, int]]] = []  # some others play pure actions, the fewest first
        for size in range(1, len(others) + 1):
            for sets in itertools.combinations(others, size):
                for actions in itertools.product(*(kept[other.player] for other in sets)):
                    face = set(zip(sets, actions))
                    avoids = all(any(cell[other.player] != a for other, a in face) for cell in lost[worse])
                    faces += [face] if avoids and not any(wider <= face for wider in faces) else []
        conditions = tuple(tuple(_as_a_value(situation, *pure) for pure in sorted(face)) for face in faces)
        profiles = tuple(tuple(table.names(cell)[other.player] for other in others) for cell in lost[worse])
        names = tuple(table.players[other.player] for other in others)
        found.append(Pivotal(situation.mover(at), at.actions[better], at.actions[worse], names, profiles, conditions))
    return tuple(found)


def _as_a_value(situation: SearchState, at: InformationSet, action: int) -> Relation:
    """Such as y = 0, for playing the second of two actions."""
    first = situation.allowed(at)[0]
    return Relation(situation.play[at][first], Signs.EQ, ONE if action == first else ZERO)


def _all_mix(situation: SearchState) -> SearchState:
    """Of two actions, both are used."""
    pairs = {at: tuple(situation.allowed(at)) for at in situation.open if len(situation.allowed(at)) == 2}
    branch = supposing(situation, pairs)
    assert branch and branch.situation
    return replace(branch.situation, all_mix=True)
