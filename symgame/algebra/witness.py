"""A point of a cell among a fixed set of sample points, which is far cheaper than a search when there is one.

A monomial's values at all the points are packed into one long integer. So a polynomial is evaluated
everywhere at once, exactly, by a few additions, and its signs are kept as masks with a bit for each point.
"""

import itertools
import random
import struct
from collections.abc import Iterable
from functools import lru_cache
from math import lcm, prod
from operator import mul
from typing import NamedTuple, TypeAlias

from flint import fmpq

from symgame.algebra.box import Box, Range
from symgame.algebra.formula import Formula, Variables, variables_of
from symgame.algebra.region import Cell, Signs
from symgame.algebra.roots import Point
from symgame.algebra.variables import Kind

POINTS = 1600
NEAR_POINTS = 700  # a grid of the simplest values; the others are scattered over many scales
FIELD = struct.Struct("<" + "q8x" * POINTS)  # 64 bits for a monomial's value, and as many again to add them up
ONES = int.from_bytes(FIELD.pack(*[1] * POINTS), "little")
TOP_BIT = bytes.maketrans(bytes(range(256)), b"0" * 128 + b"1" * 128)

WHOLE_STEPS = [*range(20), *(round(20 * 1.2**n) for n in range(20))]
SHARES = list(dict.fromkeys(fmpq(n, d) for d in (2, 3, 4, 6, 12, 24, 48) for n in range(1, d)))[:38]
REAL_STEPS = [fmpq(1), *(step for pair in zip(SHARES, WHOLE_STEPS[2::2]) for step in map(fmpq, pair)), fmpq(3, 2)]


class _Scale(NamedTuple):
    """The values that a variable takes, the simplest first."""

    numerators: tuple[int, ...]
    denominator: int


_Scales: TypeAlias = tuple[_Scale, ...]


def sampled_witness(cell: Cell, box: Box) -> Point | None:
    """For a cell with no algebraic number. None only means that no sample point lies in it."""
    variables = variables_of(condition.polynomial for condition in cell)
    scales = tuple(_scale(box.get(variable, (None, None)), variable.kind) for variable in variables)
    found = -1
    for polynomial, signs in cell:
        found &= sum(mask for sign, mask in _signs(polynomial, variables, scales) if sign & signs)
        if not found:
            return None
    point = (found & -found).bit_length() - 1
    return {
        variable: Formula(_column(scale, place, len(scales))[point], scale.denominator)
        for place, (variable, scale) in enumerate(zip(variables, scales))
    }


@lru_cache(maxsize=256)
def _scale(bounds: Range, kind: Kind) -> _Scale:
    low, high = (bound.value.number if bound else None for bound in bounds)
    steps = list(map(fmpq, WHOLE_STEPS)) if kind is Kind.WHOLE else REAL_STEPS
    if low is not None and high is not None:
        inside = (
            [step for step in steps if step <= high - low]
            if kind is Kind.WHOLE
            else [(high - low) * share for share in (*SHARES[:3], fmpq(0), fmpq(1), *SHARES[3:])]
        )
        values = [low + step for step in inside]
    elif low is not None:
        values = [low + step for step in steps]
    elif high is not None:
        values = [high - step for step in steps]
    else:
        values = list(dict.fromkeys(side * step for step in [fmpq(0), *steps] for side in (1, -1)))
    denominator = lcm(*(int(value.q) for value in values))
    return _Scale(tuple(int(value * denominator) for value in values), denominator)


@lru_cache(maxsize=16)
def _places(count: int) -> list[tuple[int, ...]]:
    """For each of so many variables, the place on its scale at every point."""
    near = sorted(itertools.product(range(int(NEAR_POINTS ** (1 / count))), repeat=count), key=sum)
    rng, places = random.Random(count), range(2 * len(WHOLE_STEPS))
    return [(*own, *rng.choices(places, k=POINTS - len(near))) for own in zip(*near)]


@lru_cache(maxsize=256)
def _column(scale: _Scale, place: int, count: int) -> list[int]:
    values = list(itertools.islice(itertools.cycle(scale.numerators), NEAR_POINTS))
    return list(map(values.__getitem__, _places(count)[place]))


@lru_cache(maxsize=1 << 10)
def _packed(scales: _Scales, powers: tuple[int, ...]) -> int:
    """The sum over the points of the monomial's numerator, each shifted to its own field."""
    values: Iterable[int] = itertools.repeat(1, POINTS)
    for place, (scale, power) in enumerate(zip(scales, powers)):
        for _ in range(power):
            values = map(mul, values, _column(scale, place, len(scales)))
    unsigned = int.from_bytes(FIELD.pack(*values), "little")
    return unsigned - ((unsigned >> 63 & ONES) << 64)


@lru_cache(maxsize=1 << 12)
def _signs(polynomial: Formula, variables: Variables, scales: _Scales) -> list[tuple[Signs, int]]:
    """The points at which the polynomial has each sign; none at all if its values might not fit their fields."""
    degrees, largest = list(map(polynomial.degree, variables)), [max(map(abs, s.numerators)) for s in scales]
    values, bound = ONES << 127, 0
    for powers, coefficient in polynomial.terms(variables):
        coefficient *= prod(scale.denominator ** (d - n) for scale, d, n in zip(scales, degrees, powers))
        size = prod(map(pow, largest, powers))
        bound += abs(coefficient) * size
        if size >> 63 or bound >> 126:
            return []
        values += coefficient * _packed(scales, powers)
    at_least, above = (
        int(part.to_bytes(FIELD.size, "big")[::16].translate(TOP_BIT), 2) for part in (values, values - ONES)
    )
    return [(Signs.GT, above), (Signs.EQ, at_least ^ above), (Signs.LT, at_least ^ (1 << POINTS) - 1)]
