"""The picture of payoffs against one parameter. In a zero-sum game that is the value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from symgame.algebra import (
    Kind,
    Variable,
)
from symgame.render.pictures.drawing import (
    BLACK,
    XY,
    Area,
    Dot,
    Drawing,
    Line,
    Shape,
    Size,
    first_clear,
    in_rows,
    ink,
    wash,
)
from symgame.render.pictures.picture import Picture
from symgame.render.pictures.plots.axes import Frame, Window, beside_line, exact_ticks, name_of, round_ticks
from symgame.render.pictures.plots.graphs import Graph
from symgame.render.pictures.plots.lattice import values_along

HEIGHT = 121  # points


@dataclass(frozen=True)
class Payoffs(Picture):
    axis: Variable
    window: Window
    graphs: tuple[tuple[int, str, Graph], ...]  # each with its player and its title

    def drawings(self, room: Size) -> list[Drawing]:
        width = min(250, room.width - 60) if len(self.graphs) == 1 else max(130, min(176, room.width / 2 - 56))
        return in_rows([self._panel(*graph, width) for graph in self.graphs], room.width, gap=10)

    def _panel(self, player: int, title: str, graph: Graph, width: float) -> Drawing:
        span = self.window.span
        ends = [end for end in (*graph.ends, self.window.low, self.window.high) if end not in self.window.cut_off]
        ticks = exact_ticks(ends) + (round_ticks(*span) if len({*ends}) < 2 else [])
        if self.axis.kind is Kind.WHOLE:
            ticks = exact_ticks(values_along(self.axis, self.window))
            span = 1.5 * ticks[0][0] - ticks[1][0] / 2, 1.5 * ticks[-1][0] - ticks[-2][0] / 2
        frame = Frame(width, HEIGHT, span, _range(graph.heights))
        shapes: list[Shape] = [*frame.corner(), *frame.below(ticks, name_of(self.axis))]
        shapes += frame.beside(round_ticks(*frame.ys), title)
        for band in graph.bands:
            shapes.append(Area(tuple((frame.x(x), min(max(frame.y(y), 0), HEIGHT)) for x, y in band), wash(player)))
        shapes += [Dot(at, 1.8, ink(player)) for x, y in graph.dots if 0 <= (at := frame.at(x, y))[1] <= HEIGHT]
        lines = [(text, part) for text, points in graph.curves for part in _clipped(points, frame)]
        shapes += [Line(points, 1.3, ink(player)) for _, points in lines]
        for text, points in dict(lines[::-1]).items():
            # A label that is as near another curve would be misread.
            others = [Line(other) for name, other in lines if name != text and other != points]
            places = (p for p in beside_line(text, points, BLACK) if not any(o.crosses(p.box.grown(5)) for o in others))
            if text and (label := first_clear(places, shapes, frame.box.grown(4))):
                shapes.append(label)
        return Drawing(tuple(shapes))


def _range(heights: list[float]) -> tuple[float, float]:
    """Wide enough for all the heights, unless a few run off towards a pole."""
    low, high = heights[0], heights[-1]
    near, far = heights[len(heights) // 8], heights[-1 - len(heights) // 8]
    if far > near:
        low, high = max(low, near - 4 * (far - near)), min(high, far + 4 * (far - near))
    margin = 0.12 * (high - low) if high - low > 1e-9 * abs(high) else max(abs(high), 1) / 2
    return low - margin, high + margin


def _clipped(points: Sequence[XY], frame: Frame) -> Iterator[tuple[XY, ...]]:
    parts = (frame.box.grown(0.01).clip(frame.at(*start), frame.at(*end)) for start, end in pairwise(points))
    for is_inside, group in groupby(parts, key=bool):
        if is_inside:
            run = [part for part in group if part]
            yield run[0][0], *(end for _, end in run)
