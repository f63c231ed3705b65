"""Shows an average or a remainder as one: a + ph + (1 − p)l, and not a + l + hp − lp."""

from collections.abc import Iterator

from symgame.algebra import ZERO, Formula, Kind, Region
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import added, tidy
from symgame.writeup.textbook.powers import positive_way


def averages_in(formula: Formula, given: Region) -> Iterator[tuple[n.Expression, n.Expression]]:
    """Each factor that holds such an average, as it is otherwise written and with the average shown."""
    if formula.size < 3 or any(letter.call for letter in formula.variables):
        return
    if remainder := as_remainder(formula):
        yield tidy(formula), remainder
    for whole in (factor * side for factor, _ in formula.factored()[1] for side in (1, -1) if factor.size > 2):
        for weight in (letter for letter in whole.variables if letter in given.variables and whole.degree(letter) == 1):
            rest, rate = whole.coefficients(weight)
            if shown := _with_average(rest, rate, Formula(weight), given):
                yield tidy(whole), shown


def _with_average(rest: Formula, rate: Formula, p: Formula, given: Region) -> n.Expression | None:
    """Of rest + p·rate, where the rate is a multiple of h − l, and the rest holds l at least as often."""
    if len(rate.variables) != 2 or rate.size != 2:
        return None
    for high, low in (rate.variables, rate.variables[::-1]):
        count, held = (rate / (Formula(high) - Formula(low))).number, rest.derivative(low).number
        if count is None or held is None or held / count < 1 or any(positive_way(x, given) != x for x in (p, 1 - p)):
            continue
        times = [] if abs(count) == 1 else [tidy(Formula(abs(count)))]
        parts = [n.Product((*times, tidy(x), n.Letter(letter.name))) for x, letter in ((p, high), (1 - p, low))]
        start = [tidy(left)] if (left := rest - Formula(low) * Formula(count)) else []
        return added([*start, *(part if count > 0 else n.Negative(part) for part in parts)])
    return None


def as_remainder(formula: Formula) -> n.Expression | None:
    """1 − b(1 − a), and not ab − b + 1: what is left of a whole, as in bargaining."""
    letters = formula.variables
    if not formula.is_polynomial or formula.size != 3 or any(x.kind is not Kind.REAL or x.call for x in letters):
        return None
    whole = formula.substitute(dict.fromkeys(letters, ZERO))
    for letter in letters if (whole.number or 0) > 0 else ():
        part = (whole - formula) / (1 - Formula(letter))
        if part.is_polynomial and part.size == 1 and part.leading_sign > 0 and letter not in part.variables:
            share, rest = tidy(part), n.Sum((n.Number(1), n.Negative(n.Letter(letter.name))))
            factors = share.factors if isinstance(share, n.Product) else (share,)
            return n.Sum((tidy(whole), n.Negative(n.Product((*factors, rest)))))
    return None
