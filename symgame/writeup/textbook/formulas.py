"""Formulas and regions in picks and functions, as notation.

`tidy` takes an unknown for a probability, so picks are handed to it as if they were parameters.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from symgame.algebra import ZERO, Formula, Kind, Region, Variable, factors_of, product, total
from symgame.algebra.meter import remembered
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import typeset
from symgame.algebra.writing.tidy import added, length, tidy
from symgame.calculus.functions import RUIN, calls_in, depends_on, letters_in, substitute
from symgame.render.document import Math
from symgame.writeup.textbook.averages import averages_in
from symgame.writeup.textbook.conditions import condition as condition
from symgame.writeup.textbook.powers import positive_way, under_one_root, with_joined_powers, with_split_powers

FIRST_PICK = 10**6  # the position of the first pick, after every parameter
SLACK = 3  # a factored form may be this much longer than the shortest


@remembered(1 << 12)
def written(formula: Formula, given: Region = Region.EVERYWHERE) -> n.Expression:
    """Such as (a − c − q1)/2, for values of the letters in `given`."""
    if RUIN in formula.variables:
        return n.Negative(n.Infinity())
    if terms := _logarithms_apart(formula) or _fixed_cost_apart(formula):
        return added([_signed(term, given) for term in terms])
    forms = dict.fromkeys([formula, with_split_powers(formula, given)])
    best = _by_picks(formula, given) or min(
        (_factored(form, given) for form in forms), key=lambda form: len(typeset(form))
    )
    best = min(best, _in_square_roots(formula) or best, key=lambda form: len(typeset(form)))
    best = min(_with_one_root(formula, given) or best, best, key=lambda form: len(typeset(form)))
    if grouped := dict(_factors_by_picks(formula)):
        best = n.rewritten(best, lambda part: grouped.get(part) if isinstance(part, n.Sum) else None)
    if averages := dict(averages_in(_plain(formula), given)):
        best = n.rewritten(best, lambda part: averages.get(part) if isinstance(part, n.Sum) else None)
    best = n.rewritten(best, _as_fractional_power) if calls_in([formula]) else best
    has_roots = any(letter.polynomial[3:] for letter in formula.variables)
    return cast(n.Expression, n.rewritten(best, _as_radical)) if has_roots else best


def _logarithms_apart(formula: Formula) -> list[Formula]:
    """The terms of log(w) − a/(1 − b), if over one bar each logarithm would be multiplied by the divisor."""
    logarithms = [letter for letter in formula.variables if letter.call]
    if formula.denominator.size < 2 or not logarithms or any(letter.call[0] != "log" for letter in logarithms):
        return []
    rates = [formula.derivative(letter) for letter in logarithms]
    if calls_in(rates) or not all(rate.is_polynomial for rate in rates):
        return []
    terms = [rate * Formula(letter) for rate, letter in zip(rates, logarithms)]
    return [*terms, formula - total(terms)]


def _fixed_cost_apart(formula: Formula) -> list[Formula]:
    """The terms of (a − c)²/(n + 1)² − F, for a whole number n."""
    for size in (letter for letter in formula.denominator.variables if letter.kind is Kind.WHOLE):
        top, bottom = formula.numerator, formula.denominator
        if top.degree(size) == bottom.degree(size) == 2 and not calls_in([formula]):
            limit = top.derivative(size).derivative(size) / bottom.derivative(size).derivative(size)
            if limit.size == 1 and limit.leading_sign < 0 and size not in (formula - limit).numerator.variables:
                return [formula - limit, limit]
    return []


def _signed(term: Formula, given: Region) -> n.Expression:
    is_negative = positive_way(term, given) == -term
    return n.Negative(written(-term, given)) if is_negative else written(term, given)


def _with_one_root(formula: Formula, given: Region) -> n.Expression | None:
    """√(27s/y) − 1, and not (3√(3sy) − y)/y. A root of one letter keeps its form, as in x√x or 1/√x."""
    roots = [letter for letter in formula.variables if letter.call]
    is_sum = len(roots) == 1 and roots[0] not in formula.denominator.variables
    rest = formula.substitute({roots[0]: ZERO}) if is_sum else ZERO
    if not roots or not (parts := under_one_root(formula - rest, given)):
        return None
    outside, inside, degree = parts
    number, factors = inside.factored()
    if degree < 2 or not factors or (len(factors) < 2 and abs(number) == 1):
        return None
    is_below = all(power < 0 for _, power in factors) and abs(number.p) == 1
    under = _factored(1 / inside if is_below else inside, given, slack=2 * SLACK)
    radical = n.SquareRoot(under) if degree == 2 else n.HigherRoot(under, degree)
    size = -outside if positive_way(outside, given) == -outside else outside

    def side(part: Formula, has_root: bool) -> n.Expression:
        form = written(part, given)
        front = () if part == 1 else form.factors if isinstance(form, n.Product) else (form,)
        return n.product_of([*front, radical]) if has_root else form

    above, below = side(size.numerator, not is_below), side(size.denominator, is_below)
    term = above if below == n.Number(1) else n.Quotient(above, below)
    term = term if size == outside else n.Negative(term)
    return added(sorted([term, _signed(rest, given)], key=lambda x: isinstance(x, n.Negative))) if rest else term


def _in_square_roots(formula: Formula) -> n.Expression | None:
    """Factored with √x as the letter, if that leaves a sum such as √x + √y below the bar."""
    roots = [letter for letter in formula.variables if letter.call]
    if not roots or not all(x.call[0] == "root" and x.call[2] == 2 and _is_letter(x.call[1]) for x in roots):
        return None
    letters = {root: root.call[1].variables[0] for root in roots}
    squares = {x: Formula(x) ** 2 for x in letters.values()}
    plain = formula.substitute({**squares, **{root: Formula(x) for root, x in letters.items()}})
    if not any(power < 0 and factor.size > 1 for factor, power in plain.factored()[1] if _is_odd(factor, squares)):
        return None
    names = {x.name for x in squares}

    def restored(part: object) -> n.Expression | None:
        match part:
            case n.Letter(name) if name in names:
                return n.SquareRoot(part)
            case n.Power(n.Letter(name) as x, power) if name in names:
                return n.Raised(x, n.fraction(power, 2)) if power % 2 else x if power == 2 else n.Power(x, power // 2)
        return None

    return cast(n.Expression, n.rewritten(_factored(plain, Region.EVERYWHERE), restored))


def _is_letter(formula: Formula) -> bool:
    return len(formula.variables) == 1 and formula == Formula(formula.variables[0]) and not calls_in([formula])


def _is_odd(factor: Formula, letters: Iterable[Variable]) -> bool:
    return any(factor.degree(letter) % 2 for letter in letters)


def _as_fractional_power(part: object) -> n.Expression | None:
    """x^(2/3), for the square of a cube root."""
    match part:
        case n.Power(n.HigherRoot(base, degree), exponent):
            return n.Raised(base, n.fraction(exponent, degree))
    return None


def _as_radical(part: object) -> n.Expression | None:
    """(1/4)^(1/3), for the positive root of 4x³ − 1."""
    if not isinstance(part, n.Root):
        return None
    constant, *middle, lead = part.polynomial
    degree = len(middle) + 1
    if any(middle) or constant > 0 or part.position != 1 - degree % 2:
        return None
    return n.HigherRoot(tidy(Formula(-constant) / lead), degree)


def over_one_bar(factors: Sequence[n.Expression]) -> n.Expression:
    """Their product, as b(bx + 1)/2 and not b((bx + 1)/2). A fraction of numbers keeps its brackets."""
    *rest, last = factors
    last = last.terms[0] if isinstance(last, n.Sum) and not last.terms[1:] else last
    is_plain = all(isinstance(x, n.Letter | n.Number) or (isinstance(x, n.Sum) and x.terms[1:]) for x in rest)
    match last:
        case n.Quotient(n.Number(), n.Number()):
            pass
        case n.Quotient(n.Number(1), bottom) if is_plain and rest:
            return n.Quotient(n.product_of(rest), bottom)
        case n.Quotient(n.Sum() | n.Letter() as top, bottom) if is_plain and top not in rest:
            return n.Quotient(n.product_of([*rest, top]), bottom)
    return n.Product(tuple(factors))


def full_length(expression: n.Expression) -> int:
    """With the arguments of logarithms and the bases of powers, which `length` takes for single letters."""
    parts: list[object] = []
    n.rewritten(expression, parts.append)
    arguments = [each for part in parts if isinstance(part, n.Call) for each in part.arguments]
    bases = [part.base for part in parts if isinstance(part, n.Raised)]
    return length(expression) + sum(length(each) + 3 for each in arguments) + sum(map(length, bases))


def math(value: Formula | Region, given: Region = Region.EVERYWHERE) -> Math:
    return Math(written(value, given) if isinstance(value, Formula) else condition(value, given))


def _by_picks(formula: Formula, given: Region = Region.EVERYWHERE) -> n.Expression | None:
    """A term for each pick, as in a − px − (1 − p)y, if it is linear in them and a coefficient is a sum."""
    picks = [letter for letter in formula.variables if letter.kind is Kind.FREE]
    if not picks or not formula.is_polynomial or calls_in([formula]) or len(formula.factored()[1]) > 1:
        return None
    divisor = formula.denominator
    rates = [(formula * divisor).derivative(pick) for pick in picks]
    if any(depends_on(rate, picks) for rate in rates) or all(rate.size == 1 for rate in rates):
        return None
    rest = tidy(formula.substitute(dict.fromkeys(picks, ZERO)) * divisor)
    terms = [] if rest == n.Number(0) else [rest]
    for pick, rate in zip(picks, rates):
        is_negative = list(rate.terms())[-1][1] < 0  # by its simplest term, so that p − 1 is −(1 − p)
        if rate.size > 1 and (positive := positive_way(rate, given)):
            is_negative = positive != rate
        size, x = -rate if is_negative else rate, Formula(pick)
        term = n.Product((tidy(size), n.Letter(pick.name))) if size.size > 1 else tidy(_plain(size * x))
        terms.append(n.Negative(term) if is_negative else term)
    whole = added(terms) if rest != n.Number(0) and not isinstance(rest, n.Negative) else n.positive_first(terms)
    return whole if divisor == 1 else n.Quotient(whole, tidy(divisor))


def _factors_by_picks(formula: Formula) -> Iterator[tuple[n.Expression, n.Expression]]:
    """For each long factor, its plain form and the one with a term for each pick."""
    has_picks = any(letter.kind is Kind.FREE for letter in formula.variables)
    for factor, _ in formula.factored()[1] if has_picks else ():
        for signed in (factor, -factor) if factor.size > 4 else ():
            if grouped := _by_picks(signed):
                yield tidy(_plain(signed)), grouped


def _factored(formula: Formula, given: Region, slack: int = SLACK) -> n.Expression:
    """With each factor turned so that it is positive, where its sign is known."""
    shortest = tidy(_plain(formula))
    if below := _with_root_below(formula, given):
        return below
    if formula.is_constant or (isinstance(shortest, n.Sum) and not formula.is_polynomial):
        return shortest
    number, factors = formula.factored()
    if [exponent for _, exponent in factors] == [1] and (abs(number.p) == 1 or number.q == 1):
        return shortest
    turned = [(positive_way(factor, given) or factor, exponent) for factor, exponent in factors]
    is_negative = (formula / product(factor**exponent for factor, exponent in turned)).leading_sign < 0

    def is_best_turned(i: int) -> tuple[bool, bool]:
        return turned[i][1] > 0, positive_way(turned[i][0], given) is None

    # A divisor that is known to be positive, such as 1 − d, stays so.
    odd = (i for i, (f, power) in enumerate(turned) if power % 2 and _has_both_signs(f) and any(is_best_turned(i)))
    if is_negative and (i := max(odd, key=is_best_turned, default=None)) is not None:
        turned[i], is_negative = (-turned[i][0], turned[i][1]), False
    parts = [(_plain(factor), exponent) for factor, exponent in with_joined_powers(_with_joined_conjugates(turned))]
    parts.sort(key=lambda pair: _rank(*pair))
    top = _product(abs(int(number.p)), [(factor, exponent) for factor, exponent in parts if exponent > 0])
    bottom = _product(int(number.q), [(factor, -exponent) for factor, exponent in parts if exponent < 0])
    whole = top if bottom == n.Number(1) else n.Quotient(top, bottom)
    whole = n.Negative(whole) if is_negative else whole
    if length(whole) <= length(shortest) + slack:
        return whole
    if not is_negative and isinstance(shortest, n.Quotient):  # (1 − a²)/(2 − a²), with the signs that were found
        divisor = product(factor**-exponent for factor, exponent in parts if exponent < 0) * int(number.q)
        above = product(factor**exponent for factor, exponent in parts if exponent > 0) * abs(int(number.p))
        return min(n.Quotient(tidy(above), tidy(divisor)), shortest, key=length)
    return shortest


def _with_joined_conjugates(factors: list[tuple[Formula, int]]) -> list[tuple[Formula, int]]:
    """Below the bar, (4 − a²)² and not (2 + a)²(2 − a)²."""
    for (first, power), (second, other) in itertools.combinations(factors, 2):
        if power == other < 0 and first.size == second.size == (first * second).size == 2:
            return [*(pair for pair in factors if pair[0] not in (first, second)), (first * second, power)]
    return factors


def _with_root_below(formula: Formula, given: Region) -> n.Expression | None:
    """1/√x, and not √x/x."""
    factors = dict(formula.factored()[1]) if calls_in([formula]) else {}
    for letter in (letter for letter in formula.variables if letter.call[:1] == ("root",) and letter.call[2] == 2):
        root, inside = Formula(letter), letter.call[1]
        if factors.get(root) == 1 and inside.variables and all(factors.get(f, 0) < 0 for f in factors_of(inside)):
            rest = formula * inside / root
            size = rest if rest.leading_sign > 0 else -rest
            number = Formula(size.denominator.factored()[0])
            below = [written(part, given) for part in (number, size.denominator / number) if part != 1]
            parts = [part for f in below for part in (f.factors if isinstance(f, n.Product) else (f,))]
            quotient = n.Quotient(written(size.numerator, given), n.product_of([*parts, tidy(_plain(root))]))
            return quotient if size == rest else n.Negative(quotient)
    return None


def _rank(factor: Formula, exponent: int) -> tuple[object, ...]:
    """Letters come first, then functions, then sums, then logarithms: short ones and low powers in front."""
    is_sum = factor.size > 1
    is_logarithm = not is_sum and factor.variables[0].call[:1] == ("log",)
    return (
        is_logarithm,
        is_sum,
        any(v.call for v in factor.variables),
        factor.size,
        abs(exponent) if is_sum else 0,
        factor.variables,
    )


def _has_both_signs(polynomial: Formula) -> bool:
    return len({coefficient > 0 for _, coefficient in polynomial.terms()}) == 2


def _product(number: int, factors: list[tuple[Formula, int]]) -> n.Expression:
    powers = [tidy(factor) if exponent == 1 else n.Power(tidy(factor), exponent) for factor, exponent in factors]
    return n.product_of(powers if number == 1 else [n.Number(number), *powers])


def _as_parameters(formulas: Iterable[Formula]) -> dict[Variable, Formula]:
    picks = (letter for letter in letters_in(formulas) if letter.kind is Kind.FREE)
    return {pick: Formula(pick._replace(kind=Kind.REAL, position=FIRST_PICK + pick.position)) for pick in picks}


def _plain(formula: Formula) -> Formula:
    return substitute(formula, picks) if (picks := _as_parameters([formula])) else formula
