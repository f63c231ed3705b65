"""The vertices that a best-reply polytope has for some value of the letters, from minors that they share.

Take k strategies and k replies that earn the same. By Cramer's rule the weights of the strategies, and
the regrets of the other replies, are minors of the payoffs bordered by ones, up to a common factor.
So these are computed once, and a vertex is a list of minors that must all have the same sign.
"""

import itertools
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import comb
from typing import NamedTuple, TypeAlias

from flint import fmpz_mpoly

from symgame.algebra import ZERO, Formula, Region, Signs, Variable, reduced, total
from symgame.algebra.box import box_of, signs_in_box
from symgame.algebra.formula import ring
from symgame.algebra.roots import vanishes
from symgame.solve.stage import Stage
from symgame.solve.two_player.bimatrix import Bimatrix, Mix
from symgame.solve.two_player.labels import bits, holders_of, holding, members
from symgame.solve.work import Work

FEWEST_VERTICES_TO_SIEVE = 36  # fewer are settled exactly before NumPy has loaded
MOST_LETTERS_TO_SIEVE = 3

Key: TypeAlias = tuple[int, int]  # a minor's strategies, and its replies, of which it has one more
Boxes: TypeAlias = int  # a bit for each box of a grid over the letters' values


class Spread(NamedTuple):
    """The boxes in which a polynomial may be at least zero, and those in which it may be at most zero."""

    above: Boxes
    below: Boxes


@dataclass(frozen=True, eq=False)
class Minors:
    variables: tuple[Variable, ...]
    polynomials: dict[Key, fmpz_mpoly]
    spreads: dict[Key, Spread]
    _formulas: dict[Key, Formula] = field(default_factory=dict)

    def formula(self, key: Key) -> Formula:
        if key not in self._formulas:
            formula = reduced(Formula.from_flint(self.variables, self.polynomials[key]))
            self._formulas[key] = ZERO if vanishes(formula) else formula
        return self._formulas[key]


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
        above, below = self.minors.spreads[self.terms[term][0]]
        return above & below

    def answered_by(self, replies: int) -> Boxes:
        """The boxes in which all these may be best replies."""
        boxes, rest = self.boxes, replies & ~self.basis
        while rest and boxes:
            boxes &= self.zeros(-(rest & -rest).bit_length())
            rest &= rest - 1
        return boxes

    @cached_property
    def possible_replies(self) -> int:
        return self.basis | sum(1 << ~j for j in self.terms if j < 0 and self.zeros(j) & self.boxes)

    def _signed(self, term: int) -> Formula:
        key, sign = self.terms[term]
        return self.minors.formula(key) if sign > 0 else -self.minors.formula(key)


class Candidate(NamedTuple):
    """Two vertices that may be an equilibrium in these boxes."""

    vertices: tuple[Vertex, Vertex]
    boxes: Boxes

    def ties(self) -> Iterator[Formula]:
        """The regrets that must be zero, and are not so for every value."""
        for own, other in (self.vertices, self.vertices[::-1]):
            yield from filter(None, (own.regrets[j] for j in members(other.played & ~own.basis)))


