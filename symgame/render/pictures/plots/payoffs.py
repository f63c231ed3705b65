"""The picture of payoffs against one parameter. In a zero-sum game that is the value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from symgame.algebra import (
    Kind,
    Variable,
)
from symgame.render.pictures.drawing import (
    XY,
    Area,
    Dot,
    Drawing,
    Line,
    Shape,
    Size,
    in_rows,
    ink,
    wash,
    width_of,
)
from symgame.render.pictures.picture import Picture
from symgame.render.pictures.plots.axes import WIDEST_TICK, Frame, Window, exact_ticks, line_label, name_of, round_ticks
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
        ticks = sorted(exact_ticks(dict.fromkeys(ends)), key=lambda tick: width_of(tick[1]))
        if sum(width_of(text) <= WIDEST_TICK for _, text in ticks) < 2:
            ticks += round_ticks(*span)
        if self.axis.kind is Kind.WHOLE:
            ticks = exact_ticks(values_along(self.axis, self.window))
            span = 1.5 * ticks[0][0] - ticks[1][0] / 2, 1.5 * ticks[-1][0] - ticks[-2][0] / 2
        frame = Frame(width, HEIGHT, span, _range(graph.heights))
        shapes: list[Shape] = [*frame.corner(), *frame.below(ticks, name_of(self.axis))]
        shapes += frame.beside(round_ticks(*frame.ys), title)
        for band in graph.bands:
            shapes.append(Area(tuple((frame.x(x), min(max(frame.y(y), 0), HEIGHT)) for x, y in band), wash(player)))
        shapes += [Dot(at, 1.8, ink(player)) for x, y in graph.dots if 0 <= (at := frame.at(x, y))[1] <= HEIGHT]
        drawn = [(text, Line(part, 1.3, ink(player))) for text, path in graph.curves for part in _clipped(path, frame)]
        lines = [line for _, line in drawn]
        shapes += dict.fromkeys(lines)
        for text in dict.fromkeys(text for text, _ in drawn if text):
            own = [line for name, line in drawn if name == text]
            if label := line_label(text, own, lines, shapes, frame.box.grown(4)):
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
