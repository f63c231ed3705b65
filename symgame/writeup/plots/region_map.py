"""Two real parameters: a map of the regions in which the same sorts of equilibria exist."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from math import isclose

from symgame.algebra import Formula, Signs, approximate, where
from symgame.render.document import Strong
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import XY, Area, Drawing, Label, Polyline, Shape, Size, rectangle, wash, width_of
from symgame.render.pictures.plots.axes import Frame, Tick, line_label
from symgame.render.pictures.plots.numerals import Band, connected, mark, numeral, roomiest
from symgame.writeup.mathematics import math
from symgame.writeup.plots.sorts import Sorts
from symgame.writeup.plots.strips import Curve, Strip, present_at
from symgame.writeup.plots.windows import Window, exact_ticks, name_of

LARGEST = 154  # points along a side


@dataclass(frozen=True)
class RegionMap(Drawable):
    sorts: Sorts
    across: Window
    up: Window
    strips: tuple[Strip, ...]

    def drawings(self, room: Size) -> list[Drawing]:
        side = min(LARGEST, room.height - 30, room.width - 70)
        frame = Frame(side, side, self.across.span, self.up.span)
        patches = [patch for strip in self.strips for patch in strip.patches]
        kinds = list(dict.fromkeys(patch.present for patch in patches if patch.present is not None))
        curves = list(self.boundaries())
        lines = [Polyline(tuple(frame.at(*point) for point in curve.points), 0.9) for curve in curves]
        x, y = self.sorts.part.axes
        shapes: list[Shape] = [frame.border(), *lines]
        shapes += frame.below(
            _ticks(self.across, self.up, [strip.left for strip in self.strips], curves, 0), name_of(x)
        )
        shapes += frame.beside(
            _ticks(self.up, self.across, [s.inside for s in self.up.line if s.is_point], curves, 1), name_of(y)
        )
        notes = self.sorts.key([(numeral(i), present) for i, present in enumerate(kinds, 1)])
        for number, present in enumerate(kinds):
            own = [Band(patch.lower.points, patch.upper.points) for patch in patches if patch.present == present]
            name = numeral(number + 1)
            shapes += [Area(tuple(frame.at(*at) for at in lower + upper[::-1]), wash(number)) for lower, upper in own]
            for piece in connected(own):
                shapes += mark(Strong(name), roomiest(piece, lines, frame), shapes, frame)
        for polynomial in dict.fromkeys(curve.polynomial for curve in curves if len(curve.polynomial.letters) > 1):
            equation = math(where(polynomial, Signs.EQ), self.sorts.part.domain)
            own_lines = [line for curve, line in zip(curves, lines) if curve.polynomial == polynomial]
            if label := line_label(equation, own_lines, lines, [*shapes, *_margins(shapes)], frame.box):
                shapes.append(label)
            else:
                notes.append(("Unmarked boundary: ", equation))
        if any(patch.present is None for patch in patches):
            notes.append("What is blank and has no number lies outside the domain.")
        chart = self.sorts.part.chart(zip(frame.xs, (0, side)), zip(frame.ys, (0, side)))
        return [Drawing(tuple(shapes), tuple(notes), chart)]

    def boundaries(self) -> Iterator[Curve]:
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


def _margins(shapes: list[Shape]) -> Iterator[Shape]:
    """Round the numerals, so that an equation is not read as running on into one."""
    return (Polyline(rectangle(shape.box.grown(5))) for shape in shapes if isinstance(shape, Label))


def _ticks(window: Window, crossing: Window, cuts: list[Formula], curves: list[Curve], coordinate: int) -> list[Tick]:
    """The values at which a boundary begins, ends or changes its formula, and then the domain's ends.

    Where the window is cut off means nothing in the game, so that gets no tick.
    """
    near = (window.span[1] - window.span[0]) / 500
    ends = [(curve.polynomial, curve.points[i]) for curve in curves for i in (0, -1)]

    def is_corner(polynomial: Formula, point: XY) -> bool:
        meeting = [other for other, at in ends if abs(at[0] - point[0]) + abs(at[1] - point[1]) < 4 * near]
        runs_out = any(isclose(approximate(end), point[1 - coordinate], rel_tol=1e-3) for end in crossing.cut_off)
        return meeting != [polynomial, polynomial] and not (runs_out and len(polynomial.letters) > 1)

    corners = [point[coordinate] for polynomial, point in ends if is_corner(polynomial, point)]
    marked = [cut for cut in cuts if any(abs(approximate(cut) - corner) < near for corner in corners)]
    level = [curve.points[0][coordinate] for curve in curves if _is_level(curve, coordinate)]
    # If not all can be written, the boundaries that are one value come first, and then the short ones.
    ticks = sorted(exact_ticks(marked), key=lambda t: (all(abs(t[0] - at) > near for at in level), width_of(t[1])))
    return ticks + exact_ticks(end for end in (window.low, window.high) if end not in window.cut_off)


def _is_level(curve: Curve, coordinate: int) -> bool:
    return len({point[coordinate] for point in curve.points}) == 1
