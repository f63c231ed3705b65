"""Two real parameters: a map of the regions in which the same sorts of equilibria exist."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

from symgame.algebra import Formula, Signs, approximate, where
from symgame.render.document import Inline, Strong, math
from symgame.render.pictures.drawing import (
    XY,
    Area,
    Drawing,
    Line,
    Shape,
    Size,
    wash,
    width_of,
)
from symgame.render.pictures.picture import Picture
from symgame.render.pictures.plots.axes import Frame, Tick, Window, exact_ticks, line_label, name_of
from symgame.render.pictures.plots.numerals import connected, mark, numeral, roomiest
from symgame.render.pictures.plots.sorts import Sorts
from symgame.render.pictures.plots.strips import Curve, Patch, Strip, present_at

LARGEST = 154  # points along a side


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
            own, name = [patch for patch in patches if patch.present == present], numeral(number + 1)
            shapes += [Area(_outline(patch, frame), wash(number)) for patch in own]
            for piece in connected(own):
                shapes += mark(Strong(name), roomiest(piece, lines, frame), shapes, frame)
            notes.append((Strong(name), ": ", self.sorts.names(present)))
        for polynomial in dict.fromkeys(curve.polynomial for curve in curves if len(curve.polynomial.letters) > 1):
            equation = math(where(polynomial, Signs.EQ), self.sorts.part.domain)
            own_lines = [line for curve, line in zip(curves, lines) if curve.polynomial == polynomial]
            if label := line_label(equation, own_lines, lines, shapes, frame.box):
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
    level = [curve.points[0][coordinate] for curve in curves if _is_level(curve, coordinate)]
    # If not all can be written, the boundaries that are one value come first, and then the short ones.
    ticks = sorted(exact_ticks(marked), key=lambda t: (all(abs(t[0] - at) > near for at in level), width_of(t[1])))
    return ticks + exact_ticks([window.low, window.high])


def _is_level(curve: Curve, coordinate: int) -> bool:
    return len({point[coordinate] for point in curve.points}) == 1


def _outline(patch: Patch, frame: Frame) -> tuple[XY, ...]:
    return tuple(frame.at(*point) for point in (*patch.lower.points, *patch.upper.points[::-1]))
