"""Writes a formula as a textbook would: factored where that is shorter, and with few minus signs."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import gcd, prod

from symgame.algebra.box import Bound, Box, box_around, signs_in_box
from symgame.algebra.decide import signs_on
from symgame.algebra.formula import ONE, ZERO, Formula, by_monomials, product
from symgame.algebra.meter import remembered
from symgame.algebra.radicals import Radical
from symgame.algebra.region import Region, Signs
from symgame.algebra.roots import sign
from symgame.algebra.variables import Kind, Variable
from symgame.algebra.writing.notation import (
    Call,
    Expression,
    HigherRoot,
    Letter,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Raised,
    Root,
    SquareRoot,
    Sum,
    fraction,
    product_of,
    rewritten,
    sum_of,
)

Factors = list[tuple[Formula, int]]

LARGEST_ARGUMENT = 1000  # of a logarithm that stands for several
MOST_COMPARED = 4  # terms of a factor whose sign is asked of the domain, and not just of its box


@remembered(1 << 14)
def tidy(formula: Formula, domain: Region = Region.EVERYWHERE) -> Expression:
    """Such as 5 − 3p or 4(p + 2)/(1 − p). Each factor is turned so that it is positive on the domain, if it can be."""
    if formula.number is not None:
        return fraction(int(formula.number.p), int(formula.number.q))
    number, factors = formula.factored()
    box = box_around(domain)
    box |= {v: (Bound(ZERO, True), Bound(ONE, True)) for v in formula.variables if v.kind is Kind.FREE}
    turned, negative = _turned(_with_base_joined(list(factors)), number < 0, box, domain)
    above = [(factor, exponent) for factor, exponent in turned if exponent > 0]
    below = [(factor, -exponent) for factor, exponent in turned if exponent < 0]
    top, bottom = _part(abs(int(number.p)), above), _part(int(number.q), below)
    factored: Expression = top if bottom == Number(1) else Quotient(top, bottom)
    factored = Negative(factored) if negative else factored
    if not formula.is_polynomial or formula.is_constant:
        whole = _with_whole_part(formula)
        return min(factored, whole, key=length) if whole else factored
    # A sum in which only one term has a fraction reads better as it is: p + 5/2, and 7/2 − x.
    spread, scale = expanded(formula), int(formula.denominator.terms()[0][1])
    fractions = sum(1 for _, coefficient in formula.terms() if coefficient % scale)
    if len(turned) == 1 and turned[0][1] == 1:
        return _collected(formula, domain) or (spread if fractions <= 1 else factored)
    return spread if length(spread) < length(factored) - 2 else factored


def _collected(polynomial: Formula, domain: Region = Region.EVERYWHERE) -> Expression | None:
    """S + (T − S)x or A + B√D: by the free variables, if their coefficients are long formulas in the parameters."""
    free = [variable for variable in polynomial.variables if variable.kind is Kind.FREE]
    if not free:
        return None
    parts = by_monomials(polynomial.numerator, reversed(free))
    if all(part.size <= (2 if monomial == ONE else 1) for monomial, part in parts.items()):
        return None
    return added(_times(part / polynomial.denominator, monomial, domain) for monomial, part in parts.items())


def _times(coefficient: Formula, monomial: Formula, domain: Region) -> Expression:
    def write(formula: Formula) -> Expression:
        is_dense = len(formula.variables) == 1 and formula.size > 4 and formula.denominator == ONE  # it seldom factors
        return expanded(formula) if is_dense else tidy(formula, domain)

    written = write(coefficient)
    if monomial == ONE:
        return written
    is_negative = signs_in_box(coefficient.numerator, box_around(domain)) is Signs.LT and coefficient.is_polynomial
    if is_negative or isinstance(written, Negative) or all(number < 0 for _, number in coefficient.terms()):
        return Negative(_side_by_side(write(-coefficient), expanded(monomial)))
    return _side_by_side(written, expanded(monomial))


def _side_by_side(*parts: Expression) -> Expression:
    both = (part for part in parts if part != Number(1))
    return product_of([factor for part in both for factor in (part.factors if isinstance(part, Product) else (part,))])


def added(parts: Iterable[Expression]) -> Expression:
    """The parts one after the other, with no brackets round those that are sums."""
    return sum_of([term for part in parts for term in (part.terms if isinstance(part, Sum) else (part,))])


def _with_whole_part(formula: Formula) -> Expression | None:
    """v − w − hv/w, for a sum over a product of letters that divides all of its terms but one."""
    top, bottom = formula.numerator, formula.denominator
    if bottom.size > 1 or top.size < 2 or len(formula.letters) < 3:
        return None
    terms = [Formula.from_terms(top.variables, [term]) / bottom for term in top.terms()]
    left = [term for term in terms if not term.is_polynomial]
    return added([expanded(formula - left[0]), tidy(left[0])]) if len(left) == 1 else None


def over_its_root(formula: Formula, radicals: Mapping[Variable, Radical]) -> Expression | None:
    """1 − 1/r for (v − r)/v, where r stands for √v. None unless the root then has a number above it."""
    for letter, (radicand, degree) in radicals.items():
        if degree == 2 and formula.degree(letter) == 1 and letter not in formula.denominator.variables:
            rate = formula.derivative(letter)
            rest, above = formula - rate * Formula(letter), (rate * radicand).number
            if radicand.variables and rest.is_polynomial and above is not None and above.q == 1:
                part = Quotient(Number(abs(int(above))), Letter(letter.name))
                return added([*([tidy(rest)] if rest else []), part if above > 0 else Negative(part)])
    return None


def with_radicals(expression: Expression, radicals: Mapping[Variable, Radical], domain: Region) -> Expression:
    """With each letter that stands for a root written out."""
    if not radicals:
        return expression
    roots = {
        variable.name: SquareRoot(tidy(radicand, domain)) if degree == 2 else HigherRoot(tidy(radicand, domain), degree)
        for variable, (radicand, degree) in radicals.items()
    }

    def written_out(part: object) -> Expression | None:
        return rewritten(roots[part.name], written_out) if isinstance(part, Letter) and part.name in roots else None

    found: Expression = rewritten(expression, written_out)
    return found


def expanded(polynomial: Formula) -> Expression:
    """A polynomial term by term: high powers first, letters as declared, and a positive term in front."""
    scale = int(polynomial.denominator.terms()[0][1])
    variables = polynomial.variables
    terms = sorted(polynomial.terms(), key=lambda term: _rank(variables, term[0]))
    free = [i for i, variable in enumerate(variables) if variable.kind is Kind.FREE]
    if len(free) == 1 < len(variables) and terms[0][1] > 0 and terms[0][0][free[0]] > 1:
        terms.sort(key=lambda term: (-term[0][free[0]], term[1] < 0))  # x² − 2x + 1 − F, an equation to solve for x
    if terms and terms[0][1] < 0:
        # 1 − p − q and 1 + p − p² rise in degree; elsewhere the highest positive terms move to the front.
        if terms[-1][1] > 0 and not any(terms[-1][0]):
            terms.sort(key=lambda term: sum(term[0]))
        if len(variables) > 1 or len(terms) < 4:  # a long polynomial in one letter is read by its powers
            degree = next((sum(powers) for powers, coefficient in terms if coefficient > 0), None)
            terms.sort(key=lambda term: term[1] < 0 or sum(term[0]) != degree)
    written = [_term(dict(zip(variables, powers)), coefficient, scale) for powers, coefficient in terms]
    return sum_of(_with_logarithms_joined(written) if any(variable.call for variable in variables) else written)


def _with_logarithms_joined(terms: list[Expression]) -> list[Expression]:
    """log(8/3) for 3·log(2) − log(3), if the number stays short."""

    def argument(term: Expression) -> Fraction | None:
        match term:
            case Call("log", (Number(value),)):
                return Fraction(value)
            case Product((Number(times), Call("log", (Number(value),)))) if times < 10:
                return Fraction(value**times)
            case Negative(operand) if found := argument(operand):
                return 1 / found
        return None

    logarithms = [term for term in terms if argument(term)]
    whole = Fraction(prod(filter(None, map(argument, logarithms))))
    if len(logarithms) < 2 or max(whole.numerator, whole.denominator) > LARGEST_ARGUMENT:
        return terms
    joined = Call("log", (fraction(whole.numerator, whole.denominator),))
    return [joined if term == logarithms[0] else term for term in terms if term not in logarithms[1:]]


def _rank(variables: tuple[Variable, ...], powers: tuple[int, ...]) -> tuple[object, ...]:
    letters = [n for variable, n in zip(variables, powers) if variable.kind is not Kind.ROOT]
    free = sum(n for variable, n in zip(variables, powers) if variable.kind is Kind.FREE)
    return -sum(letters), free, [-n for n in letters], powers[::-1]


def _term(powers: Mapping[Variable, int], coefficient: int, scale: int) -> Expression:
    common = gcd(coefficient, scale)
    size = abs(coefficient) // common
    if any(variable.call for variable in powers):
        joined = _with_base_joined([(Formula(variable), n) for variable, n in powers.items() if n])
        powers = {factor.variables[0]: n for factor, n in joined}
    ordered = sorted(powers, key=lambda variable: variable.kind is Kind.ROOT)
    letters = [_power(_atom(variable), powers[variable]) for variable in ordered if powers[variable]]
    top = product_of([Number(size), *letters] if size != 1 else letters)
    whole = top if scale == common else Quotient(top, Number(scale // common))
    return Negative(whole) if coefficient < 0 else whole


def _with_base_joined(factors: Factors) -> Factors:
    """d^(k + 1) for d·d^k, if k is a whole parameter."""
    counts = dict(factors)
    for factor, times in factors:
        letter = factor.variables[-1]
        if letter.call[:1] == ("power",) and factor == Formula(letter) and letter.call[1] in counts:
            _, base, exponent = letter.call
            if times == 1 and [Formula(v) for v in exponent.variables if v.kind is Kind.WHOLE] == [exponent]:
                del counts[factor]
                joined = letter._replace(call=("power", base, exponent + counts.pop(base)))
                counts[Formula(joined._replace(name=f"{letter.name}·{base}"))] = 1
    return list(counts.items()) if len(counts) < len(factors) else factors


def _atom(variable: Variable) -> Expression:
    match variable.call:
        case ("root", radicand, degree):
            return SquareRoot(tidy(radicand)) if degree == 2 else HigherRoot(tidy(radicand), int(degree.number))
        case ("power", base, exponent):
            return Raised(tidy(base), tidy(exponent))
        case (function, argument):
            return Call(function, (tidy(argument),))
    if variable.kind is not Kind.ROOT:
        return Letter(variable.name)
    if len(variable.polynomial) == 3:
        return SquareRoot(Number(-variable.polynomial[0]))
    return Root(variable.polynomial, variable.position)


def _power(base: Expression, exponent: int) -> Expression:
    return base if exponent == 1 else Power(base, exponent)


def _turned(factors: Factors, negative: bool, box: Box, domain: Region) -> tuple[Factors, bool]:
    """The factors with the signs that read best, and whether a minus is left over."""
    turned: Factors = []
    undecided = []
    for factor, exponent in factors:
        signs = Signs.of(sign(factor)) if factor.is_constant else signs_in_box(factor, box)
        mixed = len({coefficient > 0 for _, coefficient in factor.terms()}) == 2
        if mixed and signs is Signs.ANY and [exponent for _, exponent in factors] != [1]:
            signs = _signs_by_comparisons(factor, domain)
        if mixed and signs.within(Signs.LE):
            factor, negative = -factor, negative ^ bool(exponent % 2)
        elif mixed and exponent % 2 and (not signs.within(Signs.GE) or len(factors) == 1):
            undecided.append(len(turned))
        turned.append((factor, exponent))
    if len(factors) == 1 and factors[0][1] == 1 and turned[0][0] != factors[0][0]:
        undecided = [0]
    if negative and undecided:
        chosen = max(undecided, key=lambda i: turned[i][1] > 0)
        turned[chosen], negative = (-turned[chosen][0], turned[chosen][1]), False
    return turned, negative


@remembered(1 << 12)
def _signs_by_comparisons(factor: Formula, domain: Region) -> Signs:
    """Such as of r − R, if r < D < R. Only linear conditions are used, since they are quick to decide."""
    if (
        factor.size > MOST_COMPARED
        or factor.degree() > 2
        or any(v.kind is Kind.FREE or v.call for v in factor.variables)
    ):
        return Signs.ANY
    linear = Region.of(tuple(each for each in cell if each.polynomial.degree() == 1) for cell in domain.cells)
    if all(len(polynomial.variables) == 1 for polynomial in linear.polynomials) and not linear.cells[1:]:
        return Signs.ANY
    return signs_on(factor, linear) or Signs.ANY


def _part(number: int, factors: Factors) -> Expression:
    """A numerator or a denominator."""
    if [(factor.is_constant, factor.size, exponent) for factor, exponent in factors] == [(True, 2, 1)] and number < 10:
        return expanded(factors[0][0] * number)  # 12 + 4√5
    ordered = sorted(factors, key=lambda pair: (pair[0].size > 1, pair[0].is_constant, *_order(pair[0])))
    written = [_power(_collected(factor) or expanded(factor), exponent) for factor, exponent in ordered]
    factored = product_of([Number(number), *written] if number != 1 else written)
    is_lone = number == 1 and [exponent for _, exponent in factors] == [1]
    if is_lone or not factors or prod(factor.size**exponent for factor, exponent in factors) > 16:
        return factored
    spread = expanded(product(factor**exponent for factor, exponent in factors) * number)
    return spread if length(spread) < length(factored) - 3 else factored


def _order(factor: Formula) -> tuple[object, ...]:
    return factor.degree(), len(factor.variables), factor.variables, factor.size, factor.key


def length(expression: Expression) -> int:
    """Roughly, the ink that it takes."""
    match expression:
        case Number(value):
            return 1 + value.bit_length() * 3 // 10
        case Sum(terms):
            return sum(length(term) + (not isinstance(term, Negative)) for term in terms) - 1
        case Product(factors):
            return sum(length(factor) + 2 * isinstance(factor, Sum) for factor in factors)
        case Quotient(top, bottom):
            return 1 + length(Product((top, bottom)))
        case Negative(operand) | SquareRoot(operand) | Power(operand):
            return 1 + length(Product((operand,)))
    return 1
