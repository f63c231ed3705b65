"""Regions as statements: a pick stands between its bounds, and a quadratic is solved."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from symgame.algebra import (
    Cell,
    Condition,
    Formula,
    Kind,
    Region,
    Signs,
    Variable,
    implies,
    is_empty,
    reduced,
    signs_on,
    where,
)
from symgame.algebra.radicals import take_out_powers
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import Comparison, chained, comparison, in_reading_order
from symgame.algebra.writing.spelling import typeset
from symgame.algebra.writing.subject import current_subjects
from symgame.algebra.writing.tidy import tidy
from symgame.calculus.functions import calls_in, root
from symgame.calculus.signs import known
from symgame.solve.work import if_affordable
from symgame.writeup.textbook.averages import as_remainder

ROOTS_BUDGET = 100
SLACK = 4  # characters by which a condition with a root may be longer than one without
RISING = {">": "<", "≥": "≤"}


class Quadratic(NamedTuple):
    """A polynomial that opens upward in the letter, with two real roots, `spread` to either side of the vertex."""

    polynomial: Formula
    letter: Variable
    vertex: Formula
    spread: Formula

    @property
    def slope(self) -> Formula:
        return self.polynomial.derivative(self.letter)

    def beyond(self, side: Signs, signs: Signs) -> Region:
        return where(self.polynomial, signs) & where(self.slope, side)

    def bound(self, side: Signs, signs: Signs, given: Region) -> Comparison:
        """What the polynomial's sign says on that side of the vertex."""
        at = tidy(reduced(self.vertex + (self.spread if side is Signs.GT else -self.spread)), given)
        return Comparison(n.Letter(self.letter.name), signs.times(side), at, self.letter)


def condition(region: Region, given: Region = Region.EVERYWHERE) -> n.Statement:
    """Of a region that is already simplified. The latest pick in a comparison is its subject."""
    if len(region.cells) > 1 and (bound := if_affordable(ROOTS_BUDGET, lambda: _half_line(region, given))):
        return bound
    found: n.Statement = n.rewritten(
        n.any_of([_cell(_one_sided(cell, region, given), given) for cell in region.cells]), _rising
    )
    remainders = {tidy(bound): shown for bound in _bounds_on_picks(region) if (shown := as_remainder(bound))}
    if remainders:
        found = n.rewritten(found, lambda part: remainders.get(part) if isinstance(part, n.Sum) else None)
    return found


def _bounds_on_picks(region: Region) -> Iterator[Formula]:
    for polynomial in region.polynomials:
        if (pick := polynomial.variables[-1]).kind is Kind.FREE and polynomial.degree(pick) == 1:
            rest, rate = polynomial.coefficients(pick)
            yield -rest / rate


def _one_sided(cell: Cell, region: Region, given: Region) -> Cell:
    """A cell of one quadratic condition, without the side of the vertex that the region's other cells cover."""
    others = Region(tuple(other for other in region.cells if other != cell))
    for quadratic in _quadratics(cell, given) if len(cell) == 1 and others.cells else ():
        for side in (Signs.GT, Signs.LT):
            kept = Region((cell,)) & where(quadratic.slope, side)
            if kept.cells and implies(Region((cell,)) & where(quadratic.slope, side.complement) & given, others):
                return kept.cells[0]
    return cell


def _rising(part: Any) -> n.Chain | None:
    """0 ≤ x ≤ m, and not m ≥ x ≥ 0; and x + y > 0, not y > −x."""
    match part:
        case n.Chain((n.Letter() as last, n.Negative(n.Letter() as first)), signs) if not current_subjects():
            return n.Chain((n.Sum((first, last)), n.Number(0)), signs)
    if isinstance(part, n.Chain) and len(part.signs) > 1 and part.signs[0] in RISING:
        return n.Chain(part.operands[::-1], tuple(RISING[sign] for sign in part.signs[::-1]))
    return None


