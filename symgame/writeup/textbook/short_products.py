"""A product of powers with letters in their exponents, in short: (a/(a + 1))^a·v^(a + 1)."""

from collections import defaultdict
from collections.abc import Iterator

from symgame.algebra import ONE, ZERO, Formula, Kind, Region, Signs, product
from symgame.calculus.functions import calls_in
from symgame.calculus.power_products import Powers
from symgame.calculus.signs import never


def short_products(formula: Formula, given: Region) -> Iterator[tuple[Formula, Powers]]:
    """Ways to write it on the region as a coefficient times powers, in which several bases share one exponent."""
    if not (found := _exponents(formula, given)):
        return
    coefficient, exponents = found
    for shared in dict.fromkeys(x * side for x in exponents.values() if not x.is_constant for side in (1, -1)):
        if not never(shared, Signs.LT, given):
            continue
        joined, size, apart = ONE, coefficient, []
        for base, exponent in exponents.items():
            count = _whole(_without_constant(exponent) / _without_constant(shared)) or 0
            rest = _whole(exponent - shared * count)
            # A type keeps its own exponent, and nothing that can be zero moves below the bar.
            is_type = any(letter.kind is Kind.FREE for letter in base.variables)
            is_split = count and rest is not None and (rest or count < 0)
            if rest is None or (is_split and ((is_type and rest) or not never(base, Signs.EQ, given))):
                apart.append((base, exponent))
            else:
                joined, size = joined * base**count, size * base**rest
        if joined.numerator != ONE:
            yield size, ((joined, shared), *apart)


def _exponents(formula: Formula, given: Region) -> tuple[Formula, dict[Formula, Formula]] | None:
    """A coefficient, and the exponent of each prime and factor of the bases. None unless those are never negative."""
    exponents: dict[Formula, Formula] = defaultdict(lambda: ZERO)
    coefficient = formula
    for factor, count in formula.factored()[1]:
        if not calls_in([factor]):
            continue
        letter = factor.variables[0]
        if factor != Formula(letter) or letter.call[0] != "power" or calls_in(letter.call[1:]):
            return None
        _, base, exponent = letter.call
        parts = [
            (next((f for f in (each, -each) if never(f, Signs.LT, given)), ZERO), times)
            for each, times in base.factored()[1]
        ]
        if not all(part for part, _ in parts):
            return None
        number = (base / product(part**times for part, times in parts)).number
        if number is None or number <= 0:
            return None
        for whole, side in ((number.p, 1), (number.q, -1)):
            parts += [(Formula(prime), int(times) * side) for prime, times in whole.factor_smooth()]
        for part, times in parts:
            exponents[part] += exponent * count * times
        coefficient /= factor**count
    for factor, count in coefficient.factored()[1]:
        for base in {factor, -factor} & exponents.keys():
            exponents[base] += count
            coefficient /= base**count
    return coefficient, exponents


def _without_constant(exponent: Formula) -> Formula:
    """n − 1 and n + 1 both give n."""
    if not exponent.is_polynomial:
        return exponent
    return exponent - exponent.substitute(dict.fromkeys(exponent.variables, ZERO))


def _whole(formula: Formula) -> int | None:
    return int(number.p) if (number := formula.number) is not None and number.q == 1 else None
