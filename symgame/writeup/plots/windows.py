"""The range of a parameter that a plot shows, and the exact values that are marked on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor

from symgame.algebra import Formula, Kind, Region, Stretch, Variable, approximate, compare, roots, stretches
from symgame.algebra.writing.notation import Letter
from symgame.render.document import Inline, Math
from symgame.render.pictures.plots.axes import Tick, round_step
from symgame.writeup.mathematics import math
from symgame.writeup.plots.sorts import has_point

LARGEST = Formula(10) ** 100
LOPSIDED = 4
SIDE = 12  # values along an axis that has no end


@dataclass(frozen=True)
class Extent:
    """Neighbouring stretches with no gap between them."""

    first: Stretch
    last: Stretch


@dataclass(frozen=True)
class Window:
    """The part of a parameter's range in which anything happens."""

    variable: Variable
    low: Formula
    high: Formula
    line: tuple[Stretch, ...]  # those in the domain, the unbounded ones cut off at `low` and `high`
    cut_off: tuple[Formula, ...]  # the ends past which the domain goes on

    @property
    def span(self) -> tuple[float, float]:
        return approximate(self.low), approximate(self.high)

    def as_far_as(self, other: "Window") -> "Window":
        """Widened, if it has no upper end and stops far short of the other."""
        if self.high not in self.cut_off or not 0 < LOPSIDED * self.span[1] < other.span[1]:
            return self
        line = (*self.line[:-1], self.line[-1]._replace(high=other.high))
        return Window(self.variable, self.low, other.high, line, (*self.cut_off[:-1], other.high))

    def extents(self, inside: Iterable[bool]) -> list[Extent]:
        """Joins the stretches of `line` that are inside, except across a gap in the domain."""
        found: list[Extent] = []
        for before, stretch, is_inside in zip([None, *self.line], self.line, inside):
            if is_inside and found and found[-1].last is before and self._touch(found[-1].last, stretch):
                found[-1] = Extent(found[-1].first, stretch)
            elif is_inside:
                found.append(Extent(stretch, stretch))
        return found

    def _touch(self, left: Stretch, right: Stretch) -> bool:
        is_next_whole = self.variable.kind is Kind.WHOLE and right.inside - left.inside == 1
        return is_next_whole or (left.high == right.low and (left.is_point or right.is_point))


def window(variable: Variable, polynomials: Iterable[Formula], domain: Region) -> Window | None:
    """None if the domain leaves the parameter no interval, or none that floats can draw."""
    line = [s for s in stretches(polynomials, variable) if has_point(domain, {variable: s.inside})]
    if not line:
        return None
    ends = [end for stretch in line for end in (stretch.low, stretch.high) if end is not None] or [Formula(0)]
    if not all(map(is_drawable, (ends[0], ends[-1]))):
        return None
    first, last = approximate(ends[0]), approximate(ends[-1])
    margin = 0.4 * (last - first) if _differ(first, last) else max(abs(first), 1)
    step = Formula(1 if variable.kind is Kind.WHOLE and margin < 1 else round_step(margin))
    low = step * floor((first - margin) / approximate(step)) if line[0].low is None else ends[0]
    high = step * ceil((last + margin) / approximate(step)) if line[-1].high is None else ends[-1]
    if not _differ(approximate(low), approximate(high)):
        return None
    cut = (s._replace(low=low if s.low is None else s.low, high=high if s.high is None else s.high) for s in line)
    cut_off = tuple(end for end, bound in ((low, line[0].low), (high, line[-1].high)) if bound is None)
    return Window(variable, low, high, tuple(cut), cut_off)


def is_drawable(constant: Formula) -> bool:
    return compare(-LARGEST, constant) < 0 < compare(LARGEST, constant)


def _differ(low: float, high: float) -> bool:
    return high - low > 1e-9 * max(abs(low), abs(high), 1e-50)


def exact_ticks(values: Iterable[Formula]) -> list[Tick]:
    return [(approximate(value), math(value)) for value in values]


def name_of(variable: Variable) -> Inline:
    return Math(Letter(variable.name))


def values_along(window: Window) -> tuple[Formula, ...]:
    """About a dozen evenly spaced values, which are all of them where a whole parameter has no more."""
    low, high = window.span
    if window.variable.kind is not Kind.WHOLE:
        step = Formula(round_step((high - low) / 6))
        return tuple(step * i for i in range(ceil(low / approximate(step)), roots.floor(window.high / step) + 1))
    first, last = roots.floor(window.low), roots.floor(window.high)
    if window.high in window.cut_off:
        last = max(last, first + SIDE - 1)
    elif window.low in window.cut_off:
        first = min(first, last - SIDE + 1)
    return tuple(map(Formula, range(first, last + 1, (last - first) // (SIDE + 2) + 1)))
