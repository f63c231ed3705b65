"""Works out the numbers in a typed formula, and leaves the rest as it stands: 8 − x for 2·4 − x, x²/4 for (1/2)x²/2."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from symgame.algebra.writing import notation as n

HIGHEST_POWER = 4  # of a number; 2¹⁰ says more than 1024


def folded(part: n.Expression) -> n.Expression:
    """One step, for an expression whose operands are folded already."""
    match part:
        case n.Sum(terms):
            return _sum(terms)
        case n.Product() | n.Quotient():
            return _product(part)
        case n.Negative(operand):
            return _negated(operand)
        case n.Power(base, 1):
            return base
        case n.Power(base, exponent) if (value := _number(base)) is not None and 0 < exponent <= HIGHEST_POWER:
            return _written(value**exponent)
        case n.Raised(base, exponent) if _number(exponent) == Fraction(1, 2):
            return n.SquareRoot(base)
    return part


def _number(part: n.Expression) -> Fraction | None:
    match part:
        case n.Number(value):
            return Fraction(value)
        case n.Quotient(n.Number(top), n.Number(bottom)) if bottom:
            return Fraction(top, bottom)
        case n.Negative(operand) if (size := _number(operand)) is not None:
            return -size
    return None


def _written(value: Fraction) -> n.Expression:
    return n.fraction(value.numerator, value.denominator)


def _negated(part: n.Expression) -> n.Expression:
    return part.operand if isinstance(part, n.Negative) else part if part == n.Number(0) else n.Negative(part)


def _sum(terms: Sequence[n.Expression]) -> n.Expression:
    """The total of the numbers takes the place of the first."""
    kept: list[n.Expression] = []
    total, place = Fraction(0), None
    for term in terms:
        if (value := _number(term)) is None:
            kept.append(_negated(term.operand) if isinstance(term, n.Negative) else term)
        else:
            total, place = total + value, len(kept) if place is None else place
    if total and place is not None:
        kept.insert(place, _written(total))
    opens_with_minus = bool(kept) and isinstance(kept[0], n.Negative) and not isinstance(terms[0], n.Negative)
    return n.positive_first(kept) if opens_with_minus else n.sum_of(kept)


def _product(whole: n.Product | n.Quotient) -> n.Expression:
    """With its sign and one number in front, and one number in front of the divisor."""
    factors = list(_factors(whole, True))
    if (n.Number(0), False) in factors or not any(_number(factor) is not None for factor, _ in factors):
        return whole
    size = Fraction(1)
    for factor, is_above in factors:
        if (value := _number(factor)) is not None:
            size = size * value if is_above else size / value
    if not size:
        return n.Number(0)

    def side(number: int, above: bool) -> n.Expression:
        rest = [factor for factor, is_above in factors if is_above == above and _number(factor) is None]
        return n.product_of(rest if number == 1 else [n.Number(number), *rest])

    top, bottom = side(abs(size.numerator), True), side(size.denominator, False)
    quotient = top if bottom == n.Number(1) else n.Quotient(top, bottom)
    return n.Negative(quotient) if size < 0 else quotient


def _factors(part: n.Expression, is_above: bool) -> Iterator[tuple[n.Expression, bool]]:
    """Each with whether it stands above the line."""
    match part:
        case n.Product(factors):
            for factor in factors:
                yield from _factors(factor, is_above)
        case n.Quotient(top, bottom):
            yield from _factors(top, is_above)
            yield from _factors(bottom, not is_above)
        case n.Negative(operand):
            yield n.fraction(-1), is_above
            yield from _factors(operand, is_above)
        case _:
            yield part, is_above