def vertices_of(game: Bimatrix, stage: Stage, work: Work) -> tuple[list[Vertex], list[Vertex]]:
    count = comb(sum(game.shape), game.shape[0])
    work.spend(count // 10, "computing the minors of the payoffs")
    tables = [_bordered_minors(replies, stage.variables) for replies in game.replies]
    polynomials = [polynomial for table in tables for polynomial in table.values()]
    if count >= FEWEST_VERTICES_TO_SIEVE and 0 < len(stage.letters) == len(stage.variables) <= MOST_LETTERS_TO_SIEVE:
        from symgame.solve.two_player.sieve import sieved

        spreads = itertools.starmap(Spread, sieved(polynomials, stage.letters, stage.region))
    else:
        spreads = _in_one_box(polynomials, stage.variables, stage.region)  # type: ignore[assignment]
    first, second = (
        list(_vertices(Minors(stage.variables, table, dict(zip(table, spreads))), *shape))
        for table, shape in zip(tables, (game.shape, game.shape[::-1]))
    )
    return first, second


def _bordered_minors(replies: Sequence[Sequence[Formula]], variables: tuple[Variable, ...]) -> dict[Key, fmpz_mpoly]:
    """Each is expanded along its last strategy. The row of ones comes first."""
    context, height, width = ring(len(variables)), len(replies), len(replies[0])
    entries = [[entry.top_in(variables) for entry in row] for row in replies]
    minors = {(0, 1 << j): context.constant(1) for j in range(width)}
    for size in range(1, min(height, width - 1) + 1):
        for columns in itertools.combinations(range(width), size + 1):
            across = sum(1 << j for j in columns)
            terms = [(j, across ^ 1 << j, (size + place) % 2) for place, j in enumerate(columns)]
            for down in _subsets(height, size):
                last = down.bit_length() - 1
                row, above, minor = entries[last], down ^ 1 << last, context.constant(0)
                for j, rest, is_odd in terms:
                    term = row[j] * minors[above, rest]
                    minor = minor - term if is_odd else minor + term
                minors[down, across] = minor
    return minors


def _subsets(count: int, size: int) -> Iterator[int]:
    return map(sum, itertools.combinations([1 << i for i in range(count)], size))


def _in_one_box(polynomials: Sequence[fmpz_mpoly], variables: tuple[Variable, ...], region: Region) -> Iterator[Spread]:
    box = (box_of(region.cells[0]) if len(region.cells) == 1 else None) or {}
    for polynomial in polynomials:
        signs = signs_in_box(reduced(Formula.from_flint(variables, polynomial)), box)
        yield Spread(int(signs is not Signs.LT), int(signs is not Signs.GT))


def _vertices(minors: Minors, height: int, width: int) -> Iterator[Vertex]:
    spreads = minors.spreads
    for size in range(1, min(height, width) + 1):
        for played in _subsets(height, size):
            strategies = [(bit.bit_length() - 1, played ^ bit, (-1) ** place) for place, bit in enumerate(bits(played))]
            for basis in _subsets(width, size):
                terms, positive, negative = {}, -1, -1
                for term, key, sign in _terms(strategies, played, basis, width):
                    above, below = spreads[key] if sign > 0 else spreads[key][::-1]
                    terms[term], positive, negative = (key, sign), positive & above, negative & below
                    if not positive and not negative:
                        break
                else:
                    if any(minors.polynomials[terms[i][0]].is_zero() for i, _, _ in strategies):
                        continue
                    if positive:
                        yield Vertex(minors, played, basis, terms, positive)
                    if negative:
                        flipped = {term: (key, -sign) for term, (key, sign) in terms.items()}
                        yield Vertex(minors, played, basis, flipped, negative)


def _terms(
    strategies: Sequence[tuple[int, int, int]], played: int, basis: int, width: int
) -> Iterator[tuple[int, Key, int]]:
    for i, others, sign in strategies:
        yield i, (others, basis), sign
    sign = 1
    for j in range(width):
        if basis >> j & 1:
            sign = -sign
        else:
            yield ~j, (played, basis | 1 << j), sign


class _Overlaps:
    """For many sets of boxes, which of them reach between another's first box and its last."""

    def __init__(self, sets: Sequence[Boxes]) -> None:
        self.firsts, self.begun = self._index([(boxes & -boxes).bit_length() for boxes in sets])
        self.lasts, self.unfinished = self._index([-boxes.bit_length() for boxes in sets])

    @staticmethod
    def _index(ends: Sequence[int]) -> tuple[list[int], list[int]]:
        order = sorted(range(len(ends)), key=ends.__getitem__)
        return sorted(ends), list(itertools.accumulate((1 << place for place in order), initial=0))

    def near(self, boxes: Boxes) -> int:
        first, last = (boxes & -boxes).bit_length(), boxes.bit_length()
        return self.begun[bisect(self.firsts, last)] & self.unfinished[bisect(self.lasts, -first)]


def candidates(firsts: Sequence[Vertex], seconds: Sequence[Vertex], work: Work) -> Iterator[Candidate]:
    """They include every extreme equilibrium, at every value, with the strategies that it really plays."""
    replied = holders_of([y.possible_replies for y in seconds])
    playing = holders_of([y.played for y in seconds])
    overlapping = _Overlaps([y.boxes for y in seconds])
    for x in firsts:
        partners = holding(replied, x.played, overlapping.near(x.boxes))
        for bit, holders in playing.items():
            if not bit & x.possible_replies:
                partners &= ~holders
        work.spend(partners.bit_count() // 100, "pairing the vertices")
        for y in map(seconds.__getitem__, members(partners)):
            if x.boxes & y.boxes and (boxes := x.answered_by(y.played) & y.answered_by(x.played)):
                yield Candidate((x, y), boxes)
