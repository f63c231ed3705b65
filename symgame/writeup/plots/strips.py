"""A rectangle of two real parameters, cut into patches on which the sorts of equilibria stay the same.

This is a cylindrical decomposition. Over a strip between two roots of the boundaries' projection,
their curves neither meet nor end, so one exact point tells what holds on a whole patch or curve.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, groupby
from math import cos, pi
from typing import Any

from flint import fmpq_poly

from symgame.algebra import Formula, Point, Variable, approximate, compare, holds_at, real_roots, sign_at, stretches
from symgame.algebra.covering import projection
from symgame.algebra.roots import enclosure
from symgame.render.pictures.drawing import XY
from symgame.writeup.plots.sorts import Sorts
from symgame.writeup.plots.windows import Window

STEPS = 20  # along a curve

Present = frozenset[int] | None  # the sorts at a point; None outside the domain


@dataclass(frozen=True)
class Curve:
    polynomial: Formula
    points: tuple[XY, ...]  # in the parameters' own values, from left to right


@dataclass(frozen=True)
class Patch:
    present: Present
    lower: Curve
    upper: Curve


@dataclass(frozen=True)
class Strip:
    left: Formula
    right: Formula
    patches: tuple[Patch, ...]  # from the bottom up; a curve is left out if nothing changes on it or across it


def critical_polynomials(polynomials: Iterable[Formula], away: Variable) -> set[Formula]:
    """Polynomials in the other variable, between whose roots the curves keep their number and their order."""
    having = [polynomial for polynomial in polynomials if away in polynomial.variables]
    pairs = combinations_with_replacement(having, 2)
    return {p for p in polynomials if p not in having}.union(*(projection(a, b, away) for a, b in pairs))


def strips(sorts: Sorts, across: Window, up: Window) -> list[Strip]:
    x, y = sorts.part.axes
    edges = [(Formula(v) - end).numerator for v, side in ((x, across), (y, up)) for end in (side.low, side.high)]
    polynomials = list(dict.fromkeys(sorts.boundaries + edges))
    found = []
    for left, right, inside in stretches(critical_polynomials(polynomials, y), x):
        if left is not None and right is not None and left is not right and _within(inside, across):
            found.append(Strip(left, right, _patches(sorts, polynomials, (left, right, inside), up)))
    return found


def present_at(sorts: Sorts, point: Point) -> Present:
    return sorts.at(point) if holds_at(sorts.part.domain, point) else None


def _within(value: Formula, window: Window) -> bool:
    return compare(window.low, value) <= 0 <= compare(window.high, value)


def _patches(sorts: Sorts, polynomials: list[Formula], strip: Sequence[Formula], up: Window) -> tuple[Patch, ...]:
    (x, y), (left, right, inside) = sorts.part.axes, strip
    here = {p: p.substitute({x: inside}).numerator for p in polynomials if y in p.variables}
    line = [stretch for stretch in stretches(here.values(), y) if _within(stretch.inside, up)][1:-1]

    def curve(height: Formula | None) -> Curve:
        assert height is not None
        polynomial = next(p for p, sliced in here.items() if not sign_at(sliced, {y: height}))
        index = sum(compare(root, height) < 0 for root in real_roots(here[polynomial], y))
        return Curve(polynomial, traced(polynomial, index, x, y, approximate(left), approximate(right)))

    patches = []
    for present, group in groupby(line, key=lambda stretch: present_at(sorts, {x: inside, y: stretch.inside})):
        if wide := [stretch for stretch in group if not stretch.is_point]:
            patches.append(Patch(present, curve(wide[0].low), curve(wide[-1].high)))
    return tuple(patches)


def traced(polynomial: Formula, index: int, x: Variable, y: Variable, left: float, right: float) -> tuple[XY, ...]:
    """The `index`-th real root in y along the strip, with more points near its ends, where curves turn."""
    steps = 1 if polynomial.degree() == 1 or x not in polynomial.variables else STEPS
    points = []
    for step in range(steps + 1):
        share = min(max((1 - cos(pi * step / steps)) / 2, 1e-7), 1 - 1e-7)
        at = left + share * (right - left)
        values = (part.substitute({x: Formula(Fraction(at))}) for part in polynomial.coefficients(y))
        sliced = fmpq_poly([enclosure(value)[0] for value in values]).numer()
        balls: list[Any] = sliced.complex_roots()  # flint's stub leaves out the multiplicities
        roots = [float(root.real) for root, _ in balls if root.imag.is_zero()]
        points += [(at, sorted(roots)[index])] if index < len(roots) else []
    return tuple(points)
