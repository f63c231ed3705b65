"""A point of a cell among a fixed set of sample points, which is far cheaper than a search when there is one.

A monomial's values at all the points are packed into one long integer. So a polynomial is evaluated
everywhere at once, exactly, by a few additions, and its signs are kept as masks with a bit for each point.
"""

import itertools
import random
from dataclasses import dataclass
from functools import lru_cache
from math import lcm, prod

from flint import fmpq

from symgame.algebra.box import Box, Range
from symgame.algebra.formula import Formula, Variables, variables_of
from symgame.algebra.region import Cell, Signs
from symgame.algebra.roots import Point
from symgame.algebra.variables import Kind, Variable

NEAR_POINTS = 700  # a grid of the simplest values
FAR_POINTS = 900  # scattered over many scales
FIELD = 16  # bytes for each value


@dataclass(frozen=True, eq=False)
class _Samples:
    variables: Variables
    numerators: list[tuple[int, ...]]  # the simplest point first
    denominator: int
    largest: int


def sampled_witness(cell: Cell, box: Box) -> Point | None:
    """For a cell with no algebraic number. None only means that no sample point lies in it."""
    variables = variables_of(condition.polynomial for condition in cell)
    samples = _samples(variables, tuple(box.get(variable, (None, None)) for variable in variables))
    found = -1
    for polynomial, signs in cell:
        found &= sum(mask for sign, mask in _signs(polynomial, samples) if sign & signs)
        if not found:
            return None
    values = samples.numerators[(found & -found).bit_length() - 1]
    return {variable: Formula(value, samples.denominator) for variable, value in zip(variables, values)}


@lru_cache(maxsize=256)
def _samples(variables: Variables, ranges: tuple[Range, ...]) -> _Samples:
    scales = [_values(variable, bounds) for variable, bounds in zip(variables, ranges)]
    denominator = lcm(*(int(value.q) for values in scales for value in values))
    whole = [[int(value * denominator) for value in values] for values in scales]
    near, far = _places(len(variables))
    numerators = [tuple(values[i % len(values)] for values, i in zip(whole, place)) for place in near + far]
    return _Samples(variables, numerators, denominator, max(denominator, *(abs(v) for values in whole for v in values)))


@lru_cache(maxsize=16)
def _places(count: int) -> tuple[list[tuple[int, ...]], list[tuple[int, ...]]]:
    near = itertools.product(range(int(NEAR_POINTS ** (1 / count))), repeat=count)
    rng = random.Random(count)
    far = [tuple(rng.choices(range(len(_STEPS)), k=count)) for _ in range(FAR_POINTS)]
    return sorted(near, key=sum), far


_STEPS = [*range(20), *(round(20 * 1.2**n) for n in range(20))]
_SHARES = list(dict.fromkeys(fmpq(n, d) for d in (1, 2, 3, 4, 6, 12, 24, 48) for n in range(d + 1)))


def _values(variable: Variable, bounds: Range) -> list[fmpq]:
    """Values in the range, or at its ends, with the simplest first."""
    low, high = (bound.value.number if bound else None for bound in bounds)
    if variable.kind is Kind.WHOLE:
        steps = [fmpq(step) for step in _STEPS if low is None or high is None or step <= high - low]
    elif low is not None and high is not None:
        return [low + (high - low) * share for share in _SHARES[2:42]]
    else:
        steps = list(dict.fromkeys(step for share in _SHARES[1:] for step in (share, 1 / share)))[:40]
    if low is not None:
        return [low + step for step in steps]
    if high is not None:
        return [high - step for step in steps]
    return list(dict.fromkeys(side * step for step in [fmpq(0), *steps] for side in (1, -1)))


@lru_cache(maxsize=1 << 11)
def _packed(samples: _Samples, powers: tuple[int, ...]) -> int:
    """The sum over the points of the monomial's value, each shifted to its own field."""
    half = 1 << 8 * FIELD - 1
    fields = [(half + prod(map(pow, point, powers))).to_bytes(FIELD, "little") for point in samples.numerators]
    return int.from_bytes(b"".join(fields), "little") - _ones(len(fields)) * half


@lru_cache(maxsize=16)
def _ones(count: int) -> int:
    return int.from_bytes((1).to_bytes(FIELD, "little") * count, "little")


_TOP_BIT = bytes.maketrans(bytes(range(256)), b"0" * 128 + b"1" * 128)


@lru_cache(maxsize=1 << 14)
def _signs(polynomial: Formula, samples: _Samples) -> list[tuple[Signs, int]]:
    """The points at which the polynomial has each sign; none at all if its values might not fit their fields."""
    terms, degree, count = polynomial.terms(samples.variables), polynomial.degree(), len(samples.numerators)
    if (sum(abs(c) for _, c in terms) * samples.largest**degree).bit_length() >= 8 * FIELD - 1:
        return []
    values = _ones(count) << 8 * FIELD - 1
    for powers, coefficient in terms:
        values += coefficient * samples.denominator ** (degree - sum(powers)) * _packed(samples, powers)
    at_least, above = (
        int(part.to_bytes(FIELD * count, "big")[::FIELD].translate(_TOP_BIT), 2)
        for part in (values, values - _ones(count))
    )
    return [(Signs.GT, above), (Signs.EQ, at_least ^ above), (Signs.LT, at_least ^ (1 << count) - 1)]
