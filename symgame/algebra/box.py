"""The cheapest test of a sign: shift each variable to its bounds, and look at the coefficients.

On a box, a polynomial is a sum of products of the distances to the box's sides. If their
coefficients share a sign, the polynomial has it too.
"""

import itertools
from collections.abc import Iterable
from functools import lru_cache
from math import prod
from typing import NamedTuple, TypeAlias

from symgame.algebra.formula import ONE, Formula, ring
from symgame.algebra.meter import remembered, report
from symgame.algebra.region import Condition, Region, Signs, where
from symgame.algebra.roots import sign
from symgame.algebra.variables import Kind, Variable

MOST_VARIABLES = 9  # the shifted polynomial has 2 to this many terms


class Bound(NamedTuple):
    value: Formula  # a fraction
    closed: bool


Range: TypeAlias = tuple[Bound | None, Bound | None]
Box: TypeAlias = dict[Variable, Range]


@lru_cache(maxsize=1 << 14)
def range_of(condition: Condition) -> Range | None:
    """The bounds that a condition sets, if it is linear in a lone variable."""
    polynomial, signs = condition
    if len(polynomial.variables) != 1 or polynomial.degree() != 1 or polynomial.is_constant or signs is Signs.NE:
        return None
    constant, slope = polynomial.coefficients(polynomial.variables[0])
    value = -constant / slope
    low = high = Bound(value, signs.allows(0))
    if polynomial.variables[0].kind is Kind.WHOLE and value.number is not None:
        above, below = value.number.ceil(), value.number.floor()
        skip = above == below and not signs.allows(0)
        low, high = Bound(Formula(above + skip), True), Bound(Formula(below - skip), True)
    return None if signs.allows(-1) else low, None if signs.allows(1) else high


def box_of(conditions: Iterable[Condition]) -> Box | None:
    """A box around the conditions, or None if their bounds cross."""
    box: Box = {}
    for condition in conditions:
        if found := range_of(condition):
            variable = condition.polynomial.variables[0]
            old = box.get(variable, (None, None))
            box[variable] = low, high = _tighter(old[0], found[0], 1), _tighter(old[1], found[1], -1)
            if low and high and sign(high.value - low.value) < (0 if low.closed and high.closed else 1):
                return None
    return box


def box_around(region: Region) -> Box:
    """A box that holds the region. It has bounds only if the region is one cell."""
    return (box_of(region.cells[0]) if len(region.cells) == 1 else None) or {}


def _tighter(left: Bound | None, right: Bound | None, direction: int) -> Bound | None:
    if left is None or right is None:
        return left or right
    order = sign(left.value - right.value) * direction
    return left if order > 0 or (order == 0 and not left.closed) else right


def signs_in_box(formula: Formula, box: Box) -> Signs:
    """The signs that the formula may have in the box, and perhaps more."""
    if formula.number is not None:
        return Signs.of(formula.leading_sign)
    return _formula_signs(formula, tuple(box.get(variable, (None, None)) for variable in formula.variables))


def within_box(condition: Condition, box: Box) -> Region:
    """What a condition adds to the bounds that make the box. One that sets such a bound stays."""
    if (own := range_of(condition)) is not None:
        is_tight = any(
            end is not None and end == side for end, side in zip(own, box[condition.polynomial.variables[0]])
        )
        return Region(((condition,),)) if is_tight else Region.EVERYWHERE
    possible = signs_in_box(condition.polynomial, box)
    if possible.within(condition.signs):
        return Region.EVERYWHERE
    return without_fixed_factors(condition, box) if possible & condition.signs else Region.NOWHERE


def without_fixed_factors(condition: Condition, box: Box) -> Region:
    """The same condition inside the box, less the factors that have one strict sign there."""
    factors = condition.polynomial.factored()[1]
    if len(factors) == 1:
        return Region(((condition,),))
    rest, signs = ONE, condition.signs
    for factor, exponent in factors:
        fixed = signs_in_box(factor, box)
        if fixed not in (Signs.LT, Signs.GT):
            rest *= factor**exponent
        elif fixed is Signs.LT and exponent % 2:
            signs = signs.mirrored
    return where(rest, signs)


@remembered(1 << 14)
def _formula_signs(formula: Formula, ranges: tuple[Range, ...]) -> Signs:
    box = dict(zip(formula.variables, ranges))
    number, factors = formula.factored()
    signs = Signs.GT if number > 0 else Signs.LT
    for factor, exponent in factors:
        own = _shifted_signs(factor, tuple(box[variable] for variable in factor.variables))
        if exponent < 0 and own is not Signs.EQ:
            own = own.both(Signs.NE)
        signs = signs.times(own if exponent % 2 else own.times(own).both(Signs.GE))
    return signs


@remembered(1 << 14)
def _shifted_signs(polynomial: Formula, ranges: tuple[Range, ...]) -> Signs:
    if polynomial.is_constant:
        return Signs.of(sign(polynomial))
    if (None, None) in ranges or len(ranges) > MOST_VARIABLES:
        return Signs.ANY
    # Variable i becomes a mean of its ends, with weight 2i on the low end and 2i + 1 on the high one.
    size = len(ranges)
    weights = ring(2 * size).gens()
    tops, bottoms, choices = [], [], []
    for i, (low, high) in enumerate(ranges):
        a, b = weights[2 * i], weights[2 * i + 1] * (low != high)
        (p, q), (r, s) = (end.value.key[1:] if end else (side, 0) for end, side in ((low, -1), (high, 1)))
        tops.append(p * a + r * b)
        bottoms.append(q * a + s * b)
        # At a closed end, the weight on the other end is zero.
        choices.append([2 * i + other for end, other in ((low, 1), (high, 0)) if end and end.closed and low != high])
    degrees = [polynomial.degree(variable) for variable in polynomial.variables]
    report(polynomial.size * prod(degree + 1 for degree in degrees) * sum(degrees) // 10_000)
    even = {(*powers, *(d - n for d, n in zip(degrees, powers))): c for powers, c in polynomial.terms()}
    shifted = ring(2 * size).from_dict(even).compose(*tops, *bottoms, ctx=ring(2 * size))
    positive = {coefficient > 0 for coefficient in shifted.coeffs()}
    if len(positive) != 1:
        return Signs.ANY if positive else Signs.EQ
    strict = Signs.GT if True in positive else Signs.LT
    monomials = shifted.monoms()
    for zeros in itertools.product(*filter(None, choices)):
        if all(any(powers[weight] for weight in zeros) for powers in monomials):
            return strict.either(Signs.EQ)
    return strict
