"""Closed forms for a variable that an equation with letters pins down, such as √c for x² = c.

An equation of degree two, or one that is a pure power after a shift, gives x = a ± b·r, where r
is a root of a formula. A condition A + B·rᵏ on r has the sign of A|A|ⁿ⁻¹ + B|B|ⁿ⁻¹·(rⁿ)ᵏ, so r leaves the region.
"""

from collections.abc import Iterator
from typing import NamedTuple

from symgame.algebra.decide import is_empty, pruned
from symgame.algebra.elimination import surd_signs
from symgame.algebra.formula import ONE, ZERO, Formula, total
from symgame.algebra.projection import exists
from symgame.algebra.region import Cell, Condition, Region, Signs, where
from symgame.algebra.roots import Point, real_roots, sign
from symgame.algebra.variables import Variable, unknown


class Radical(NamedTuple):
    """The root that is not negative, of a radicand that is not negative."""

    radicand: Formula
    degree: int


class ClosedForm(NamedTuple):
    """On the region, the pinned variable has this value, in which the letter stands for the radical."""

    region: Region
    value: Formula
    radical: Radical | None


def value_at(radical: Radical, point: Point) -> Formula:
    x = unknown("x", 0)
    return real_roots((Formula(x) ** radical.degree - radical.radicand.substitute(point)).numerator, x)[-1]


def lowered(formula: Formula, letter: Variable, radical: Radical) -> Formula:
    """The same value, with no power of the letter as high as the radical's degree."""

    def lower(polynomial: Formula) -> Formula:
        return total(
            part * radical.radicand ** (power // radical.degree) * Formula(letter) ** (power % radical.degree)
            for power, part in enumerate(polynomial.coefficients(letter))
        )

    return lower(formula.numerator) / lower(formula.denominator)


def closed_forms(cell: Cell, equation: Formula, variable: Variable, letter: Variable) -> list[ClosedForm] | None:
    """Forms that cover the cell, whose regions lack the variable; None if the equation has no short ones."""
    *lower, lead = equation.coefficients(variable)
    degree = len(lower)
    centre = -lower[-1] / (degree * lead)
    shifted = equation.substitute({variable: Formula(letter) + centre}) / lead
    power = Formula(letter) ** degree - shifted
    if degree < 2 or letter in power.variables or not power:
        return None
    rest = Region((tuple(condition for condition in cell if condition.polynomial != equation),))
    forms = list(_where_lead_vanishes(rest, lower, lead, variable))
    if degree > 2 and not is_empty(Region((cell,)) & where(lead, Signs.EQ)):
        return None
    for side in (1, -1):
        outside, inside = take_out_powers(power * side**degree, degree)
        radical, value = Radical(inside, degree), centre + outside * side * Formula(letter)
        for orientation in (1, -1) if degree % 2 and not outside.is_constant else (1,):
            radical = Radical(inside * orientation, degree)
            own = centre + (value - centre) * orientation
            region = (rest & where(lead, Signs.NE)).substitute({variable: own}) & where(radical.radicand, Signs.GE)
            if (shadow := _without_radical(region, letter, radical)) is None:
                return None
            forms += [ClosedForm(shadow, own, radical)] if shadow.cells else []
    return forms


def _where_lead_vanishes(rest: Region, lower: list[Formula], lead: Formula, variable: Variable) -> Iterator[ClosedForm]:
    """A quadratic equation may be linear there, or say nothing at all."""
    flat = rest & where(lead, Signs.EQ)
    if lower[1]:
        value = -lower[0] / lower[1]
        if (region := pruned((flat & where(lower[1], Signs.NE)).substitute({variable: value}))).cells:
            yield ClosedForm(region, value, None)
    if (region := pruned(flat & where(lower[1], Signs.EQ) & where(lower[0], Signs.EQ))).cells:
        yield ClosedForm(region, Formula(variable), None)


def take_out_powers(formula: Formula, degree: int) -> tuple[Formula, Formula]:
    """`outside` and `inside` such that the formula is outside ** degree * inside."""
    number, factors = formula.factored()
    outside = ONE
    for factor, exponent in factors:
        # A square root reads better with no denominator under it, and a higher one with no high power.
        outside *= factor ** (exponent // degree if degree == 2 else int(exponent / degree))
    for whole, direction in ((number.p, 1), (number.q, -1)):
        for prime, exponent in abs(whole).factor_smooth():
            times = direction * int(exponent)
            outside *= Formula(prime) ** (times // degree if degree == 2 else int(times / degree))
    return outside, formula / outside**degree


def _without_radical(region: Region, letter: Variable, radical: Radical) -> Region | None:
    root = where(Formula(letter), Signs.GE) & where(Formula(letter) ** radical.degree - radical.radicand, Signs.EQ)
    shadow = exists(region & root, [letter])
    if letter not in shadow.variables:
        return shadow
    result = Region.NOWHERE
    for cell in pruned(region & root).cells and region.cells:
        part = Region.EVERYWHERE
        for condition in sorted(cell, key=lambda condition: letter in condition.polynomial.variables):
            if (plain := _sign_condition(condition, letter, radical)) is None:
                return None
            part = pruned(part & plain)
        result |= part
    return result


def _sign_condition(condition: Condition, letter: Variable, radical: Radical) -> Region | None:
    """The condition without the radical, if it has the form A + B·rᵏ."""
    polynomial, signs = condition
    formula = lowered(polynomial, letter, radical)
    a, *higher = (part * formula.denominator for part in formula.coefficients(letter))
    terms = [(power, part) for power, part in enumerate(higher, 1) if part]
    if len(terms) > 1:
        return None
    power, b = terms[0] if terms else (1, ZERO)
    return surd_signs(a, b, radical.radicand**power, signs, _where, radical.degree)


def _where(formula: Formula, signs: Signs) -> Region:
    return where(Formula(sign(formula)) if formula.is_constant else formula, signs)
