"""Two players' payoffs in a plane: those that are feasible, a convex set inside them, and marked points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from symgame.render.document import Inline, Strong
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import (
    GREY,
    XY,
    Area,
    Box,
    Dot,
    Drawing,
    Label,
    Polyline,
    Shape,
    Size,
    in_rows,
    ink,
    rectangle,
    wash,
)
from symgame.render.pictures.plots.axes import Frame, Tick, round_ticks

SIDE, LONE_SIDE = 135, 190


class PayoffPanel(NamedTuple):
    title: Inline
    feasible: tuple[XY, ...]
    corners: tuple[XY, ...]
    marked: tuple[XY, ...]
    marked_boxes: tuple[tuple[XY, XY], ...]  # by opposite corners; they may be flat
    across: tuple[Tick, ...]
    up: tuple[Tick, ...]


@dataclass(frozen=True)
class PayoffSets(Drawable):
    players: tuple[str, str]
    panels: tuple[PayoffPanel, ...]

    def drawings(self, room: Size) -> Sequence[Drawing]:
        side = min(SIDE if self.panels[1:] else LONE_SIDE, room.height - 60)
        return in_rows([self._panel(panel, side) for panel in self.panels], room.width)

    def _panel(self, panel: PayoffPanel, side: float) -> Drawing:
        xs, ys = (_range(values) for values in zip(*panel.feasible))
        frame = Frame(side, side, xs, ys)
        shapes: list[Shape] = [
            *frame.corner(),
            *frame.below([*panel.across, *round_ticks(*xs)], self.players[0]),
            *frame.beside([*panel.up, *round_ticks(*ys)], self.players[1]),
            Label(Strong(panel.title) if panel.title else "", (side / 2, side + 24)),
        ]
        feasible, inner = (_outline([frame.at(*xy) for xy in own]) for own in (panel.feasible, panel.corners))
        shapes += [Polyline(feasible, 0.5, GREY, dashed=True), Area(inner, wash(0)), Polyline(inner, 0.9, ink(0))]
        for start, end in panel.marked_boxes:
            outline = rectangle(Box(*frame.at(*start), *frame.at(*end)))
            shapes += [Area(outline, GREY), Polyline(outline, 2.0)]
        return Drawing((*shapes, *(Dot(frame.at(*xy), 2.6) for xy in panel.marked)))


def _range(values: Sequence[float]) -> tuple[float, float]:
    low, high = min(values), max(values)
    margin = 0.08 * (high - low) if high - low > 1e-9 * abs(high) else max(abs(high), 1)
    return low - margin, high + margin


def _outline(points: Sequence[XY]) -> tuple[XY, ...]:
    """The convex hull as a closed path, by Andrew's monotone chain."""

    def chain(ordered: Sequence[XY]) -> list[XY]:
        kept: list[XY] = []
        for x, y in ordered:
            while kept[1:]:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                kept.pop()
            kept.append((x, y))
        return kept

    return (*chain(sorted(points)), *chain(sorted(points, reverse=True)))
