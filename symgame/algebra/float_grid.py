"""Where many polynomials may have each sign, on a grid of boxes, in floats under a proved error bound.

The letters are written as a/b with max(|a|, b) = 1, so that unbounded ranges are boxes too, on the faces
of a cube. Along each side of a box one coordinate moves by h, so a monomial of degree n, which lies in
[-1, 1], is within n(n - 1)h²/8 of its interpolation. Hence a polynomial stays between its values at
the corners, give or take that for each side, and ROUNDING, times the sum of its coefficients' sizes.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from flint import fmpz_mpoly

from symgame.algebra.box import box_around
from symgame.algebra.region import Region
from symgame.algebra.variables import Variable

BOXES = {1: 1500, 2: 25_000, 3: 25_000}  # by the number of letters
ROUNDING = 2.0**-30  # one rounding costs at most 2^-53, so this allows for millions in each value
BATCH = 1 << 18  # values computed at once


class FloatGrid:
    """A grid that spans the region, laid out to suit polynomials like these."""

    def __init__(self, polynomials: Sequence[fmpz_mpoly], letters: Sequence[Variable], region: Region) -> None:
        box = box_around(region)
        ranges = [[bound.value.key[1:] for bound in box.get(letter, ()) if bound] for letter in letters]
        if all(len(ends) == 2 for ends in ranges):
            self.shifts = [max(max(0, abs(p) - 1) // q for p, q in ends).bit_length() for ends in ranges]
            faces = [_around([[p / (q << n) for p, q in ends] for ends, n in zip(ranges, self.shifts)])]
        else:
            self.shifts = [_scale(polynomials, place) for place in range(len(letters))]
            faces = _everywhere(len(letters))
        self.corners = np.stack(faces, axis=1)  # by coordinate, with b last, then by face and along each side
        sides = range(2, self.corners.ndim)
        self.squares = sum(np.abs(np.diff(self.corners, axis=side)).max() ** 2 for side in sides)
        self._monomials: dict[int, Any] = {}

    def sign_boxes(self, polynomials: Sequence[fmpz_mpoly]) -> list[tuple[int, int]]:
        """For each, the boxes in which it may be at least zero, and those in which it may be at most zero."""
        by_degree: dict[int, list[int]] = {}
        for place, polynomial in enumerate(polynomials):
            by_degree.setdefault(max(0, int(polynomial.total_degree())), []).append(place)
        sign_boxes, size = [(0, 0)] * len(polynomials), BATCH // self.corners[0].size
        for degree, places in by_degree.items():
            margin = degree * (degree - 1) * self.squares / 8 + ROUNDING
            for batch in (places[start : start + size] for start in range(0, len(places), size)):
                values = self._at_corners([polynomials[place] for place in batch], degree)
                for place, above, below in zip(batch, _boxes(values >= -margin), _boxes(values <= margin)):
                    sign_boxes[place] = above, below
        return sign_boxes

    def crossings(self, polynomial: fmpz_mpoly) -> int:
        """The boxes in which it is proved to have both signs, and so a zero."""
        values = self._at_corners([polynomial], int(polynomial.total_degree()))
        return next(_boxes(values > ROUNDING)) & next(_boxes(values < -ROUNDING))

    def _at_corners(self, polynomials: Sequence[fmpz_mpoly], degree: int) -> Any:
        exponents = [ns for ns in itertools.product(range(degree + 1), repeat=len(self.shifts)) if sum(ns) <= degree]
        if degree not in self._monomials:
            powers = [np.vander(coordinate.ravel(), degree + 1, increasing=True).T for coordinate in self.corners]
            factors = ([own[n] for own, n in zip(powers, (*ns, degree - sum(ns)))] for ns in exponents)
            self._monomials[degree] = np.array([np.prod(own, axis=0) for own in factors])
        scales = [sum(n * shift for n, shift in zip(ns, self.shifts)) for ns in exponents]
        rows = []
        for polynomial in polynomials:
            row = [int(polynomial[ns]) << scale for ns, scale in zip(exponents, scales)]
            length = sum(map(abs, row)) or 1
            rows.append([coefficient / length for coefficient in row])
        # Row by row, since for one large product BLAS starts threads that cost more than they save.
        return (np.array(rows)[:, None] @ self._monomials[degree]).reshape(-1, *self.corners.shape[1:])


def _scale(polynomials: Sequence[fmpz_mpoly], place: int) -> int:
    """The power of two, at least 1, around which a letter's thresholds lie, judged from some of the polynomials."""
    ratios = []
    for polynomial in polynomials[:: 1 + len(polynomials) // 16]:
        sizes = {powers[place]: coefficient.bit_length() for powers, coefficient in polynomial.terms()}
        if len(sizes) > 1:
            ratios.append((sizes[min(sizes)] - sizes[max(sizes)]) / int(max(sizes) - min(sizes)))
    return max(0, round(sorted(ratios)[len(ratios) // 2])) if ratios else 0


def _around(ranges: Sequence[Sequence[float]]) -> Any:
    """The corners on a box inside [-1, 1], a little wider than it, for its bounds were rounded."""
    count = round(BOXES[len(ranges)] ** (1 / len(ranges)))
    sides = [np.linspace(max(-1, low - ROUNDING), min(1, high + ROUNDING), count) for low, high in ranges]
    return [*(grid := np.meshgrid(*sides, indexing="ij")), np.ones_like(grid[0])]


def _everywhere(letters: int) -> list[Any]:
    """The corners on the face where b = 1, and on each face where a letter's a is -1 or 1."""
    count = round((BOXES[letters] / (2 * letters + 1)) ** (1 / letters))
    grid = np.meshgrid(*[np.linspace(-1, 1, count)] * letters, indexing="ij")
    ones = np.ones_like(grid[0])
    below, above = (
        [[*grid[:i], side * ones, *grid[i + 1 :], (1 - side * grid[i]) / 2] for i in range(letters)] for side in (-1, 1)
    )
    return [*below, [*grid, ones], *above]


def _boxes(corners: Any) -> Iterator[int]:
    """For each polynomial, a bit for each box that has one of the marked corners."""
    for axis in range(2, corners.ndim):
        before = (slice(None),) * axis
        corners = corners[*before, :-1] | corners[*before, 1:]
    packed = np.packbits(corners.reshape(len(corners), -1), axis=1, bitorder="little")
    data, length = packed.tobytes(), packed.shape[1]
    return (int.from_bytes(data[start : start + length], "little") for start in range(0, len(data), length))
