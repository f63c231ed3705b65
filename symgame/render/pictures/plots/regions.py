"""Two real parameters: a map of the regions in which the same sorts of equilibria exist."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

from symgame.algebra import Formula, Signs, approximate, where
from symgame.render.document import Inline, Strong, math
from symgame.render.pictures.drawing import (
    BLACK,
    MIDDLE,
    XY,
    Area,
    Drawing,
    Label,
    Line,
    Shape,
    Size,
    first_clear,
    wash,
)
from symgame.render.pictures.picture import Picture
from symgame.render.pictures.plots.axes import Frame, Tick, Window, beside_line, exact_ticks, name_of
from symgame.render.pictures.plots.sorts import Sorts
from symgame.render.pictures.plots.strips import Curve, Patch, Strip, present_at

LARGEST = 176  # points along a side
NUMERALS = ((10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"))


@dataclass(frozen=True)
class RegionMap(Picture):
    sorts: Sorts
    across: Window
    up: Window
    strips: tuple[Strip, ...]

    def drawings(self, room: Size) -> list[Drawing]:
        side = min(LARGEST, room.height - 30, room.width - 70)
        frame = Frame(side, side, self.across.span, self.up.span)
        patches = [patch for strip in self.strips for patch in strip.patches]
        kinds = list(dict.fromkeys(patch.present for patch in patches if patch.present is not None))
        curves = list(self._boundaries())
        lines = [Line(tuple(frame.at(*point) for point in curve.points), 0.9) for curve in curves]
        x, y = self.sorts.part.axes
        shapes: list[Shape] = [frame.border(), *lines]
        shapes += frame.below(_ticks(self.across, [strip.left for strip in self.strips], curves, 0), name_of(x))
        shapes += frame.beside(_ticks(self.up, [s.inside for s in self.up.line if s.is_point], curves, 1), name_of(y))
        notes: list[Inline] = []
        for number, present in enumerate(kinds):
            own, name = [patch for patch in patches if patch.present == present], _numeral(number + 1)
            shapes += [Area(_outline(patch, frame), wash(number)) for patch in own]
            label = first_clear(_roomiest(Strong(name), own, lines, frame), shapes, frame.box)
            shapes += [label] if label else []
            place = "" if label else " (too thin to mark)"
            notes.append((Strong(name), f"{place}: ", self.sorts.names(present)))
        for polynomial in dict.fromkeys(curve.polynomial for curve in curves if len(curve.polynomial.letters) > 1):
            equation = math(where(polynomial, Signs.EQ), self.sorts.part.domain)
            own_lines = [line for curve, line in zip(curves, lines) if curve.polynomial == polynomial]
            places = (label for line in own_lines for label in beside_line(equation, line.points, BLACK))
            if label := first_clear(places, shapes, frame.box):
                shapes.append(label)
            else:
                notes.append(("Unmarked boundary: ", equation))
        if any(patch.present is None for patch in patches):
            notes.append("What is blank and has no number lies outside the domain.")
        return [Drawing(tuple(shapes), tuple(notes))]

    def _boundaries(self) -> Iterator[Curve]:
        """The curves between patches, and the upright pieces at which two strips differ."""
        for strip in self.strips:
            yield from (patch.lower for patch in strip.patches[1:] if len(patch.lower.points) > 1)
        x, y = self.sorts.part.axes
        span = self.up.span[1] - self.up.span[0]
        for before, after in pairwise(self.strips):
            at = approximate(after.left)
            for one, other in product(before.patches, after.patches):
                low = max(one.lower.points[-1][1], other.lower.points[0][1])
                high = min(one.upper.points[-1][1], other.upper.points[0][1])
                if high - low > span / 200:
                    middle = {x: after.left, y: Formula(round((low + high) * 2**39), 2**40)}
                    if not one.present == other.present == present_at(self.sorts, middle):
                        yield Curve(Formula(x), ((at, low), (at, high)))


def _ticks(window: Window, cuts: list[Formula], curves: list[Curve], coordinate: int) -> list[Tick]:
    """The values at which a boundary begins, ends or changes its formula, and then the window's ends."""
    near = (window.span[1] - window.span[0]) / 500
    ends = [(curve.polynomial, curve.points[i]) for curve in curves for i in (0, -1)]

    def is_corner(polynomial: Formula, point: XY) -> bool:
        meeting = [other for other, at in ends if abs(at[0] - point[0]) + abs(at[1] - point[1]) < 4 * near]
        return meeting != [polynomial, polynomial]

    corners = [point[coordinate] for polynomial, point in ends if is_corner(polynomial, point)]
    marked = [cut for cut in cuts if any(abs(approximate(cut) - corner) < near for corner in corners)]
    return exact_ticks([*marked, window.low, window.high])


def _outline(patch: Patch, frame: Frame) -> tuple[XY, ...]:
    return tuple(frame.at(*point) for point in (*patch.lower.points, *patch.upper.points[::-1]))


def _roomiest(name: Inline, patches: list[Patch], lines: list[Line], frame: Frame) -> Iterator[Label]:
    """Points of the patches, those furthest from any boundary first."""
    rough = [frame.border().points, *((*line.points[:-1:5], line.points[-1]) for line in lines)]
    walls = [pair for points in rough for pair in pairwise(points)]
    largest = sorted(patches, key=_size, reverse=True)[:3]
    points = [frame.at(*point) for patch in largest for point in _inner_points(patch)]
    for x, y in sorted(points, key=lambda point: -min(_distance(point, *wall) for wall in walls)):
        yield Label(name, (x, y - MIDDLE))


def _size(patch: Patch) -> float:
    (left, _), (right, _) = patch.lower.points[0], patch.lower.points[-1]
    return (right - left) * (_height(patch.upper, (left + right) / 2) - _height(patch.lower, (left + right) / 2))


def _inner_points(patch: Patch) -> Iterator[XY]:
    (left, _), (right, _) = patch.lower.points[0], patch.lower.points[-1]
    for across, up in product((0.1, 0.3, 0.5, 0.7, 0.9), (0.25, 0.5, 0.75)):
        x = left + across * (right - left)
        yield x, (1 - up) * _height(patch.lower, x) + up * _height(patch.upper, x)


def _height(curve: Curve, x: float) -> float:
    for (x0, y0), (x1, y1) in pairwise(curve.points):
        if x0 <= x < x1:
            return y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    return curve.points[-1][1]


def _distance(point: XY, start: XY, end: XY) -> float:
    offset, course = complex(*point) - complex(*start), complex(*end) - complex(*start)
    share = min(1.0, max(0.0, (offset / course).real)) if course else 0
    return abs(offset - share * course)


def _numeral(number: int) -> str:
    text = ""
    for value, letters in NUMERALS:
        times, number = divmod(number, value)
        text += letters * times
    return text
