"""An automaton: boxes in a row, with arrows to the right above them and arrows to the left below."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from symgame.render.document import Inline, Strong
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import (
    BLACK,
    LINE,
    MIDDLE,
    RIGHT,
    XY,
    Area,
    Box,
    Drawing,
    Label,
    Polyline,
    Shape,
    Size,
    rectangle,
    width_of,
)
from symgame.render.pictures.plain_text import plain
from symgame.render.pictures.sketch import COLUMN, sketch

PORT = 3 * COLUMN  # between two arrows on one side of a box
HEIGHT = 3 * LINE
TIPS = {(1, 0): "▶", (0, 1): "▲", (0, -1): "▼"}


class Vertex(NamedTuple):
    name: Inline
    detail: Inline


class Edge(NamedTuple):
    source: int
    target: int
    label: Inline

    @property
    def side(self) -> int:
        """1 above the boxes, and −1 below."""
        return 1 if self.target >= self.source else -1

    @property
    def span(self) -> tuple[int, int]:
        return min(self.source, self.target), max(self.source, self.target)


@dataclass(frozen=True)
class AutomatonPicture(Drawable):
    """It starts in the first vertex."""

    vertices: tuple[Vertex, ...]
    edges: tuple[Edge, ...]
    in_characters: bool = False

    def drawings(self, room: Size) -> Sequence[Drawing]:
        """If the labels make it too wide, the arrows get numbers, and a key."""
        if (whole := self._drawing(self.edges)).box.width <= room.width:
            return [whole]
        numbers = {label: str(i) for i, label in enumerate(dict.fromkeys(edge.label for edge in self.edges), 1)}
        numbered = self._drawing([edge._replace(label=numbers[edge.label]) for edge in self.edges])
        return [replace(numbered, notes=tuple((f"{number}: ", label) for label, number in numbers.items()))]

    def text(self, width: int) -> str:
        (drawing,) = replace(self, in_characters=True).drawings(Size((width - 2) * COLUMN, 0))
        if drawing.box.width <= width * COLUMN:
            return "\n".join(sketch(drawing, width))
        return "\n".join(
            line
            for i, (name, detail) in enumerate(self.vertices)
            for line in (
                f"{plain(name)}: {plain(detail)}",
                *(f"  {plain(e.label)} → {plain(self.vertices[e.target].name)}" for e in self.edges if e.source == i),
            )
        )

    def _width(self, content: Inline) -> float:
        return COLUMN * (len(plain(content)) if self.in_characters else round(width_of(content) / COLUMN))

    def _drawing(self, edges: Sequence[Edge]) -> Drawing:
        edges = sorted(edges, key=lambda edge: edge.span[1] - edge.span[0])
        boxes = self._boxes(edges)
        shapes: list[Shape] = [*self._arrow([(-5 * COLUMN, 2 * LINE), (0, 2 * LINE)], (1, 0))]
        shapes.append(Label("start", (-7 * COLUMN, 2 * LINE - MIDDLE), RIGHT))
        for (name, detail), box in zip(self.vertices, boxes):
            middle = (box.left + box.right) / 2
            shapes += [Polyline(rectangle(box)), Label(Strong(name), (middle, 2 * LINE - MIDDLE))]
            shapes.append(Label(detail, (middle, LINE - MIDDLE)))
        drawn: list[tuple[Edge, int]] = []
        for edge in edges:
            (low, high), side = edge.span, edge.side
            near = [(other, level) for other, level in drawn if other.side == side]
            inside = (
                n
                for other, n in near
                if other.span == edge.span
                or (other.span[0] < high and low < other.span[1])
                or (low <= other.span[0] == other.span[1] <= high)
            )
            level = 1 + max(inside, default=0)
            if low == high:  # a loop stands in the middle of its box
                middle, reach = (boxes[low].left + boxes[low].right) / 2, level * PORT
                left, right = middle - reach, middle + reach
            else:  # shorter arrows take the outer places, so that longer ones pass over them
                left = boxes[low].right - PORT * (1 + sum(o.span[0] == low < o.span[1] for o, _ in near))
                right = boxes[high].left + PORT * (1 + sum(o.span[0] < o.span[1] == high for o, _ in near))
            base = HEIGHT if side > 0 else 0
            y = base + side * 2 * LINE * level
            points = [(left, base), (left, y), (right, y), (right, base)][::side]
            shapes += self._arrow(points, (0, -side))
            shapes.append(Label(edge.label, ((left + right) / 2, y + side * self._lift - MIDDLE)))
            drawn.append((edge, level))
        return Drawing((*shapes, Label("", (0, -LINE / 2))))  # the empty label keeps a caption off the boxes

    @property
    def _lift(self) -> float:
        return LINE if self.in_characters else 0.7 * LINE

    def _boxes(self, edges: Sequence[Edge]) -> list[Box]:
        boxes: list[Box] = []
        for i, vertex in enumerate(self.vertices):
            loops = [self._width(edge.label) for edge in edges if edge.span == (i, i)]
            ports = max(
                sum(edge.side == side and edge.span[end] == i != edge.span[1 - end] for edge in edges)
                for side in (1, -1)
                for end in (0, 1)
            )
            middle = max(2 * PORT * len(loops), *loops) + 2 * COLUMN if loops else 0
            width = max(
                self._width(vertex.name) + 6 * COLUMN,
                self._width(vertex.detail) + 4 * COLUMN,
                (2 * ports + 1) * PORT + middle,
            )
            needs = (boxes[e.span[0]].right + self._width(e.label) for e in edges if e.span[0] < e.span[1] == i)
            left = max([boxes[-1].right + 2 * PORT, *needs]) if boxes else 0
            boxes.append(Box(left, 0, left + 2 * COLUMN * round(width / (2 * COLUMN) + 0.25), HEIGHT))
        return boxes

    def _arrow(self, points: list[XY], direction: tuple[int, int]) -> Iterator[Shape]:
        (x, y), (dx, dy) = points[-1], direction
        if self.in_characters:
            (x0, y0), y1 = points[0], points[1][1]
            start = (x0, y0 + LINE * ((y1 > y0) - (y1 < y0)))
            end = (x - dx * COLUMN, y - dy * LINE)
            yield Polyline((start, *points[1:-1], end))
            yield Label(TIPS[direction], (end[0], end[1] - MIDDLE))
            return
        yield Polyline(tuple(points))
        yield Area(
            ((x, y), (x - 5 * dx + 2 * dy, y - 5 * dy + 2 * dx), (x - 5 * dx - 2 * dy, y - 5 * dy - 2 * dx)), BLACK
        )
