"""Where some value of a variable lies in a region: Fourier–Motzkin elimination, with cases on the slopes' signs."""

import itertools
from collections.abc import Iterable
from typing import TypeAlias

from symgame.algebra.covering import HIGHEST_DEGREE, Undecided, projection
from symgame.algebra.decide import is_empty, pruned, sample
from symgame.algebra.formula import Formula, factors_of
from symgame.algebra.intervals import stretches
from symgame.algebra.linear import components
from symgame.algebra.region import Cell, Region, Signs, intersection, union, where
from symgame.algebra.variables import Kind, Variable

# A region, with bounds on one variable: the signs that it may have once a value is subtracted.
Bounded: TypeAlias = tuple[Region, list[tuple[Formula, Signs]]]


def exists(region: Region, variables: Iterable[Variable]) -> Region:
    """The region's shadow on its other variables. One that is not linear stays, unless the shadow is on a line."""
    doomed = set(variables)
    done: list[Cell] = []
    pending = list(pruned(region).cells)
    while pending:
        # Conditions on these variables alone can be met, since the cell is not empty.
        parts = components(pending.pop())
        kept = [part for part in parts if any(v not in doomed for c in part for v in c.polynomial.letters)]
        cell = intersection(Region((part,)) for part in kept).cells[0]
        present = [v for v in Region((cell,)).variables if v in doomed]
        variable = next((v for v in reversed(present) if all(c.polynomial.degree(v) < 2 for c in cell)), None)
        if variable is None:
            done += _on_a_line(cell, present).cells
        else:
            pending += pruned(union(shadow_of_bounds(*case) for case in bounds_on(cell, variable))).cells
    return Region.of(done)


def _on_a_line(cell: Cell, doomed: list[Variable]) -> Region:
    """The shadow on one letter, found stretch by stretch; the cell itself if more letters stay, or none goes."""
    region = Region((cell,))
    staying = [v for v in region.variables if v.kind is not Kind.ROOT and v not in doomed]
    if len(staying) != 1 or not doomed:
        return region
    polynomials = {factor for polynomial, _ in cell for factor in factors_of(polynomial)}
    for variable in reversed(doomed):
        having = sorted((f for f in polynomials if variable in f.variables), key=lambda f: f.key)
        if any(f.degree() > HIGHEST_DEGREE // 2 for f in having):
            return region
        pairs = itertools.combinations_with_replacement(having, 2)
        polynomials = polynomials.difference(having).union(*(projection(a, b, variable) for a, b in pairs))
    try:
        line = stretches(polynomials, staying[0])
        return union(
            s.region(staying[0]) for s in line if sample(region.substitute({staying[0]: s.inside})) is not None
        )
    except Undecided:
        return region


def bounds_on(cell: Cell, variable: Variable) -> list[Bounded]:
    """A cell that is linear in the variable, in cases by the signs of its slopes."""
    rest = Region((tuple(c for c in cell if variable not in c.polynomial.variables),))
    cases: list[Bounded] = [(rest, [])]
    for polynomial, signs in cell:
        if variable in polynomial.variables:
            constant, slope = polynomial.coefficients(variable)
            parts = [Signs.LT, Signs.GT] if signs is Signs.NE else [signs]
            ways: list[Bounded] = [(where(slope, Signs.EQ) & where(constant, signs), [])]
            ways += [
                (where(slope, slant), [(-constant / slope, part.times(slant))])
                for slant in (Signs.GT, Signs.LT)
                for part in parts
            ]
            cases = [
                (both, bounds + more)
                for part, bounds in cases
                for way, more in ways
                if not is_empty(both := part & way)
            ]
    return cases


def shadow_of_bounds(part: Region, bounds: list[tuple[Formula, Signs]]) -> Region:
    """The part of the region on which some value meets all the bounds."""
    if (value := next((value for value, signs in bounds if signs is Signs.EQ), None)) is not None:
        return intersection([part, *(where(value - other, signs) for other, signs in bounds)])
    lows, highs = ([bound for bound in bounds if bound[1].allows(side)] for side in (1, -1))
    gaps = (
        where(high - low, Signs.GE if above.allows(0) and below.allows(0) else Signs.GT)
        for (low, above), (high, below) in itertools.product(lows, highs)
    )
    return intersection([part, *gaps])
