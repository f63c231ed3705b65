"""The lines between an equation and its roots."""

from collections.abc import Callable

from symgame.algebra import ZERO, Formula, Kind, Region, Variable, product, reduced, signs_on, square_root, unknown
from symgame.algebra.radicals import Radical
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import added, over_its_root, with_radicals
from symgame.working.rearrange import slope
from symgame.working.roots import CompletedPower, completed_power, lone_letter

Write = Callable[[Formula], n.Expression]
Line = tuple[n.Statement, n.Statement | str]  # with the fact or the words that justify it, if it needs any

NOUGHT = n.Number(0)
ROOT = unknown("√", 0)


def root_lines(gap: Formula, given: Region, write: Write) -> list[Line]:
    """From gap = 0, if its degree in a lone letter is above one: multiplied out, factored, and solved if it can be."""
    letter = lone_letter(gap.numerator)
    if letter is None or gap.numerator.degree(letter) < 2:
        return []
    factors = [(factor, power) for factor, power in gap.factored()[1] if power > 0]
    if any(letter not in factor.variables and signs_on(factor, given).allows(0) for factor, _ in factors):
        return []
    factors = [(factor, power) for factor, power in factors if letter in factor.variables]
    whole = product(factor**power for factor, power in factors)
    if whole.coefficients(letter)[-1].leading_sign < 0 and len(factors) == 1:
        whole = -whole
    lines: list[Line] = [(n.relation(_by_powers(whole, letter, write), "=", NOUGHT), "")]
    power = completed_power(whole, given)
    if (
        power
        and power.value
        and (power.degree > 2 or len(factors) == 1 or (power.side and letter.kind is Kind.FREE and not power.centre))
    ):
        return [*(lines if power.centre else []), *_by_a_root(power, write)]
    parts = [write(factor) if times == 1 else n.Power(write(factor), times) for factor, times in factors]
    if factors != [(factors[0][0], 1)]:
        lines.append((n.relation(n.product_of(parts), "=", NOUGHT), ""))
    slopes = [slope(factor, letter) for factor, _ in factors]
    if all(rate is not None and not signs_on(rate, given).allows(0) for rate in slopes):
        roots = (reduced(-rest / rate) for rest, rate in (factor.coefficients(letter) for factor, _ in factors))
        lines.append((n.any_of([n.relation(n.Letter(letter.name), "=", write(root)) for root in roots]), ""))
    return lines


def _by_powers(polynomial: Formula, letter: Variable, write: Write) -> n.Expression:
    """Such as (m − 1)x² − (3m + 1)x + 3m − 1."""
    terms = []
    for k, coefficient in reversed([*enumerate(polynomial.coefficients(letter))]):
        if k and coefficient.numerator.size > 1:
            is_negative = isinstance(written := write(coefficient), n.Negative) or _all_negative(written)
            term = n.product_of([write(-coefficient) if is_negative else written, write(Formula(letter) ** k)])
            terms.append(n.Negative(term) if is_negative else term)
        elif coefficient:
            terms.append(write(coefficient * Formula(letter) ** k))
    return added(terms)


def _all_negative(expression: n.Expression) -> bool:
    return isinstance(expression, n.Sum) and all(isinstance(term, n.Negative) for term in expression.terms)


def _by_a_root(power: CompletedPower, write: Write) -> list[Line]:
    if power.degree == 2 and not power.centre.is_polynomial and (roots := root_statement(power, write)):
        return [(roots, "the other root is not in range" if power.side else "by the quadratic formula")]
    base = write(power.base)
    lines: list[Line] = [(n.relation(n.Power(base, power.degree), "=", write(power.value)), "")]
    if power.side:
        size = _value(power._replace(centre=ZERO), 1, write)
        lines.append((n.relation(base, "=", size), n.relation(base, "≥", NOUGHT)))
    if solved := root_statement(power, write):
        lines.append((solved, ""))
    return lines


def root_statement(power: CompletedPower, write: Write) -> n.Statement | None:
    """Such as x = 1 − √(c/v). None if there is no real root, or an odd one of unknown sign."""
    if not power.side and (power.degree % 2 or (power.value.number or 0) < 0):
        return None
    values = (_value(power, side, write) for side in ([power.side] if power.side else [-1, 1]))
    return n.any_of([n.relation(n.Letter(power.letter.name), "=", value) for value in values])


def _exact(power: CompletedPower) -> Formula | None:
    return square_root(power.value) if power.degree == 2 and power.value.number is not None else None


def _value(power: CompletedPower, side: int, write: Write) -> n.Expression:
    """In the form that the list of equilibria has."""
    if (exact := _exact(power)) is not None and power.centre.number is not None:
        return write(reduced(power.centre + side * exact))
    radicals = {ROOT: Radical(reduced(power.value / power.outside**power.degree), power.degree)}
    value = power.centre + side * power.outside * Formula(ROOT)
    return with_radicals(over_its_root(value, radicals) or write(value), radicals, Region.EVERYWHERE)
