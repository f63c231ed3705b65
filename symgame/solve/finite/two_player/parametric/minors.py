"""The vertices that a best-reply polytope has for some value of the parameters, from minors that they share.

Take k strategies and k replies that earn the same. By Cramer's rule the weights of the strategies, and
the regrets of the other replies, are minors of the payoffs bordered by ones, up to a common factor.
So these are computed once, and a vertex is a list of minors that must all have the same sign.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from math import comb
from operator import or_
from typing import TypeAlias

from flint import fmpz_mpoly

from symgame.algebra import ZERO, Formula, Region, Signs, Variable, intersection, reduced, total, where
from symgame.algebra.box_signs import BoxCover, BoxedSigns, Boxes, OneBox, SignBoxes
from symgame.algebra.roots import vanishes
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.two_player.bimatrix import Bimatrix, Mix, Subtable
from symgame.solve.finite.two_player.bitsets import bits, members, subsets
from symgame.solve.work import Work

FEWEST_BASES_FOR_GRID = {1: 300, 2: 21, 3: 21}  # by the number of letters; fewer are settled before NumPy has loaded

Key: TypeAlias = tuple[int, int]  # a minor's strategies, and its replies, of which it has one more


@dataclass(frozen=True, eq=False)
class Minors:
    shape: tuple[int, int]  # the numbers of strategies and of replies
    variables: tuple[Variable, ...]
    polynomials: dict[Key, fmpz_mpoly]
    sign_boxes: dict[Key, SignBoxes]
    signs: BoxedSigns
    _formulas: dict[Key, Formula] = field(default_factory=dict)

    def formula(self, key: Key) -> Formula:
        if key not in self._formulas:
            formula = reduced(Formula.from_flint(self.variables, self.polynomials[key]))
            self._formulas[key] = ZERO if vanishes(formula) else formula
        return self._formulas[key]

    @cached_property
    def vertices(self) -> list["Vertex"]:
        return self.vertices_among((1 << self.shape[0]) - 1, (1 << self.shape[1]) - 1)

    def vertices_among(self, strategies: int, replies: int) -> list["Vertex"]:
        """Those of the table that has only these."""
        found: list[Vertex] = []
        for size in range(1, min(strategies.bit_count(), replies.bit_count()) + 1):
            bases = list(subsets(replies, size))
            found += (
                vertex for played in subsets(strategies, size) for vertex in _vertices(self, played, bases, replies)
            )
        return found


@dataclass(frozen=True, eq=False)
class Vertex:
    """It exists where its weights are positive and no regret is negative, which is only in its boxes."""

    minors: Minors
    played: int
    basis: int  # the replies whose indifference fixes the mix
    terms: dict[int, tuple[Key, int]]  # for each played strategy i, and as ~j each other reply j, a signed minor
    boxes: Boxes

    @cached_property
    def weights(self) -> dict[int, Formula]:
        """In proportion to the probabilities."""
        return {i: self._signed(i) for i in self.terms if i >= 0}

    @cached_property
    def regrets(self) -> dict[int, Formula]:
        return {~j: self._signed(j) for j in self.terms if j < 0}

    @cached_property
    def mix(self) -> Mix:
        scale = total(self.weights.values())
        return {i: reduced(weight / scale) for i, weight in self.weights.items()}

    def zeros(self, term: int) -> Boxes:
        """The boxes in which a weight or a regret may be zero."""
        above, below = self.minors.sign_boxes[self.terms[term][0]]
        return above & below

    def answered_by(self, replies: int) -> Boxes:
        """The boxes in which all these may be best replies."""
        boxes, rest = self.boxes, replies & ~self.basis
        while rest and boxes:
            boxes &= self.zeros(-(rest & -rest).bit_length())
            rest &= rest - 1
        return boxes

    def beaten_by(self, reply: int) -> Boxes:
        """The boxes in which a reply outside the basis may earn more than those in it."""
        _, sign = self.terms[self.played.bit_length() - 1]
        passed = self.played.bit_count() - 1 + (self.basis & (1 << reply) - 1).bit_count()
        above, below = self.minors.sign_boxes[self.played, self.basis | 1 << reply]
        return below if sign * (-1) ** passed > 0 else above

    @cached_property
    def possible_replies(self) -> int:
        return self.basis | sum(1 << ~j for j in self.terms if j < 0 and self.zeros(j) & self.boxes)

    @cached_property
    def region(self) -> Region:
        weights = (where(weight, Signs.GT) for weight in self.weights.values())
        return intersection([*weights, *(where(regret, Signs.GE) for regret in self.regrets.values())])

    def _signed(self, term: int) -> Formula:
        key, sign = self.terms[term]
        return self.minors.formula(key) if sign > 0 else -self.minors.formula(key)


def basis_count(parts: Iterable[Subtable]) -> int:
    return sum(comb(rows.bit_count() + columns.bit_count(), rows.bit_count()) for rows, columns in parts)


def minors_of(game: Bimatrix, stage: Stage, work: Work, parts: Sequence[Subtable] = ()) -> tuple[Minors, Minors]:
    """Those of these parts of the table, or else of all of it."""
    parts = parts or [game.whole]
    count, letters = basis_count(parts), len(stage.letters)
    work.spend(count // 10, "computing the minors of the payoffs")
    tables: list[dict[Key, fmpz_mpoly]] = [{}, {}]
    for side, replies in enumerate(game.replies):
        entries = [[entry.top_in(stage.variables) for entry in row] for row in replies]
        for part in parts:
            _add_minors(tables[side], entries, members(part[side]), members(part[1 - side]))
    polynomials = [polynomial for table in tables for polynomial in table.values()]
    grid: BoxCover = OneBox()
    if letters == len(stage.variables) and count >= FEWEST_BASES_FOR_GRID.get(letters, count + 1):
        from symgame.algebra.float_grid import FloatGrid

        grid = FloatGrid(polynomials, stage.letters, stage.region)
    signs = BoxedSigns(grid, stage.variables)
    own = [[c for c in cell if {*c.polynomial.variables} <= {*stage.variables}] for cell in stage.region.cells]
    inside = reduce(or_, (signs.possible(conditions, -1) for conditions in own), 0)
    sign_boxes = (SignBoxes(above & inside, below & inside) for above, below in grid.sign_boxes(polynomials))
    first, second = (
        Minors(shape, stage.variables, table, dict(zip(table, sign_boxes)), signs)
        for table, shape in zip(tables, (game.shape, game.shape[::-1]))
    )
    return first, second


def _add_minors(
    minors: dict[Key, fmpz_mpoly], entries: list[list[fmpz_mpoly]], strategies: list[int], replies: list[int]
) -> None:
    """Each is expanded along its last strategy. The row of ones comes first."""
    zero, one = (entries[0][0].context().constant(n) for n in (0, 1))
    minors |= {(0, 1 << j): one for j in replies}
    for size in range(1, min(len(strategies), len(replies) - 1) + 1):
        downs = [(sum(1 << i for i in rows), rows[-1]) for rows in itertools.combinations(strategies, size)]
        for columns in itertools.combinations(replies, size + 1):
            across = sum(1 << j for j in columns)
            terms = [(j, across ^ 1 << j, (size + place) % 2) for place, j in enumerate(columns)]
            for down, last in downs:
                row, above, minor = entries[last], down ^ 1 << last, zero
                for j, rest, is_odd in terms:
                    term = row[j] * minors[above, rest]
                    minor = minor - term if is_odd else minor + term
                minors[down, across] = minor


def _vertices(minors: Minors, played: int, bases: Iterable[int], replies: int) -> Iterator[Vertex]:
    """Those that play these strategies, if only these replies were open to the other side."""
    sign_boxes, columns = minors.sign_boxes, [(bit.bit_length() - 1, bit) for bit in bits(replies)]
    strategies = [(bit.bit_length() - 1, played ^ bit, (-1) ** place) for place, bit in enumerate(bits(played))]
    for basis in bases:
        terms, positive, negative = {}, -1, -1
        for term, key, sign in _terms(strategies, played, basis, columns):
            above, below = sign_boxes[key] if sign > 0 else sign_boxes[key][::-1]
            terms[term], positive, negative = (key, sign), positive & above, negative & below
            if not positive and not negative:
                break
        else:
            if any(minors.polynomials[terms[i][0]].is_zero() for i, _, _ in strategies):
                continue
            if positive:
                yield Vertex(minors, played, basis, terms, positive)
            if negative:
                negated = {term: (key, -sign) for term, (key, sign) in terms.items()}
                yield Vertex(minors, played, basis, negated, negative)


def _terms(
    strategies: Sequence[tuple[int, int, int]], played: int, basis: int, columns: Sequence[tuple[int, int]]
) -> Iterator[tuple[int, Key, int]]:
    for i, others, sign in strategies:
        yield i, (others, basis), sign
    sign = 1
    for j, bit in columns:
        if basis & bit:
            sign = -sign
        else:
            yield ~j, (played, basis | bit), sign
