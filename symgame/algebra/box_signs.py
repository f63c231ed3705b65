"""Boxes that together hold every value of the letters, and what is proved of a polynomial's sign in each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import and_
from typing import NamedTuple, Protocol, TypeAlias

from flint import fmpz_mpoly

from symgame.algebra import Condition, Formula, Region, Signs, Variable, reduced
from symgame.algebra.box import box_of, signs_in_box

Boxes: TypeAlias = int  # a bit for each box of a grid over the letters' values


class Spread(NamedTuple):
    """The boxes in which a polynomial may be at least zero, and those in which it may be at most zero."""

    above: Boxes
    below: Boxes

    def allowing(self, signs: Signs) -> Boxes:
        """The boxes in which it may have one of these signs."""
        return self.above * signs.allows(1) | self.below * signs.allows(-1) | self.above & self.below


class Grid(Protocol):
    def spreads(self, polynomials: Sequence[fmpz_mpoly]) -> Sequence[tuple[Boxes, Boxes]]: ...

    def crossings(self, polynomial: fmpz_mpoly) -> Boxes:
        """The boxes in which it is proved to have a zero."""


@dataclass(frozen=True)
class OneBox:
    """The box around a region, for a small game or for many letters."""

    variables: tuple[Variable, ...]
    region: Region

    def spreads(self, polynomials: Sequence[fmpz_mpoly]) -> list[tuple[Boxes, Boxes]]:
        if len(self.variables) == 1:  # there the exact signs are as cheap
            return [(1, 1)] * len(polynomials)
        box = (box_of(self.region.cells[0]) if len(self.region.cells) == 1 else None) or {}
        found = (signs_in_box(reduced(Formula.from_flint(self.variables, f)), box) for f in polynomials)
        return [(int(signs is not Signs.LT), int(signs is not Signs.GT)) for signs in found]

    def crossings(self, polynomial: fmpz_mpoly) -> Boxes:
        return 0


@dataclass(frozen=True)
class BoxedSigns:
    """What the grid proves of conditions on the letters."""

    grid: Grid
    letters: tuple[Variable, ...]
    _spreads: dict[Formula, Spread] = field(default_factory=dict)

    def possible(self, conditions: Sequence[Condition], boxes: Boxes) -> Boxes:
        """The boxes among these in which the conditions may all hold."""
        return reduce(and_, (self._spread(f).allowing(signs) for f, signs in conditions), boxes)

    def certain(self, conditions: Sequence[Condition], boxes: Boxes) -> Boxes:
        """The boxes among these that are proved to have a point at which the conditions all hold."""
        equations = [f for f, signs in conditions if signs is Signs.EQ]
        for polynomial, signs in conditions:
            if signs is not Signs.EQ:
                boxes &= ~self._spread(polynomial).allowing(signs.complement)
        if not equations or not boxes:
            return boxes
        return boxes & self.grid.crossings(equations[0].top_in(self.letters)) if len(equations) == 1 else 0

    def _spread(self, polynomial: Formula) -> Spread:
        if polynomial not in self._spreads:
            self._spreads[polynomial] = Spread(*self.grid.spreads([polynomial.top_in(self.letters)])[0])
        return self._spreads[polynomial]
