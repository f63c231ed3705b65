"""Sorts of equilibria, each with a short name and the parameter values at which it exists."""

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
)
from symgame.model.family import Family
from symgame.render.document import Inline, Strong, joined, listed
from symgame.writeup.plots.slices import Slice


@dataclass(frozen=True)
class Sort:
    name: Inline
    region: Region  # free variables are left in it only where they could not be eliminated
    number: int | None = None  # in the list of equilibria, if the text has one

    @property
    def is_tie(self) -> bool:
        """Whether it exists only where the parameters obey an equation."""
        return all(any(c.signs is Signs.EQ and not _has_free(c.polynomial) for c in cell) for cell in self.region.cells)


@dataclass(frozen=True)
class Sorts:
    part: Slice
    sorts: tuple[Sort, ...]
    legend: Inline  # how to read the names

    @property
    def is_numbered(self) -> bool:
        """Then a chart keeps their order, and a legend gives the numbers alone."""
        return all(sort.number for sort in self.sorts)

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

    def key(self, regions: Sequence[tuple[str, frozenset[int]]]) -> list[Inline]:
        """A line for each mark on a map. Several equilibria that exist everywhere are named once."""
        common = frozenset.intersection(*(present for _, present in regions)) if regions[1:] else frozenset()
        if len(common) < 2:
            return [(Strong(mark), ": ", self._names(present)) for mark, present in regions]
        further = ((mark, present - common) for mark, present in regions)
        lines = ((Strong(mark), ": ", ("also ", self._names(own)) if own else "no others") for mark, own in further)
        return [("Everywhere: ", self._names(common)), *lines]

    def _names(self, present: frozenset[int], most: int = 10) -> Inline:
        if present and self.is_numbered:
            numbers = [str(self.sorts[i].number) for i in sorted(present)]
            return ("equilibria " if numbers[1:] else "equilibrium ", listed(numbers))
        names = [self.sorts[i].name for i in sorted(present)]
        if len(names) > most:
            names[most:] = [f"and {len(names) - most} more"]
        return joined(names) or "none of the equilibria listed"


def existence_region(family: Family, part: Slice) -> Region:
    """The values of the slice's axes at which the family has a member."""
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
