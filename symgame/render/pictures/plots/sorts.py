"""Equilibria sorted by what is played, each sort with a short name and the parameter values at which it exists."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from symgame.algebra import (
    Formula,
    Kind,
    Point,
    Region,
    Signs,
    exists,
    factors_of,
    holds_at,
    implies,
    is_empty,
    sign_at,
    simplify,
    union,
)
from symgame.model.family import Family
from symgame.model.finite.play import branch_odds
from symgame.model.finite.tree import Decision, FiniteGame, InformationSet, Tree
from symgame.render.document import Emphasis, Inline, joined
from symgame.render.pictures.plots.slices import Slice

MOST_SETS = 6  # in a game with more, a name covers only the sets at which the equilibria differ
MOST_NAMED = 10  # with more of those, equilibria go by their numbers
MIX, UNREACHED = Emphasis("mix"), "∗"


@dataclass(frozen=True)
class Sort:
    name: Inline
    region: Region  # free variables are left in it only where they could not be eliminated

    @property
    def is_tie(self) -> bool:
        """Whether it exists only where the parameters obey an equation."""
        return all(any(c.signs is Signs.EQ and not _has_free(c.polynomial) for c in cell) for cell in self.region.cells)


@dataclass(frozen=True)
class Sorts:
    part: Slice
    sorts: tuple[Sort, ...]
    legend: Inline  # how to read the names

    def at(self, point: Point) -> frozenset[int]:
        if not self.is_exact:
            return frozenset(i for i, sort in enumerate(self.sorts) if has_point(sort.region, point))
        sign = cache(lambda polynomial: sign_at(polynomial, point))  # the sorts share most of their conditions
        return frozenset(
            i
            for i, sort in enumerate(self.sorts)
            if any(all(signs.allows(sign(polynomial)) for polynomial, signs in cell) for cell in sort.region.cells)
        )

    @property
    def boundaries(self) -> list[Formula]:
        return boundaries([self.part.domain, *(sort.region for sort in self.sorts)])

    @cached_property
    def is_exact(self) -> bool:
        """Whether the sorts can change only at the boundaries."""
        return not any(variable.kind is Kind.FREE for sort in self.sorts for variable in sort.region.variables)

    @property
    def vary(self) -> bool:
        """Whether there is anything to map: some sort is missing somewhere."""
        return not all(implies(self.part.domain, sort.region) for sort in self.sorts)

    def names(self, present: frozenset[int], most: int = 6) -> Inline:
        names = [self.sorts[i].name for i in sorted(present)]
        more = [f"and {len(names) - most} more"] * (len(names) > most)
        return joined([*names[:most], *more]) or "none of the equilibria listed"


def sorts_of(families: Sequence[Family], game: FiniteGame, part: Slice) -> Sorts:
    shadows = [(i, family, shadow(family, part)) for i, family in enumerate(families)]
    shown = [(i, _moves(family, game.shape), region) for i, family, region in shadows if region.cells]
    sets = sorted(game.shape.members)
    differing = [at for at in sets if len({moves[at] for _, moves, _ in shown}) > 1]
    named = sets if len(sets) <= MOST_SETS else differing
    regions: dict[Inline, list[Region]] = {}
    for i, moves, region in shown:
        name = _name(moves, named) if 0 < len(named) <= MOST_NAMED else f"equilibrium {i + 1}"
        regions.setdefault(name, []).append(region)
    sorts = tuple(Sort(name, union(parts)) for name, parts in regions.items())
    used = {moves[at] for _, moves, _ in shown for at in named}
    return Sorts(part, sorts, _legend(game, named, used) if 0 < len(named) <= MOST_NAMED else "")


def shadow(family: Family, part: Slice) -> Region:
    region = exists(part.of(family.when) & part.domain, family.free)
    # On a line that is cheap, and drops the roots at which nothing changes.
    return simplify(region) if len(part.axes) == 1 else region


def has_point(region: Region, point: Point) -> bool:
    """Whether the region has a point with these values, whatever its other variables are."""
    if all(variable in point or variable.kind is Kind.ROOT for variable in region.variables):
        return holds_at(region, point)
    return not is_empty(region.substitute(point))


def boundaries(regions: Sequence[Region]) -> list[Formula]:
    """The irreducible polynomials in the parameters alone that the regions speak of."""
    polynomials = {condition.polynomial for region in regions for cell in region.cells for condition in cell}
    factors = {factor for polynomial in polynomials for factor in factors_of(polynomial)}
    return sorted((f for f in factors if f.letters and not _has_free(f)), key=lambda factor: factor.key)


def _has_free(polynomial: Formula) -> bool:
    return polynomial.variables[-1].kind is Kind.FREE


def _moves(family: Family, tree: Tree) -> dict[InformationSet, Inline]:
    reached, pending = set(), [0]
    while pending:
        node = tree.nodes[pending.pop()]
        if isinstance(node, Decision):
            reached.add(node.at)
        pending += [child for child, odds in zip(node.children, branch_odds(node, family.play)) if odds]
    return {
        at: at.actions[mix.index(Formula(1))] if Formula(1) in mix else MIX if at in reached else UNREACHED
        for at, mix in family.play.items()
    }


def _name(moves: dict[InformationSet, Inline], named: list[InformationSet]) -> Inline:
    players = sorted({at.player for at in named})
    strategies = [joined((moves[at] for at in named if at.player == player), "/") for player in players]
    return ("(", joined(strategies, ",\u00a0" if len(named) < 4 else ", "), ")")


def _legend(game: FiniteGame, named: list[InformationSet], used: set[Inline]) -> Inline:
    parts = []
    for player, name in enumerate(game.players):
        own = [at.name for at in named if at.player == player]
        if own:
            has_more = len(game.shape.information_sets(player)) > 1
            parts.append(f"{name} at {'/'.join(f'“{known}”' for known in own)}" if has_more else name)
    where = ", where the equilibria differ" * (len(named) < len(game.shape.members))
    star = f" A {UNREACHED} is a mix at a set that play does not reach." * (UNREACHED in used)
    return f"Play is listed as ({', '.join(parts)}){where}.{star}"
