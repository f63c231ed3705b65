"""What is proved of polynomials' signs on each of some boxes, which together cover the variables' values.

A set of boxes is a mask. So conditions that cannot hold together are often ruled out by operations on bits alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import and_
from typing import NamedTuple, Protocol, TypeAlias

from flint import fmpz_mpoly

from symgame.algebra.formula import Formula
from symgame.algebra.region import Condition, Signs
from symgame.algebra.variables import Variable

Boxes: TypeAlias = int  # a bit for each box of a grid over the variables' values


class SignBoxes(NamedTuple):
    """The boxes in which a polynomial may be at least zero, and those in which it may be at most zero."""

    above: Boxes
    below: Boxes

    def allowing(self, signs: Signs) -> Boxes:
        """The boxes in which it may have one of these signs."""
        boxes = self.above & self.below
        if signs.allows(1):
            boxes |= self.above
        if signs.allows(-1):
            boxes |= self.below
        return boxes


class BoxCover(Protocol):
    def sign_boxes(self, polynomials: Sequence[fmpz_mpoly]) -> Sequence[tuple[Boxes, Boxes]]: ...

    def crossings(self, polynomial: fmpz_mpoly) -> Boxes:
        """The boxes in which it is proved to have a zero."""


class OneBox:
    """One box for all values, in which nothing is proved."""

    def sign_boxes(self, polynomials: Sequence[fmpz_mpoly]) -> list[tuple[Boxes, Boxes]]:
        return [(1, 1)] * len(polynomials)

    def crossings(self, polynomial: fmpz_mpoly) -> Boxes:
        return 0


@dataclass(frozen=True)
class BoxedSigns:
    """What the grid proves of conditions on the letters."""

    grid: BoxCover
    letters: tuple[Variable, ...]
    _known: dict[Formula, SignBoxes] = field(default_factory=dict)

    def possible(self, conditions: Sequence[Condition], boxes: Boxes) -> Boxes:
        """The boxes among these in which the conditions may all hold."""
        return reduce(and_, (self._sign_boxes(f).allowing(signs) for f, signs in conditions), boxes)

    def certain(self, conditions: Sequence[Condition], boxes: Boxes) -> Boxes:
        """The boxes among these that are proved to have a point at which the conditions all hold."""
        equations = [f for f, signs in conditions if signs is Signs.EQ]
        for polynomial, signs in conditions:
            if signs is not Signs.EQ:
                boxes &= ~self._sign_boxes(polynomial).allowing(signs.complement)
        if not equations or not boxes:
            return boxes
        return boxes & self.grid.crossings(equations[0].top_in(self.letters)) if len(equations) == 1 else 0

    def _sign_boxes(self, polynomial: Formula) -> SignBoxes:
        if polynomial not in self._known:
            self._known[polynomial] = SignBoxes(*self.grid.sign_boxes([polynomial.top_in(self.letters)])[0])
        return self._known[polynomial]
