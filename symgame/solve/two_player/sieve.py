"""Where many polynomials may have each sign, on a grid of boxes, in floats under a proved error bound.

A letter is written as a/b, with max(|a|, b) = 1, so that an unbounded range is a box too. On each box
one of a and b is constant and the other moves by h, so a monomial of degree n is within n(n - 1)h²/8
of its interpolation between the corners, and lies in [-1, 1]. Hence a polynomial stays between its
values at the corners, give or take that much, and ROUNDING, times the sum of its coefficients' sizes.
"""

import itertools
from collections.abc import Iterator, Sequence
from functools import reduce
from math import prod
from typing import Any

import numpy as np
from flint import fmpz_mpoly

from symgame.algebra import Region, Variable
from symgame.algebra.box import Range, box_of

CUTS = {1: 1024, 2: 128, 3: 20}  # along each letter, by the number of letters
ROUNDING = 2.0**-30  # one rounding costs at most 2^-53, so this allows for millions in each value
BATCH = 1 << 19  # values computed at once
FAR = 2**60  # a bound beyond this is not used


def sieved(polynomials: Sequence[fmpz_mpoly], letters: Sequence[Variable], region: Region) -> list[tuple[int, int]]:
    """For each polynomial, the boxes in which it may be at least zero, and those in which it may be at most zero."""
    box = (box_of(region.cells[0]) if len(region.cells) == 1 else None) or {}
    shifts = [_scale(polynomials, place) for place in range(len(letters))]
    grids = [_cuts(box.get(v, (None, None)), shift, CUTS[len(letters)]) for v, shift in zip(letters, shifts)]
    shape, steps = [len(grid) for grid in grids], [np.diff(grid).max() for grid in grids]
    by_degrees: dict[tuple[int, ...], list[int]] = {}
    for place, polynomial in enumerate(polynomials):
        by_degrees.setdefault(polynomial.degrees(), []).append(place)
    spreads, size = [(0, 0)] * len(polynomials), BATCH // prod(shape)
    for found, places in by_degrees.items():
        degrees = [max(0, int(degree)) for degree in found]
        monomials = reduce(np.kron, map(_powers, grids, degrees))
        margin = sum(n * (n - 1) * step**2 / 8 for n, step in zip(degrees, steps)) + ROUNDING
        for start in range(0, len(places), size):
            batch = places[start : start + size]
            coefficients = _coefficients([polynomials[place] for place in batch], degrees, shifts)
            values = (coefficients @ monomials).reshape(-1, *shape)
            for place, above, below in zip(batch, _boxes(values >= -margin), _boxes(values <= margin)):
                spreads[place] = above, below
    return spreads


def _scale(polynomials: Sequence[fmpz_mpoly], place: int) -> int:
    """The power of two, at least 1, around which a letter's thresholds lie, judged from some of the polynomials."""
    ratios = []
    for polynomial in polynomials[:: 1 + len(polynomials) // 16]:
        sizes = {powers[place]: coefficient.bit_length() for powers, coefficient in polynomial.terms()}
        if len(sizes) > 1:
            ratios.append((sizes[min(sizes)] - sizes[max(sizes)]) / int(max(sizes) - min(sizes)))
    return max(0, round(sorted(ratios)[len(ratios) // 2])) if ratios else 0


def _cuts(bounds: Range, shift: int, count: int) -> Any:
    """Rising points t that span the range of p, the letter over 2^shift: t is p in [-1, 1], and ±2 - 1/p beyond."""
    ends = [-2.0, 2.0]
    for side, bound in enumerate(bounds):
        if bound and (number := bound.value.number) is not None and abs(number) < FAR:
            p = int(number.p) / (int(number.q) << shift)
            t = p if abs(p) <= 1 else (2 if p > 0 else -2) - 1 / p
            ends[side] = min(2, max(-2, t + (2 * side - 1) * ROUNDING))
    corners = [t for t in (-1.0, 1.0) if ends[0] < t < ends[1]]
    return np.sort(np.append(np.linspace(ends[0], ends[1], count), corners))


def _powers(cuts: Any, degree: int) -> Any:
    a, b = np.clip(cuts, -1, 1), np.minimum(1, 2 - np.abs(cuts))
    return np.vander(a, degree + 1, increasing=True).T * np.vander(b, degree + 1).T


def _coefficients(polynomials: Sequence[fmpz_mpoly], degrees: Sequence[int], shifts: Sequence[int]) -> Any:
    """A row for each polynomial in the scaled letters, divided by the sum of its coefficients' sizes."""
    monomials = list(itertools.product(*(range(degree + 1) for degree in degrees)))
    scales = [sum(n * shift for n, shift in zip(powers, shifts)) for powers in monomials]
    rows = []
    for polynomial in polynomials:
        row = [int(polynomial[powers]) << scale for powers, scale in zip(monomials, scales)]
        length = sum(map(abs, row)) or 1
        rows.append([coefficient / length for coefficient in row])
    return np.array(rows)


def _boxes(corners: Any) -> Iterator[int]:
    """For each polynomial, a bit for each box that has one of the marked corners."""
    for axis in range(1, corners.ndim):
        before = (slice(None),) * axis
        corners = corners[*before, :-1] | corners[*before, 1:]
    packed = np.packbits(corners.reshape(len(corners), -1), axis=1, bitorder="little")
    data, length = packed.tobytes(), packed.shape[1]
    return (int.from_bytes(data[start : start + length], "little") for start in range(0, len(data), length))