def _cell(cell: Cell, given: Region) -> n.Statement:
    cell = _needed(cell, given)
    plain = chained(comparison(each, given) for each in in_reading_order(cell))
    solved = if_affordable(ROOTS_BUDGET, lambda: list(map(chained, _with_roots(cell, given)))) or []
    best = min(solved, key=lambda statement: len(typeset(statement)), default=plain)
    return best if current_subjects() or len(typeset(best)) <= len(typeset(plain)) + SLACK else plain


def _needed(cell: Cell, given: Region) -> Cell:
    """Without what always holds of a function, such as exp(−2) ≤ 1, or follows by it, as x > 0 does from x ≥ √a."""
    bounds = tuple(each for each in cell if calls_in([each.polynomial]))
    is_fixed = all(letter.kind is Kind.REAL for letter in calls_in(each.polynomial for each in bounds))

    def follows(each: Condition) -> bool:
        if each in bounds:
            return is_empty(known(given & Region(((each.negated,),))))
        is_on_pick = any(letter.kind is Kind.FREE for letter in each.polynomial.letters)
        return (
            bool(bounds)
            and is_fixed
            and is_on_pick
            and is_empty(known(given & Region((bounds,)) & ~Region(((each,),))))
        )

    return tuple(each for each in cell if not follows(each))


def _quadratics(conditions: Iterable[Condition], given: Region) -> Iterator[Quadratic]:
    """The polynomials that can be solved only with a root, for each letter that may be their subject."""
    for polynomial in dict.fromkeys(c.polynomial for c in conditions if not calls_in([c.polynomial])):
        letters = polynomial.letters
        asked = [letter for name in current_subjects() for letter in letters if letter.name == name]
        asked = [letter for letter in asked if polynomial.degree(letter) <= 2]
        subjects = asked[:1] or (letters[-1:] if letters and letters[-1].kind is Kind.FREE else letters)
        if any(polynomial.degree(letter) == 1 for letter in subjects):
            continue
        for letter in (letter for letter in subjects if polynomial.degree(letter) == 2):
            c, b, a = polynomial.coefficients(letter)
            if not (discriminant := b * b - 4 * a * c):
                continue
            outside, inside = take_out_powers(discriminant, 2)
            lead, outer = signs_on(a, given), signs_on(outside, given)
            if {lead, outer} <= {Signs.GT, Signs.LT} and signs_on(inside, given) is Signs.GT:
                spread = outside * root(inside, 2) / (2 * a if lead is outer else -2 * a)
                yield Quadratic(polynomial if lead is Signs.GT else -polynomial, letter, -b / (2 * a), spread)


def _with_roots(cell: Cell, given: Region) -> Iterator[list[Comparison]]:
    """The cell with quadratic conditions as bounds, where the others say which root is meant."""
    for own in (own for own in cell if own.signs is not Signs.NE):
        others = tuple(other for other in cell if other != own)
        for quadratic in _quadratics([own], given):
            signs = own.signs if quadratic.polynomial == own.polynomial else own.signs.mirrored
            slope = signs_on(quadratic.slope, Region((others,)) & given)
            for side in (side for side in (Signs.GT, Signs.LT) if slope.within(side.either(Signs.EQ))):
                said = quadratic.beyond(side, signs) & given if signs.within(Signs.GE) else given
                kept = in_reading_order(c for c in others if not implies(said, Region(((c,),))))
                bound = quadratic.bound(side, signs, given)
                yield [*(comparison(each, given) for each in kept), bound]
                yield from ([*rest, bound] for rest in _with_roots(tuple(kept), said))


def _half_line(region: Region, given: Region) -> n.Statement | None:
    """Several cells as one bound at a root, if that is all that they say."""
    for quadratic in _quadratics((each for cell in region.cells for each in cell), given):
        for side, signs in itertools.product((Signs.GT, Signs.LT), (Signs.GT, Signs.GE)):
            beyond = quadratic.beyond(side, signs)
            if is_empty(region & beyond & given) and implies(given, region | beyond):
                return quadratic.bound(side, signs.complement, given).chain
    return None
