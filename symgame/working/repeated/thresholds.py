"""What follows from the condition for an equilibrium: the least and greatest value of a letter, and how those move."""

from contextlib import suppress
from itertools import count, groupby
from typing import NamedTuple

from symgame.algebra import ONE, Formula, Kind, Region, Signs, Undecided, Variable, implies, is_empty, simplify, where
from symgame.algebra.intervals import stretches
from symgame.algebra.projection import bounds_on
from symgame.algebra.roots import compare, real_roots, sign
from symgame.calculus.functions import calls_in, depends_on, substitute
from symgame.calculus.signs import never, projected, with_values
from symgame.calculus.trends import step

LONGEST_TRIED = 200  # rounds


class Length(NamedTuple):
    """A whole exponent, whose power falls to zero as it grows."""

    letter: Variable
    power: Variable


class Shortest(NamedTuple):
    length: Length
    value: int
    can_be_less: bool  # as far as the domain goes


def length_in(when: Region, given: Region) -> Length | None:
    """None unless the region depends on the exponent only through its one power."""
    powers = calls_in(when.polynomials)
    if len(powers) != 1 or powers[0].call[0] != "power":
        return None
    _, base, exponent = powers[0].call
    letter = next((x for x in exponent.variables if x.kind is Kind.WHOLE and Formula(x) == exponent), None)
    if letter is None or letter in (*when.variables, *base.variables):
        return None
    return Length(letter, powers[0]) if never(base * (1 - base), Signs.LE, given) else None


def shortest(when: Region, given: Region) -> Shortest | None:
    """For a power of a number. None unless the region holds from some exponent on, and only there."""
    if not (length := length_in(when, given)) or when.variables[1:] or length.power.call[1].number is None:
        return None
    (letter, power), tried = length, list[tuple[int, bool]]()
    roots = [r for f in when.polynomials for r in real_roots(f, power) if sign(r) > 0]
    if not never(Formula(letter), Signs.LT, given):
        return None
    for k in count():
        value = power.call[1] ** k
        if k > LONGEST_TRIED:
            return None
        if not is_empty(with_values(given, {letter: Formula(k)})):
            tried.append((k, bool(when.substitute({power: value}).cells)))
        if tried and all(compare(value, root) < 0 for root in roots):  # no sign changes beyond this
            break
    if [holds for holds, _ in groupby(holds for _, holds in tried)] not in ([True], [False, True]):
        return None
    first = next(k for k, holds in tried if holds)
    return Shortest(length, first, (first - 1, False) in tried)


def in_whole_numbers(when: Region, given: Region) -> Region:
    """Such as T ≥ 2 for 0.6^T ≤ 0.5."""
    found = shortest(when, given)
    return simplify(where(Formula(found.length.letter) - found.value, Signs.GE), given) if found else when


def bounds(when: Region, given: Region, letter: Variable) -> list[tuple[Formula, Signs]]:
    """Nothing unless the region is a list of bounds on the letter, beside conditions that are free of it."""
    hidden = (x for x in calls_in(when.polynomials) if x != letter and depends_on(Formula(x), [letter]))
    if len(when.cells) != 1 or any(hidden) or any(f.degree(letter) > 1 for f in when.polynomials):
        return []
    cases = [found for part, found in bounds_on(when.cells[0], letter) if not is_empty(part & when & given)]
    return cases[0] if len(cases) == 1 else []


def attainable(when: Region, given: Region, letter: Variable) -> Region | None:
    """Where some value of a real letter lies in the region, unless that is undecided."""
    with suppress(Undecided):
        return simplify(projected(when & given, [letter]), given)
    return None


def extremes(when: Region, given: Region, letter: Variable) -> dict[Signs, Formula]:
    """The least value under GE and the greatest under LE, if the region sets it and it is always attained."""
    if letter.kind is Kind.WHOLE and when.variables == (letter,):
        line = stretches((when & given).polynomials, letter)
        line = [x for x in line if not is_empty(with_values(given, {letter: x.inside}))]
        inside = [x for x in line if when.substitute({letter: x.inside}).cells]
        ends = ((Signs.GE, 0), (Signs.LE, -1)) if inside else ()
        return {side: inside[i].inside for side, i in ends if inside[i].is_point and inside[i] != line[i]}
    if letter.kind is Kind.WHOLE:
        return {}
    whole = when & given
    return {
        side: value
        for value, side in bounds(when, given, letter)
        if side in (Signs.GE, Signs.LE) and implies(whole, with_values(whole, {letter: value}))
    }


def best_end(goal: Formula, when: Region, given: Region, pick: Variable) -> tuple[Signs, Formula] | None:
    """The end of a range of picks at which the goal is proved greatest. None unless there is always such a pick."""
    if is_empty(given) or not (within := simplify(when & given, given)).cells:
        return None
    for side, value in extremes(within, given, pick).items():
        is_there = implies(given, with_values(within, {pick: value}))
        if is_there and never(goal - substitute(goal, {pick: value}), Signs.GT, within & given):
            return side, value
    return None


def is_unbounded(letter: Variable, given: Region) -> bool:
    return implies(given, with_values(given, {letter: Formula(letter) + 1}))


def direction(threshold: Formula, letter: Variable, given: Region) -> int:
    """1 if it is proved to rise with the letter, −1 if to fall, and else 0."""
    if letter.kind is Kind.WHOLE:
        change, given = step(threshold, letter), given & with_values(given, {letter: Formula(letter) + 1})
    else:
        change = threshold.derivative(letter)
    return next((side for side in (1, -1) if never(change * side, Signs.LE, given)), 0)


def tends_to_one(threshold: Formula, letter: Variable, given: Region) -> bool:
    gap = ONE - threshold
    is_plain = threshold.variables == (letter,) and is_unbounded(letter, given)
    return is_plain and gap.numerator.degree(letter) < gap.denominator.degree(letter)


def easiest(when: Region, given: Region, discount: Variable, letter: Variable) -> tuple[Formula, Formula] | None:
    """The least discount that any value of the letter allows, and that value.

    None unless two bounds meet there and no other value does as well.
    """
    found = bounds(when, given, discount)
    if len(found) != 2 or letter.kind is Kind.WHOLE or not (gap := (found[0][0] - found[1][0]).numerator):
        return None
    for value in real_roots(gap, letter):
        if value.number is not None and not is_empty(with_values(given, {letter: value})):
            least = substitute(found[0][0], {letter: value})
            is_met = not is_empty(with_values(when & given, {letter: value, discount: least}))
            elsewhere = when & given & where(Formula(letter) - value, Signs.NE)
            if is_met and never(Formula(discount) - least, Signs.LE, elsewhere):
                return least, value
    return None
