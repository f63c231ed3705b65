"""Subgame-perfect equilibria, from the smallest subgames up.

Each subgame hands up every family of its equilibria. For each way to choose one from each, the
subgames are cut and the rest is solved, with their free probabilities as further parameters.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from symgame.algebra import ZERO, Formula, Region, is_empty, pruned, without
from symgame.algebra.simplify import bearing_on
from symgame.model.family import Family
from symgame.model.finite.decks import DeckCase, deck_cases
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.subgames import dealt_regions, live_regions, nested_subgames, subtree
from symgame.model.finite.tree import InformationSet, Piece, Profile, Tree
from symgame.solve.finite.families import solved
from symgame.solve.finite.stage import Method, Stage
from symgame.solve.merge import cores
from symgame.solve.work import Work

Tidy: TypeAlias = Callable[[Iterable[Family], Region, Work], list[Family]]


@dataclass(frozen=True)
class Route:
    """How to get one selection of equilibria: all of them, the pure ones, or one for each parameter value."""

    method: Method
    tidy: Tidy
    # The plays to list in a subgame that the deck cannot produce, where any will do.
    any_play: Callable[[Sequence[InformationSet]], Iterable[Family]]
    needs_live: bool = False  # whether the method reads `Stage.live`


class Continuation(NamedTuple):
    """A family of a subgame, and the part of it that the other families do not stand in for."""

    family: Family
    core: Region


class Combination(NamedTuple):
    families: tuple[Family, ...]
    when: Region
    core: Region


def nash(piece: Piece, better: int, route: Route, work: Work) -> Iterator[Family]:
    return _solve_cut(Stage(piece.tree, better), Combination((), piece.when, piece.when), route.method, work, {})


def subgame_perfect(piece: Piece, better: int, route: Route, work: Work) -> Iterator[Family]:
    for case in deck_cases(piece.tree, piece.when):
        solver = SubgameSolver(Piece(case.when, case.tree), better, route, work)
        solver.solve_proper_subgames()
        families = solver.families_at(0)
        yield from _in_large_deck(families, case, piece.tree, route) if case.origins else families


def _in_large_deck(families: Iterable[Family], case: DeckCase, tree: Tree, route: Route) -> Iterator[Family]:
    """A small deck's families, with any play at the sets that it lacks, and no belief in the nodes that it lacks."""
    others = list(route.any_play([at for at in tree.members if at not in case.tree.members]))

    def padded(at: InformationSet, belief: tuple[Formula, ...]) -> tuple[Formula, ...]:
        believed = {case.origins[node]: p for node, p in zip(case.tree.members[at], belief)}
        return tuple(believed.get(node, ZERO) for node in tree.members[at])

    for family in families:
        beliefs = {at: padded(at, belief) for at, belief in family.beliefs.items()}
        for other in others:
            free, play = tuple(sorted(family.free + other.free)), {**family.play, **other.play}
            yield replace(family, when=family.when & other.when, free=free, play=play, beliefs=beliefs)


