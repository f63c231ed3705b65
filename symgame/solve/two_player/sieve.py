"""Where many polynomials may have each sign, on a grid of boxes, by interval arithmetic in floats.

A letter p is written as a/b, with max(|a|, b) = 1, so that unbounded ranges are boxes too and every
monomial lies in [-1, 1]. On a box, each monomial lies between its values at the corners. So a
polynomial differs from `coefficients @ middles` by at most `|coefficients| @ radii`. Every float that
enters is within a few roundings of its true value, and SLACK, added to each radius, outweighs them all.
"""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

import numpy as np
from flint import fmpz_mpoly

from symgame.algebra import Region, Variable, approximate
from symgame.algebra.box import Range, box_of

CUTS = {1: 256, 2: 48, 3: 12}  # along each letter, by the number of letters
SLACK = 2.0**-30  # a rounding costs 2^-53 of the coefficients' sum, so this allows for millions of them
BATCH = 512
FAR = 2.0**60  # a bound beyond this is not used


def sieved(polynomials: Sequence[fmpz_mpoly], letters: Sequence[Variable], region: Region) -> list[tuple[int, int]]:
    """For each polynomial, the boxes in which it may be at least zero, and those in which it may be at most zero."""
    box = (box_of(region.cells[0]) if len(region.cells) == 1 else None) or {}
    shifts = [_scale(polynomials, place) for place in range(len(letters))]
    grids = [_cuts(box.get(v, (None, None)), shift, CUTS[len(letters)]) for v, shift in zip(letters, shifts)]
    by_degrees: dict[tuple[int, ...], list[int]] = {}
    for place, polynomial in enumerate(polynomials):
        by_degrees.setdefault(polynomial.degrees(), []).append(place)
    spreads = [(0, 0)] * len(polynomials)
    for found, places in by_degrees.items():
        degrees = [max(0, int(degree)) for degree in found]
        middles, radii = _monomials(grids, degrees)
        for start in range(0, len(places), BATCH):
            batch = places[start : start + BATCH]
            coefficients = _coefficients([polynomials[place] for place in batch], degrees, shifts)
            values, errors = coefficients @ middles, np.abs(coefficients) @ radii
            for place, above, below in zip(batch, _masks(values >= -errors), _masks(values <= errors)):
                spreads[place] = above, below
    return spreads


def _scale(polynomials: Sequence[fmpz_mpoly], place: int) -> int:
    """The power of two, at least 1, around which a letter's thresholds lie, judged from some of the polynomials."""
    ratios = []
    for polynomial in polynomials[:: 1 + len(polynomials) // 32]:
        sizes = {powers[place]: coefficient.bit_length() for powers, coefficient in polynomial.terms()}
        if len(sizes) > 1:
            ratios.append((sizes[min(sizes)] - sizes[max(sizes)]) / int(max(sizes) - min(sizes)))
    return min(60, max(0, round(median(ratios or [0]))))


def _cuts(bounds: Range, shift: int, count: int) -> Any:
    """Rising points that span the range of the letter over 2^shift: a row for a, and a row for b."""
    ends = [-2.0, 2.0]  # t runs over [-2, 2]: it is p inside [-1, 1], and 2 - 1/p beyond
    for side, bound in enumerate(bounds):
        if bound and bound.value.number is not None and abs(bound.value.number) < int(FAR):
            p = approximate(bound.value) / 2**shift
            t = p if abs(p) <= 1 else np.sign(p) * 2 - 1 / p
            ends[side] = float(np.clip(t + (2 * side - 1) * SLACK, -2, 2))
    corners = [t for t in (-1.0, 0.0, 1.0) if ends[0] < t < ends[1]]
    cuts = np.array(sorted({*np.linspace(*ends, count + 1).tolist(), *corners}))
    return np.array([np.clip(cuts, -1, 1), np.minimum(1, 2 - np.abs(cuts))])


def _monomials(grids: Sequence[Any], degrees: Sequence[int]) -> tuple[Any, Any]:
    """The middle and the radius of each monomial (a row) on each box (a column)."""
    corners = [np.ones((1, 1))]
    for (a, b), degree in zip(grids, degrees):
        powers = np.array([a**n * b ** (degree - n) for n in range(degree + 1)])
        corners = [np.kron(corner, end) for corner in corners for end in (powers[:, :-1], powers[:, 1:])]
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    return (low + high) / 2, (high - low) / 2 + SLACK


def _coefficients(polynomials: Sequence[fmpz_mpoly], degrees: Sequence[int], shifts: Sequence[int]) -> Any:
    """A row for each polynomial in the scaled letters, divided by its largest coefficient."""
    monomials = list(np.ndindex(*(degree + 1 for degree in degrees)))
    scales = [sum(n * shift for n, shift in zip(powers, shifts)) for powers in monomials]
    rows = []
    for polynomial in polynomials:
        row = [int(polynomial[powers]) << scale for powers, scale in zip(monomials, scales)]
        largest = max(map(abs, row)) or 1
        rows.append([coefficient / largest for coefficient in row])
    return np.array(rows)


def _masks(flags: Any) -> Iterator[int]:
    packed = np.packbits(flags, axis=1, bitorder="little")
    data, length = packed.tobytes(), packed.shape[1]
    return (int.from_bytes(data[start : start + length], "little") for start in range(0, len(data), length))
