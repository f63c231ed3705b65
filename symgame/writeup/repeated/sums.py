"""Discounted sums as a course writes them: term by term, and in closed form."""

from collections.abc import Collection, Sequence
from typing import Any

from symgame.algebra.writing import notation as n
from symgame.render.document import Block, Blocks, Figure

DOTS = n.Letter("…")
LATER_THAN_ANY = 10**6  # for a power whose exponent is a letter
ONE, ZERO = n.Number(1), n.Number(0)


def _factors(amount: n.Expression) -> tuple[n.Expression, ...]:
    return () if amount == ONE else amount.factors if isinstance(amount, n.Product) else (amount,)


def scaled(amount: n.Expression, factor: n.Expression) -> n.Expression:
    """The amount, with the factor after it."""
    if isinstance(amount, n.Negative):
        return n.Negative(scaled(amount.operand, factor))
    return ZERO if amount == ZERO else n.product_of([*_factors(amount), *_factors(factor)])


def weighted(weight: n.Expression, amount: n.Expression) -> n.Expression:
    """Such as 3d(a − c)/4: the weight stands after a leading number, and above any line."""
    if isinstance(amount, n.Negative):
        return n.Negative(weighted(weight, amount.operand))
    if isinstance(amount, n.Quotient):
        return n.Quotient(weighted(weight, amount.top), amount.bottom)
    parts = _factors(amount)
    leads = bool(parts) and isinstance(parts[0], n.Number)
    return ZERO if amount == ZERO else n.product_of([*parts[:leads], *_factors(weight), *parts[leads:]])


def over(top: n.Expression, bottom: n.Expression) -> n.Expression:
    """With one line only."""
    if isinstance(top, n.Negative):
        return n.Negative(over(top.operand, bottom))
    if isinstance(top, n.Quotient):
        return n.Quotient(top.top, scaled(top.bottom, bottom))
    return ZERO if top == ZERO else n.Quotient(top, bottom)


def plus(*terms: n.Expression) -> n.Expression:
    """Without those that are zero."""
    return n.sum_of([term for term in terms if term != ZERO])


def powers(ratio: n.Expression, first: int = 0, last: n.Expression | None = None) -> n.Expression:
    """Such as 1 + d + d² + …, or d + d² + … + d^k."""
    terms = [ONE, ratio, n.Power(ratio, 2), n.Power(ratio, 3)]
    if last is None:
        return n.Sum((*(terms[first:3] if first < 2 else (n.Power(ratio, first + i) for i in (0, 1))), DOTS))
    if not isinstance(last, n.Number):
        return n.Sum((*terms[first:2], DOTS, n.Raised(ratio, last)))
    if last.value < len(terms):
        return n.sum_of(terms[first : last.value + 1])
    return n.Sum((*terms[first:2], DOTS, n.Power(ratio, last.value)))


def in_rising_powers(blocks: Sequence[Block], discounts: Collection[str]) -> Blocks:
    """With sums such as 1 − d + d² in the order of time, unless that would start one with a minus."""

    def degree(part: Any) -> int:
        match part:
            case n.Letter(name):
                return int(name in discounts)
            case n.Negative(operand) | n.Quotient(operand, _):
                return degree(operand)
            case n.Product(factors):
                return sum(map(degree, factors))
            case n.Power(base, exponent):
                return degree(base) * exponent
            case n.Raised(base, _):
                return degree(base) * LATER_THAN_ANY
        return 0

    def place(term: n.Expression) -> tuple[int, int]:
        factors = _factors(term.operand if isinstance(term, n.Negative) else term)
        return degree(term), sum(not isinstance(factor, n.Number) for factor in factors) if degree(term) else 0

    def ordered(part: Any) -> Any:
        if isinstance(part, n.Sum) and DOTS not in part.terms:
            terms = n.rewritten(part.terms, ordered)
            rising = tuple(sorted(terms, key=place))
            return n.Sum(terms if isinstance(rising[0], n.Negative) else rising)
        return part if isinstance(part, Figure) else None

    found: Blocks = n.rewritten(tuple(blocks), ordered)
    return found