class SubgameSolver:
    def __init__(self, piece: Piece, better: int, route: Route, work: Work) -> None:
        self.tree, self.domain, self.better, self.route, self.work = piece.tree, piece.when, better, route, work
        self.nested = nested_subgames(piece.tree)
        self.dealt = dealt_regions(piece.tree)
        self.live = live_regions(piece.tree) if route.needs_live else [Region.EVERYWHERE] * len(piece.tree.nodes)
        self.continuations: dict[int, list[Continuation]] = {}

    def solve_proper_subgames(self) -> None:
        """Leaves the continuations of the largest ones in `continuations`."""
        outer = {inner: root for root, inners in self.nested.items() for inner in inners}
        for root in reversed(list(self.nested)[1:]):
            self.continuations[root] = self.continuations_from(self.families_at(root), root, outer[root])

    def continuations_from(self, found: Iterable[Family], root: int, outer: int) -> list[Continuation]:
        """A subgame's families, with any play where the deck can produce the subgame around it, but not this one."""
        families = self.route.tidy(found, self.domain, self.work)
        if (absent := without(self.domain & self.dealt[outer], self.dealt[root])).cells:
            sets = [at for at, members in self.tree.members.items() if root <= members[0] < self.tree.ends[root]]
            nothing = (ZERO,) * self.tree.player_count
            families += [replace(f, when=f.when & absent, payoffs=nothing) for f in self.route.any_play(sets)]
        return [
            Continuation(replace(family, when=family.when & self.domain), core)
            for family, core in zip(families, cores(families, self.domain))
            if core.cells
        ]

    def families_at(self, root: int) -> Iterator[Family]:
        inner, known = self.nested[root], dict[Stage, list[Family]]()
        region = self.domain & self.dealt[root]
        for combination in combinations([self.continuations.pop(node) for node in inner], region, self.work):
            tree = subtree(self.tree, root, {node: f.payoffs for node, f in zip(inner, combination.families)})
            stage = Stage(tree, self.better, live=self.live[root])
            yield from _solve_cut(stage, combination, self.route.method, self.work, known)


def combinations(continuations: Sequence[Sequence[Continuation]], region: Region, work: Work) -> Iterator[Combination]:
    """The ways to choose one continuation of each subgame that can hold together."""
    pending = [Combination((), region, pruned(region))]
    while pending:
        chosen, when, core = pending.pop()
        if not core.cells:
            continue
        if len(chosen) == len(continuations):
            yield Combination(chosen, pruned(when), core)
            continue
        choices = continuations[len(chosen)]
        work.spend(len(choices) - 1, "combining the subgames' equilibria")
        pending += [Combination((*chosen, f), when & f.when, pruned(core & part)) for f, part in reversed(choices)]


def _solve_cut(
    cut: Stage, below: Combination, method: Method, work: Work, known: dict[Stage, list[Family]]
) -> Iterator[Family]:
    """The equilibria of a tree whose subgames were cut, joined to the play in those subgames."""
    letters = {*cut.letters, *cut.live.variables}
    free = tuple(variable for family in below.families for variable in family.free)
    play, beliefs = _together(f.play for f in below.families), _together(f.beliefs for f in below.families)
    for region in dict.fromkeys(bearing_on(Region((cell,)), letters) for cell in below.core.cells):
        stage = cut if region == cut.region else replace(cut, region=region)
        for family in _remembered(stage, method, work, known) if below.families else _solve(stage, method, work):
            if is_empty(family.when & below.core):
                continue
            whole = replace(family, when=family.when & below.when, free=tuple(sorted(free + family.free)))
            whole = replace(whole, play=play | dict(family.play), beliefs=beliefs | dict(family.beliefs))
            if {*free}.isdisjoint(family.when.variables):
                yield whole
                continue
            # The rest of the game may pin down a probability that was free in its subgame.
            for cell in whole.when.cells:
                yield from solved(whole, [*cell], Region.EVERYWHERE, work)


def _together(parts: Iterable[Profile]) -> dict[InformationSet, tuple[Formula, ...]]:
    whole: dict[InformationSet, tuple[Formula, ...]] = {}
    for part in parts:
        whole.update(part)
    return whole


def _remembered(stage: Stage, method: Method, work: Work, known: dict[Stage, list[Family]]) -> Iterator[Family]:
    if stage in known:
        work.spend(len(known[stage]), "combining the subgames' equilibria")
        yield from known[stage]
        return
    found = known[stage] = []
    for family in _solve(stage, method, work):
        found.append(family)
        yield family


def _solve(stage: Stage, method: Method, work: Work) -> Iterable[Family]:
    if stage.tree.members:
        return method(stage, work)
    return [Family(Region.EVERYWHERE, (), {}, expected_payoffs(stage.tree, {}))]
