"""Equilibria with beliefs as a course lists them: once for each outcome, with the replies that support it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    exists,
    implies,
    intersection,
    simplify,
    union,
    where,
)
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.family import Family
from symgame.model.finite.play import reached_under
from symgame.model.finite.tree import FiniteGame
from symgame.solve.answers import Equilibria, Selection, Signalling
from symgame.solve.finite.beliefs.signalling import kind_of
from symgame.solve.work import if_affordable
from symgame.working.finite.records.results import OffPathReply
from symgame.working.finite.search.belief_classes import belief_classes, concentrated
from symgame.working.finite.search.search_state import are_probabilities, unknowns_in
from symgame.working.finite.search.signals import free_messages, is_first_naming, is_long_talk, senders

BUDGET = 2_000


@dataclass(frozen=True)
class Outcome:
    path: Family  # the play and beliefs where play gets to, and where some member exists
    members: tuple[Family, ...]
    label: Signalling | None  # for a concept with beliefs

    def kind(self, game: FiniteGame) -> str:
        """Pooling, separating or semi-separating; empty if the game is not one of signalling."""
        return self.label.kind if self.label else kind_on_the_path(self.members[0], game)


def kind_on_the_path(family: Family, game: FiniteGame) -> str:
    types = senders(game.shape)
    return kind_of(types, family.play) if types and types[0] in reached_under(game.shape, family.play) else ""


def cheap_messages(game: FiniteGame) -> tuple[str, ...]:
    return free_messages(game.shape) if all(free_messages(piece.tree) for piece in game.pieces) else ()


def by_outcome(answer: Equilibria) -> list[Outcome]:
    """Of those that differ only in the names of free messages, one stands for all."""
    game, first_use = answer.game, dict[str, Variable]()
    groups: dict[object, list[Outcome]] = {}
    classes = belief_classes(game, answer.question.concept)
    messages, types = (
        cheap_messages(game) if answer.question.selection is not Selection.ONE else (),
        senders(game.shape),
    )
    wide = [_on_the_path(family, game) for family in answer.families if is_on_knife_edge(family.when)]
    for family, label in zip(answer.families, answer.signalling or [None] * len(answer.families)):
        family = concentrated(_as_a_member(family, wide, game), game, classes)
        if family.when.cells and is_first_naming(
            messages, [[m for m, odds in zip(at.actions, family.play[at]) if odds] for at in types]
        ):
            groups.setdefault(_key(family, game), []).append(Outcome(family, (family,), label))
    outcomes: list[Outcome] = []
    is_one = is_long_talk(game.shape)  # then play off the path is not listed
    for group in (part for whole in groups.values() for part in ([whole] if is_one else _with_ties_apart(whole))):
        joined = None
        with suppress(Undecided):
            joined = if_affordable(BUDGET, lambda: _joined([_renamed(one, first_use) for one in group], game))  # noqa: B023
        outcomes += [joined] if joined else group
    return sorted(outcomes, key=lambda one: is_on_knife_edge(one.path.when))


def _as_a_member(family: Family, paths: Sequence[Family], game: FiniteGame) -> Family:
    """At a threshold, a pure reply may be one end of another family's mixes. It then takes that one's letter."""
    own = _on_the_path(family, game)
    for path in paths if is_on_knife_edge(family.when) and not (own.free or family.radicals) else ():
        pairs = [pair for at in own.play.keys() & path.play.keys() for pair in zip(path.play[at], own.play[at])]
        values = {letter: value for letter in path.free for odds, value in pairs if odds == Formula(letter)}
        if not values or len(values) < len(path.free) or path.play.keys() != own.play.keys():
            continue
        is_alike = all(odds.substitute(values) == value for odds, value in pairs) and path.beliefs == own.beliefs
        is_new = {letter.name for letter in values}.isdisjoint(letter.name for letter in family.free)
        if is_alike and is_new and implies(family.when, intersection(where(e, Signs.EQ) for e in path.when.equations)):
            when = intersection([family.when, *(where(Formula(letter) - x, Signs.EQ) for letter, x in values.items())])
            play, free = {**family.play, **path.play}, (*family.free, *values)
            return replace(family, play=play, payoffs=path.payoffs, free=free, when=when)
    return family


def _with_ties_apart(group: list[Outcome]) -> list[list[Outcome]]:
    """Members at a threshold join the others only if they bring the same play off the path."""
    ties, rest = ([one for one in group if is_on_knife_edge(one.path.when) == is_tie] for is_tie in (True, False))
    plays = [{str([*one.path.play.values()]) for one in part} for part in (ties, rest)]
    return [group] if not (ties and rest) or plays[0] == plays[1] else [rest, ties]


def _on_the_path(family: Family, game: FiniteGame) -> Family:
    reached = {at for piece in game.pieces for at in reached_under(piece.tree, family.play)}
    play, beliefs = ({at: part[at] for at in sorted(reached & {*part})} for part in (family.play, family.beliefs))
    path = replace(family, play=play, beliefs=beliefs)
    return replace(path, free=tuple(letter for letter in family.free if letter in unknowns_in(path.formulas())))


def _key(family: Family, game: FiniteGame) -> object:
    play = _on_the_path(family, game).play
    return id(family) if family.radicals else tuple((at, *map(str, mix)) for at, mix in play.items())


def _renamed(one: Outcome, first_use: dict[str, Variable]) -> Outcome:
    """Families number their letters apart, so one name need not be one variable."""
    names = {letter: first_use.setdefault(letter.name, letter) for letter in one.path.free}
    label = one.label and replace(one.label, intuitive=replace(one.path, when=one.label.intuitive).renamed(names).when)
    return Outcome(one.path.renamed(names), (), label)


def _joined(group: Sequence[Outcome], game: FiniteGame) -> Outcome:
    members, path = tuple(one.path for one in group), _on_the_path(group[0].path, game)
    letters = {letter for member in members for letter in member.free} - {*path.free}
    when, label = for_some(letters, (member.when for member in members), game.domain), group[0].label
    if label:
        passing = (one.path.when & one.label.intuitive for one in group if one.label)
        label = replace(label, intuitive=for_some(letters, passing, game.domain))
    return Outcome(replace(path, when=when), members, label)


def merged(ways: Sequence[OffPathReply], given: Region) -> list[OffPathReply]:
    """Ways that play alike in different ranges of the parameters become one, if one condition covers them."""
    groups: dict[object, list[OffPathReply]] = {}
    for way in ways:
        groups.setdefault(str(way.plays), []).append(way)
    found = []
    for first, *others in groups.values():
        whole = union(way.when for way in (first, *others))
        relaxed = Region.of(tuple(c for c in cell if unknowns_in([c.polynomial])) for cell in first.when.cells)
        inside = given & are_probabilities(
            (Formula(x), 1 - Formula(x)) for x in unknowns_in(map(Formula, whole.variables))
        )
        is_one = bool(others) and implies(inside & whole, relaxed) and implies(inside & relaxed, whole)
        found += [first._replace(when=relaxed)] if is_one else [first, *others]
    return found


def for_some(letters: set[Variable], regions: Iterable[Region], given: Region) -> Region:
    """Where one of the regions holds for some value of the letters."""
    found = union(exists(region & given, sorted(letters)) for region in regions)
    if not letters.isdisjoint(found.variables):
        raise Undecided
    return simplify(found, given)
