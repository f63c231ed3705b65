"""Exact integrals of piecewise formulas over one variable.

Each cell is cut into cases in which the variable runs between one lower and one upper bound. An antiderivative that
SymPy suggests counts only if its derivative is the integrand and it has no gap on the cell.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from symgame.algebra import (
    ZERO,
    Cell,
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    equalities,
    intersection,
    is_empty,
    simplify,
    total,
    union,
    where,
    without,
)
from symgame.algebra.projection import bounds_on
from symgame.algebra.writing.spelling import typeset
from symgame.algebra.writing.tidy import tidy
from symgame.calculus.functions import (
    RUIN,
    calls_in,
    depends_on,
    derivative,
    functions_of,
    log,
    lowest,
    root,
    substitute,
)
from symgame.calculus.limits import approached
from symgame.calculus.signs import holds, known, never, possible, without_roots


class Piece(NamedTuple):
    """One case of several piecewise formulas."""

    when: Region
    values: tuple[Formula, ...]


Limits: TypeAlias = tuple[tuple[Variable, Formula | None, Formula | None], ...]  # from the innermost integral out


class NoClosedForm(Undecided):
    """Its text says which integral."""


def region_depends_on(region: Region, variables: Collection[Variable]) -> bool:
    return any(depends_on(polynomial, variables) for polynomial in region.polynomials)


def integral(pieces: Sequence[Piece], variable: Variable, given: Region) -> list[Piece]:
    """Over the whole line, of pieces that do not overlap. The cases divide `given`, and are read inside it."""
    if not pieces:
        return []
    sums = {(ZERO,) * len(pieces[0].values): Region.EVERYWHERE}
    for when, values in joined_pieces(pieces):
        for cell in _disjoint(when, given) if any(values) else ():
            terms = [
                Piece(
                    simplify(part, given), tuple(definite(value, variable, low, high, part & given) for value in values)
                )
                for part, low, high in _ranges(cell, variable, given)
            ]
            sums = _added(sums, terms, given)
    return _without_slivers([Piece(when, values) for values, when in sums.items()], given)


def iterated(region: Region, variables: Sequence[Variable], given: Region) -> list[Limits] | None:
    """The limits of iterated integrals that make up the region. None if they have cases in the other letters."""
    if not variables:
        return None if possible(without(given, region)).cells else [()]
    found: list[Limits] = []
    for cell in _disjoint(region, given):
        for part, low, high in _ranges(cell, variables[0], given):
            if (outer := iterated(part, variables[1:], given)) is None:
                return None
            found += [((variables[0], low, high), *limits) for limits in outer]
    return found


def _without_slivers(pieces: list[Piece], given: Region) -> list[Piece]:
    """A cell that is a mere border goes to a piece whose formulas have the same values on it."""
    for i in range(len(pieces)):
        for cell in pieces[i].when.cells:
            border = Region((cell,))
            if not (pinned := {v: value for v, value in equalities(border).items() if not v.call}):
                continue
            for j, (when, values) in enumerate(pieces):
                is_alike = j != i and _agree(values, pieces[i].values, pinned)
                if is_alike and len((wider := simplify(when | border, given)).cells) <= len(when.cells):
                    rest = Region(tuple(other for other in pieces[i].when.cells if other != cell))
                    pieces[i], pieces[j] = pieces[i]._replace(when=rest), Piece(wider, values)
                    break
    return [piece for piece in pieces if piece.when.cells]


def _agree(first: Sequence[Formula], second: Sequence[Formula], values: dict[Variable, Formula]) -> bool:
    try:
        return all(substitute(x, values) == substitute(y, values) for x, y in zip(first, second))
    except ZeroDivisionError:
        return False


def joined_pieces(pieces: Iterable[Piece]) -> list[Piece]:
    """One for each list of values."""
    regions: dict[tuple[Formula, ...], Region] = {}
    for when, values in pieces:
        regions[values] = regions.get(values, Region.NOWHERE) | when
    return [Piece(when, values) for values, when in regions.items()]


def _added(
    sums: dict[tuple[Formula, ...], Region], terms: list[Piece], given: Region
) -> dict[tuple[Formula, ...], Region]:
    covered, found = union(term.when for term in terms), []
    for values, when in sums.items():
        found.append(Piece(without(when & given, covered), values))
        found += [
            Piece(when & given & part, tuple(lowest(x + y) for x, y in zip(values, more))) for part, more in terms
        ]
    parts = ((values, possible(when)) for when, values in joined_pieces(found))
    return {values: simplify(when, given) for values, when in parts if when.cells}


def _disjoint(region: Region, given: Region) -> Iterator[Cell]:
    for position, cell in enumerate(region.cells):
        if not is_empty(known((part := Region((cell,))) & given)):
            yield from without(part, Region(region.cells[:position])).cells


def _ranges(cell: Cell, variable: Variable, given: Region) -> Iterator[tuple[Region, Formula | None, Formula | None]]:
    """Cases of the other letters, each with an interval of the variable that has some length."""
    linear = intersection(_linear(polynomial, signs, variable) for polynomial, signs in cell)
    for piece in possible(linear & given).cells:
        for part, bounds in bounds_on(piece, variable):
            if any(signs is Signs.EQ for _, signs in bounds):
                continue
            part = without_roots(part)
            lows, highs = ([*dict.fromkeys(end for end, signs in bounds if signs.allows(side))] for side in (1, -1))
            for above, low in _tightest(lows, 1, part):
                for inside, high in _tightest(highs, -1, above):
                    if low is not None and high is not None:
                        inside = possible(inside & holds(high - low, Signs.GT))
                    if inside.cells:
                        yield inside, low, high


def _tightest(ends: list[Formula], side: int, region: Region) -> Iterator[tuple[Region, Formula | None]]:
    if not ends:
        yield region, None
    for i, end in enumerate(ends):
        rivals = (holds((end - other) * side, Signs.GT if j < i else Signs.GE) for j, other in enumerate(ends))
        if (part := possible(intersection([region, *rivals]))).cells:
            yield part, end


def _linear(polynomial: Formula, signs: Signs, variable: Variable) -> Region:
    """The condition, as cells that do not overlap and are linear in the variable."""
    if functions_of(polynomial, [variable]):
        raise NoClosedForm(f"an integral over {variable} that ends where {typeset(tidy(polynomial))} = 0")
    if polynomial.degree(variable) < 2:
        return where(polynomial, signs)
    factor = next(factor for factor, _ in polynomial.factored()[1] if factor.degree(variable))
    if factor != polynomial and factor != -polynomial:
        rest = polynomial / factor
        zero = _linear(factor, Signs.EQ, variable) if signs.allows(0) else Region.NOWHERE
        sides = (Signs.GT, Signs.LT)
        return zero | union(_linear(factor, s, variable) & _linear(rest, signs.times(s), variable) for s in sides)
    c, *middle, a = polynomial.coefficients(variable)
    if middle[1:] and (any(middle) or a.number is None):
        raise NoClosedForm(f"an integral over {variable} that ends where {typeset(tidy(polynomial))} = 0")
    if middle[1:]:
        return _power_against(variable, len(middle) + 1, signs if a.leading_sign > 0 else signs.mirrored, -c / a)
    [b] = middle
    x, discriminant = Formula(variable), b * b - 4 * a * c
    cases = [where(a, Signs.EQ) & where(b * x + c, signs)]
    for side in (1, -1):  # single points do not count in an integral
        opens = where(a * side, Signs.GT)
        if signs.allows(side):
            cases.append(opens & where(discriminant, Signs.LE))
        if (crossing := opens & where(discriminant, Signs.GT)).cells:
            first, second = ((-b + way * side * root(discriminant, 2)) / (2 * a) for way in (-1, 1))
            if signs.allows(side):
                cases.append(crossing & (where(x - first, Signs.LT) | where(x - second, Signs.GT)))
            if signs.allows(-side):
                cases.append(crossing & where(x - first, Signs.GT) & where(x - second, Signs.LT))
    return union(cases)


def _power_against(variable: Variable, degree: int, signs: Signs, level: Formula) -> Region:
    """Where xⁿ − level has the signs, but for single points."""
    x, cases = Formula(variable), []
    for side, when in ((1, where(level, Signs.GT)), (-1, where(level, Signs.LE))):
        if not when.cells:
            continue
        end = root(level * side, degree)
        if degree % 2:
            cases.append(when & where(x - end * side, signs))
        elif side > 0:
            outside = where(x + end, Signs.LT) | where(x - end, Signs.GT)
            between = where(x + end, Signs.GT) & where(x - end, Signs.LT)
            cases += [when & part for sign, part in ((1, outside), (-1, between)) if signs.allows(sign)]
        elif signs.allows(1):
            cases.append(when)
    return union(cases)


def definite(formula: Formula, variable: Variable, low: Formula | None, high: Formula | None, given: Region) -> Formula:
    """Between two ends, of which None is infinite, for all values of the other letters in `given`."""
    if RUIN in formula.variables:
        return Formula(RUIN)
    x = Formula(variable)
    inside = intersection(holds((x - end) * side, Signs.GT) for end, side in ((low, 1), (high, -1)) if end is not None)
    try:
        primitive = antiderivative(formula, variable, given & inside)
        upper, lower = (approached(primitive, variable, end, way, given) for end, way in ((high, 1), (low, -1)))
    except Undecided:
        raise NoClosedForm(f"the integral of {typeset(tidy(formula))} over {variable}") from None
    if isinstance(upper, int) or isinstance(lower, int):
        raise NoClosedForm(f"the integral of {typeset(tidy(formula))} over {variable}, which does not converge")
    return lowest(upper - lower)


def antiderivative(formula: Formula, variable: Variable, region: Region) -> Formula:
    """One that is smooth on the whole region. Raises Undecided."""
    if not depends_on(below := formula.denominator, [variable]) and not functions_of(formula, [variable]):
        parts = enumerate(formula.numerator.coefficients(variable), 1)
        return total(part * Formula(variable) ** power / power for power, part in parts) / below
    from symgame.calculus.symbolic import is_zero, suggested_antiderivative

    found = suggested_antiderivative(formula, variable, region)
    logarithms = [letter for letter in found.variables if letter.call[:1] == ("log",)]
    found = found.substitute({v: log(-v.call[1]) for v in logarithms if never(v.call[1], Signs.GE, region)})
    arguments = [letter.call[1] for letter in calls_in([found]) if letter.call[0] in ("log", "power")]
    is_smooth = never(found.denominator, Signs.EQ, region) and all(never(f, Signs.LE, region) for f in arguments)
    if not is_smooth or not is_zero(lowest(derivative(found, variable) - formula), region):
        raise Undecided
    return found
