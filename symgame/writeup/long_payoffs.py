"""Shortens long payoffs: takes out a common divisor, and writes one payoff as another plus a difference."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from symgame.algebra import ONE, Formula, Region, Signs, equalities, factors_of, signs_on
from symgame.algebra.writing.tidy import length, tidy
from symgame.model.family import Family
from symgame.writeup.shorthand import Shorthand

LONG_DIVISOR = 16  # the ink of a divisor that is taken out, if most payoffs have it
LEAST_SAVING = 5  # in ink, for a payoff to be told through another
MOST_COMPARED = 16  # distinct payoffs; each is compared with every other


def usual_divisor(payoffs: Sequence[Formula], domain: Region) -> Formula:
    """One, unless most payoffs have the same long, positive divisor."""
    divisor, count = Counter(payoff.denominator for payoff in payoffs).most_common(1)[0] if payoffs else (ONE, 0)
    is_usual = count > 2 and 2 * count > len(payoffs) and length(tidy(divisor)) >= LONG_DIVISOR
    return divisor if is_usual and signs_on(divisor, domain) is Signs.GT else ONE


def multiplied(family: Family, divisor: Formula) -> tuple[Formula, ...]:
    """Where the family has an equation such as j = k, the divisor may cancel only once that is put in."""
    if divisor == ONE:
        return family.payoffs
    products = [payoff * divisor for payoff in family.payoffs]
    values = equalities(family.when)
    return tuple(f if f.is_polynomial or not (put := f.substitute(values)).is_polynomial else put for f in products)


def as_sums(payoffs: Sequence[Formula], short: Shorthand) -> dict[Formula, tuple[Formula, ...]]:
    """Terms that add up to each payoff. Across a boundary F = 0, two payoffs often differ by a multiple of F."""
    sums: dict[Formula, tuple[Formula, ...]] = {payoff: (payoff,) for payoff in payoffs}
    varying = [payoff for payoff in sums if not payoff.is_constant]
    if not short.polynomials or len(varying) > MOST_COMPARED:
        return sums
    ink = cache(lambda term: length(short.formula(term)) + 1)
    for payoff in varying * 2:
        others = ((*sums[other], payoff - other) for other in varying if _is_akin(payoff, other))
        best = min(others, key=lambda terms: sum(map(ink, terms)), default=sums[payoff])
        if sum(map(ink, best)) + LEAST_SAVING <= sum(map(ink, sums[payoff])):
            sums[payoff] = best
    return sums


def shortest_sum(sums: Sequence[tuple[Formula, ...]], short: Shorthand) -> tuple[Formula, ...]:
    """Sums with many times the monomials of another are not even written out."""
    sizes = {terms: sum(factor.size for term in terms for factor in factors_of(term)) for terms in sums}
    likely = (terms for terms, size in sizes.items() if size <= 2 * min(sizes.values()))
    return min(likely, key=lambda terms: sum(length(short.formula(term)) + 1 for term in terms))


def _is_akin(payoff: Formula, other: Formula) -> bool:
    """Unless one denominator divides the other, the difference is longer than both, and slow to write out."""
    ratio = payoff.denominator / other.denominator
    return payoff != other and (ratio.is_polynomial or ratio.numerator.is_constant)
