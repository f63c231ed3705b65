"""Rewrites powers of products, so that (α·2^(α − 1))^(1/(1 − α)) reads α^(1/(1 − α))/2."""

from collections.abc import Sequence

from symgame.algebra import Formula, Region, Signs, product, signs_on
from symgame.algebra.simplify import bearing_on
from symgame.calculus.functions import lowest, power, root
from symgame.solve.work import if_affordable

SIGN_BUDGET = 20
Factors = Sequence[tuple[Formula, int]]


def _signs(factor: Formula, given: Region) -> Signs:
    if len(factor.variables) == 1 and factor.variables[0].call[:1] in (("power",), ("exp",)) and factor.size == 1:
        return Signs.GT
    return if_affordable(SIGN_BUDGET, lambda: signs_on(factor, bearing_on(given, factor.letters))) or Signs.ANY


def positive_way(factor: Formula, given: Region) -> Formula | None:
    """The factor or its negative, whichever is never negative; None if that is not known."""
    if all(coefficient > 0 for _, coefficient in factor.terms()):
        return factor
    signs = _signs(factor, given)
    return factor if signs.within(Signs.GE) else -factor if signs.within(Signs.LE) else None


def with_split_powers(formula: Formula, given: Region) -> Formula:
    """Each power of a product becomes a product of powers, if no factor can change its sign or be zero."""
    values = {}
    for letter in formula.variables:
        if letter.call[:1] == ("power",) and (bases := _positive_factors(letter.call[1], given)):
            values[letter] = product(power(base, letter.call[2]) ** times for base, times in bases)
        elif letter.call[:1] == ("root",):
            inside, degree = letter.call[1], int(letter.call[2].number)
            if (outside := _whole_powers(inside, degree, given)) != 1:
                values[letter] = outside * root(inside / outside**degree, degree)
    return lowest(formula.substitute(values)) if values else formula


def _whole_powers(inside: Formula, degree: int, given: Region) -> Formula:
    """What can be taken out of a root, such as R from √(2R²) if R > 0."""
    whole = ((factor, times // degree) for factor, times in inside.factored()[1])
    return product(factor**times for factor, times in whole if times > 0 and _signs(factor, given) is Signs.GT)


def _positive_factors(base: Formula, given: Region) -> Factors | None:
    number, factors = with_split_powers(base, given).factored()
    signs = [_signs(factor, given) for factor, _ in factors]
    if not all(sign in (Signs.GT, Signs.LT) for sign in signs):
        return None
    primes = [
        (Formula(prime), int(times) * side)
        for whole, side in ((abs(number.p), 1), (number.q, -1))
        for prime, times in whole.factor_smooth()
    ]
    return [*primes, *((f if sign is Signs.GT else -f, times) for (f, times), sign in zip(factors, signs))]


def with_joined_powers(factors: Factors) -> Factors:
    """The factors, with those powers joined whose exponents are equal or opposite."""
    bases: dict[Formula, Formula] = {}
    others = []
    for factor, times in factors:
        letter = factor.variables[0]
        if letter.call[:1] != ("power",) or factor != Formula(letter):
            others.append((factor, times))
            continue
        _, base, exponent = letter.call
        if -exponent in bases:
            exponent, times = -exponent, -times
        bases[exponent] = bases.get(exponent, Formula(1)) * base**times
    for exponent, base in (pair for pair in bases.items() if pair[1] != 1):
        side = -1 if exponent.leading_sign < 0 and not base.is_polynomial else 1  # (a/b)^r, and not (b/a)^(−r)
        others.append((power(base**side, exponent * side), 1))
    return others
