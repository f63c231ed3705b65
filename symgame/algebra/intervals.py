"""Regions of one variable, as the largest intervals with exact ends."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from symgame.algebra.decide import holds_at
from symgame.algebra.formula import Formula, factors_of
from symgame.algebra.region import Region, Signs, intersection, union, where
from symgame.algebra.roots import between, by_value, compare, floor, real_roots, vanishes
from symgame.algebra.variables import Kind, Variable


class Stretch(NamedTuple):
    """An open interval, with None for no end, or a point, which has both ends equal. `inside` is one of its values."""

    low: Formula | None
    high: Formula | None
    inside: Formula

    @property
    def is_point(self) -> bool:
        return self.low is self.inside

    def region(self, variable: Variable) -> Region:
        if self.is_point:
            return where(Formula(variable) - self.inside, Signs.EQ)
        ends = ((self.low, Signs.GT), (self.high, Signs.LT))
        return intersection(where(Formula(variable) - end, signs) for end, signs in ends if end is not None)


def stretches(polynomials: Iterable[Formula], variable: Variable) -> list[Stretch]:
    """The line, from left to right, cut at the roots of the polynomials. For a whole variable, only its values."""
    factors = {factor for polynomial in polynomials for factor in factors_of(polynomial)}
    roots = {r for f in factors if variable in f.variables and not vanishes(f) for r in real_roots(f, variable)}
    if variable.kind is Kind.WHOLE:
        roots = {Formula(floor(root) + step) for root in roots for step in (-1, 0, 1)}
    ordered = sorted(roots, key=by_value)
    cuts = [root for i, root in enumerate(ordered) if not i or compare(ordered[i - 1], root)]
    found = []
    for low, high in itertools.pairwise([None, *cuts, None]):
        if variable.kind is not Kind.WHOLE or low is None or high is None or high - low != 1:
            found.append(Stretch(low, high, between(low, high)))
        if high is not None:
            found.append(Stretch(high, high, high))
    return found


def as_intervals(region: Region, domain: Region, variable: Variable) -> Region:
    """The same part of the domain, with no bound that the domain already gives."""
    line = stretches((c.polynomial for cell in region.cells + domain.cells for c in cell), variable)
    admitted = [stretch for stretch in line if holds_at(domain, {variable: stretch.inside})]
    return union(_runs(admitted, [holds_at(region, {variable: s.inside}) for s in admitted], Formula(variable)))


def _runs(line: list[Stretch], inside: list[bool], x: Formula) -> Iterator[Region]:
    # A lone point between two intervals is cut out of one run, since p ≠ 1/2 is how a person says it.
    holes = [0 < i < len(line) - 1 and not inside[i] and _is_hole(line, inside, i) for i in range(len(line))]
    for taken, group in itertools.groupby(range(len(line)), key=lambda i: inside[i] or holes[i]):
        run = list(group)
        first, last = line[run[0]], line[run[-1]]
        if not taken:
            continue
        if first is last and first.is_point and len(line) > 1:
            yield where(x - first.inside, Signs.EQ)
            continue
        bounds = [where(x - line[i].inside, Signs.NE) for i in run if holes[i]]
        if run[0] > 0 and first.low is not None:
            bounds.append(where(x - first.low, Signs.GE if first.is_point else Signs.GT))
        if run[-1] < len(line) - 1 and last.high is not None:
            bounds.append(where(x - last.high, Signs.LE if last.is_point else Signs.LT))
        yield intersection(bounds)


def _is_hole(line: list[Stretch], inside: list[bool], i: int) -> bool:
    return line[i].is_point and all(inside[j] and not line[j].is_point for j in (i - 1, i + 1))
