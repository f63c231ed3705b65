"""Rewrites powers of products, so that (α·2^(α − 1))^(1/(1 − α)) reads α^(1/(1 − α))/2."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from symgame.algebra import Formula, Region, Signs, intersection, product, signs_on, where
from symgame.algebra.radicals import take_out_powers
from symgame.algebra.simplify import bearing_on
from symgame.calculus.functions import calls_in, lowest, power, radical_of, root
from symgame.solve.work import if_affordable

SIGN_BUDGET = 20
LARGEST_UNDER_A_ROOT = 200
Factors = Sequence[tuple[Formula, int]]


def _signs(factor: Formula, given: Region) -> Signs:
    if len(factor.variables) == 1 and factor.variables[0].call[:1] in (("power",), ("exp",)) and factor.size == 1:
        return Signs.GT
    return if_affordable(SIGN_BUDGET, lambda: signs_on(factor, bearing_on(given, factor.letters))) or Signs.ANY


def positive_way(factor: Formula, given: Region) -> Formula | None:
    """The factor or its negative, whichever is never negative; None if that is not known."""
    if all(coefficient > 0 for _, coefficient in factor.terms()):
        return factor
    return _proved_way(factor, given)


def _proved_way(factor: Formula, given: Region) -> Formula | None:
    """Unlike `positive_way`, it does not take letters for positive, so a value may depend on it."""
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
    whole = ((x, times // degree) for f, times in inside.factored()[1] if times >= degree for x in (f, -f))
    return product(factor**times for factor, times in whole if _signs(factor, given) is Signs.GT)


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


def under_one_root(term: Formula, given: Region) -> tuple[Formula, Formula, int] | None:
    """The term as outside·inside^(1/degree), with no factor in both, if it is a product of roots and plain factors."""
    radicals = {Formula(letter): radical for letter in term.variables if (radical := radical_of(letter))}
    if not radicals or calls_in(radical.radicand for radical in radicals.values()):
        return None
    given &= intersection(where(radical.radicand, Signs.GE) for radical in radicals.values())
    factors = dict(term.factored()[1])
    if any(f not in radicals and calls_in([f]) for f in factors):
        return None
    degree = lcm(*(Fraction(factors[f], radical.degree).denominator for f, radical in radicals.items()))
    outside = term / product(f ** factors[f] for f in radicals)
    inside = product(each.radicand ** (factors[f] * degree // each.degree) for f, each in radicals.items())
    number, under = inside.factored()
    ways = [(_proved_way(f, given), times, factors.get(f, 0)) for f, times in under]
    if any(way is None and (beside or len(radicals) > 1 or abs(times) >= degree) for way, times, beside in ways):
        return None
    signed = [(way, times, beside) for way, times, beside in ways if way is not None]
    moved = product(way**beside for way, _, beside in signed)
    size = abs((outside / moved).factored()[0])
    whole = size**degree * abs(number)
    is_fraction = whole.q > 1 or not (inside * moved**degree).is_polynomial
    if abs(number) != 1 and is_fraction and max(whole.p, whole.q) <= LARGEST_UNDER_A_ROOT:
        moved *= Formula(size)
    else:  # 2n√(nx), and not √(4n³x)
        moved *= Formula(size) / take_out_powers(Formula(whole), degree)[0] if abs(number) != 1 else 1
        moved /= product(way ** max(0, beside + times // degree) for way, times, beside in signed)
    return outside / moved, inside * moved**degree, degree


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
