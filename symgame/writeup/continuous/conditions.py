"""Regions of a game with intervals as statements: a pick stands between its bounds, and a quadratic is solved."""

from collections.abc import Iterator
from typing import Any

from symgame.algebra import Cell, Condition, Kind, Region, Signs, Variable, implies, reduced, signs_on, where
from symgame.algebra.meter import remembered
from symgame.algebra.radicals import take_out_powers
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import Comparison, chained, comparison, in_reading_order
from symgame.algebra.writing.spelling import typeset
from symgame.algebra.writing.tidy import tidy
from symgame.calculus.functions import calls_in, root
from symgame.solve.work import if_affordable

ROOTS_BUDGET = 100
SLACK = 4  # characters by which a condition with a root may be longer than one without
RISING = {">": "<", "≥": "≤"}


@remembered(1 << 12)
def condition(region: Region, given: Region = Region.EVERYWHERE) -> n.Statement:
    """Of a region that is already simplified. The latest pick in a comparison is its subject."""
    found: n.Statement = n.rewritten(n.any_of([_cell(cell, given) for cell in region.cells]), _rising)
    return found


def _rising(part: Any) -> n.Chain | None:
    """0 ≤ x ≤ m, and not m ≥ x ≥ 0."""
    if isinstance(part, n.Chain) and len(part.signs) > 1 and part.signs[0] in RISING:
        return n.Chain(part.operands[::-1], tuple(RISING[sign] for sign in part.signs[::-1]))
    return None


def _cell(cell: Cell, given: Region) -> n.Statement:
    plain = chained(comparison(each, given) for each in in_reading_order(cell))
    solved = if_affordable(ROOTS_BUDGET, lambda: list(_with_a_root(cell, given))) or []
    best = min(solved, key=lambda statement: len(typeset(statement)), default=plain)
    return best if len(typeset(best)) <= len(typeset(plain)) + SLACK else plain


def _with_a_root(cell: Cell, given: Region) -> Iterator[n.Statement]:
    """The cell with one quadratic condition as a bound, where the others say which root is meant."""
    for quadratic in (c for c in cell if c.signs is not Signs.NE and not calls_in([c.polynomial])):
        letters = quadratic.polynomial.letters
        subjects = letters[-1:] if letters and letters[-1].kind is Kind.FREE else letters
        if any(quadratic.polynomial.degree(letter) == 1 for letter in subjects):
            continue
        for letter in (letter for letter in subjects if quadratic.polynomial.degree(letter) == 2):
            others = tuple(c for c in cell if c != quadratic)
            if found := _bound(quadratic, letter, Region((others,)) & given, given):
                bound, meaning = found
                kept = [c for c in others if not (meaning and implies(meaning & given, Region(((c,),))))]
                yield chained([*(comparison(each, given) for each in in_reading_order(kept)), bound])


def _bound(
    quadratic: Condition, letter: Variable, rest: Region, given: Region
) -> tuple[Comparison, Region | None] | None:
    """The condition as a bound on the letter, within the rest; and all that the bound says, if that is one cell."""
    polynomial, signs = quadratic
    lead = signs_on(polynomial.coefficients(letter)[2], given)
    if lead not in (Signs.GT, Signs.LT):
        return None
    polynomial, signs = (polynomial, signs) if lead is Signs.GT else (-polynomial, signs.mirrored)
    c, b, a = polynomial.coefficients(letter)
    side = signs_on(slope := polynomial.derivative(letter), rest)
    outside, inside = take_out_powers(b * b - 4 * a * c, 2)
    outer = signs_on(outside, given)
    is_real = outer in (Signs.GT, Signs.LT) and signs_on(inside, given) is Signs.GT
    if not is_real or not (side.within(Signs.GE) or side.within(Signs.LE)):
        return None
    direction = Signs.GT if side.within(Signs.GE) else Signs.LT
    spread = outside * root(inside, 2) * (1 if outer is direction else -1)
    bound = Comparison(n.Letter(letter.name), signs.times(direction), tidy(reduced((spread - b) / (2 * a)), given))
    beyond = where(polynomial, signs) & where(slope, direction) if signs.within(Signs.GE) else None
    return bound._replace(subject=letter), beyond
