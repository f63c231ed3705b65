"""Arithmetic on a game's formulas that stops at the limits before a result grows too large to work with."""

from itertools import product as grid
from math import comb, prod

from symgame.algebra import Formula, Kind, reduced
from symgame.diagnostics import LimitError, Place, past_limit
from symgame.elaborate.cases import Budget
from symgame.syntax import limits

_BITS = limits.DIGITS * 3322 // 1000
_SYMBOLIC_STEP = 10  # an operation on letters costs about this many on numbers


def _too_large(what: str, place: Place) -> LimitError:
    return past_limit(f"this formula passes the limit of {what}", place, "simplify it, or use smaller numbers")


def _measure(formula: Formula) -> tuple[int, int, int]:
    """The most terms, the highest degree and the longest coefficient, in bits, above or below the line."""
    if formula.number is not None:
        return 1, 0, formula.number.height_bits()
    top, bottom = formula.in_ring(formula.variables)
    bits = max(coefficient.bit_length() for coefficient in top.coeffs() + bottom.coeffs())
    return max(len(top), len(bottom)), int(max(top.total_degree(), bottom.total_degree())), bits


def _check(terms: int, degree: int, bits: int, place: Place) -> None:
    if bits > _BITS:
        raise _too_large(f"{limits.DIGITS:,} digits", place)
    if degree > limits.EXPONENT:
        raise _too_large(f"degree {limits.EXPONENT:,}", place)
    if terms > limits.TERMS:
        raise _too_large(f"{limits.TERMS:,} terms", place)


def checked(result: Formula, budget: Budget, place: Place) -> Formula:
    """The result of an operation, paid for by its size."""
    if result.number is not None and result.number.height_bits() < 256:
        return result
    terms, degree, bits = _measure(result)
    _check(terms, degree, bits, place)
    budget.spend(_SYMBOLIC_STEP + terms * (1 + bits // 256), place)
    return reduced(result)


def check_pair(left: Formula, right: Formula, budget: Budget, place: Place) -> None:
    """Pays in advance for multiplying two formulas out."""
    if left.number is None and right.number is None:
        sizes = [max(map(len, side.in_ring(side.variables))) for side in (left, right)]
        if prod(sizes) > 100 * limits.TERMS:
            raise _too_large(f"{limits.TERMS:,} terms", place)
        budget.spend(prod(sizes) // 4, place)


def power(base: Formula, exponent: int, budget: Budget, place: Place) -> Formula:
    times = abs(exponent)
    if times > limits.EXPONENT:
        raise past_limit(f"this exponent passes the limit of {limits.EXPONENT:,}", place, "use a smaller one")
    terms, degree, bits = _measure(base)
    letters = len(base.variables)
    most_terms = min(comb(terms + times - 1, times), comb(degree * times + letters, letters))
    _check(most_terms, degree * times, (bits - 1) * times, place)
    return checked(base**exponent, budget, place)


def is_whole(formula: Formula) -> bool:
    """Whether the formula is a whole number at all whole values of its letters, as n(n + 1)/2 is."""
    if formula.number is not None:
        return bool(formula.number.q == 1)
    if not formula.is_polynomial or any(variable.kind is not Kind.WHOLE for variable in formula.variables):
        return False
    if formula.denominator == 1:
        return True
    # A polynomial that is whole on a grid one wider than its degrees is whole everywhere.
    sides = [range(formula.degree(variable) + 1) for variable in formula.variables]
    return prod(map(len, sides)) <= limits.TERMS and all(
        is_whole(formula.substitute(dict(zip(formula.variables, map(Formula, point))))) for point in grid(*sides)
    )
