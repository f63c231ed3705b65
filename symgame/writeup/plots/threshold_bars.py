"""One parameter: a bar for each sort of equilibrium, over the values at which it exists."""

from dataclasses import dataclass
from itertools import pairwise

from symgame.algebra import Formula, approximate
from symgame.algebra.roots import by_value
from symgame.render.document import Inline
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import (
    ASCENT,
    INKS,
    LEFT,
    LINE,
    MIDDLE,
    PALE,
    RIGHT,
    Dot,
    Drawing,
    Label,
    Polyline,
    Shape,
    Size,
    width_of,
)
from symgame.render.pictures.footnotes import Footnotes
from symgame.render.pictures.plots.axes import WIDEST_TICK, Tick
from symgame.writeup.mathematics import math
from symgame.writeup.plots.sorts import Sorts
from symgame.writeup.plots.windows import Extent, Window, name_of

LONGEST_AXIS = 270  # points
CLOSEST = 7  # thresholds that would stand closer than this are spaced evenly


@dataclass(frozen=True)
class ThresholdBars(Drawable):
    sorts: Sorts
    window: Window
    omits_ties: bool = False  # then the same play may hold at an open end, so none is marked but the domain's

    def drawings(self, room: Size) -> list[Drawing]:
        window, sorts = self.window, self.sorts
        present = [sorts.at({window.variable: stretch.inside}) for stretch in window.line]
        rows = [(sort.name, window.extents(i in here for here in present)) for i, sort in enumerate(sorts.sorts)]
        if not sorts.is_numbered:
            rows.sort(key=lambda row: [(_value(bar.first.low), _value(bar.last.high)) for bar in row[1]])
        names = max((width_of(name) for name, _ in rows), default=0)
        pitch = LINE if names < 0.5 * room.width else 2 * LINE  # a long name stands above its bar
        length = min(LONGEST_AXIS, room.width - 50 - (names if pitch == LINE else 0))
        count = max(3, int((room.height - 4 * LINE) // pitch))
        return [self._drawing(rows[start : start + count], length, pitch) for start in range(0, len(rows) or 1, count)]

    def _drawing(self, rows: list[tuple[Inline, list[Extent]]], length: float, pitch: float) -> Drawing:
        ends = {end for _, bars in rows for bar in bars for end in (bar.first.low, bar.last.high) if end is not None}
        values = sorted(ends | {self.window.low, self.window.high}, key=by_value)
        low, high = self.window.span
        places = [length * (approximate(value) - low) / (high - low) for value in values]
        notes: list[Inline] = []
        if min(right - left for left, right in pairwise(places)) < CLOSEST:
            places, notes = [length * i / (len(values) - 1) for i in range(len(values))], ["The axis is not to scale."]
        xs: dict[Formula | None, float] = dict(zip(values, places))
        bounded = [value for value in values if value not in self.window.cut_off]
        may_be_open = (self.window.low, self.window.high) if self.omits_ties else bounded
        letter = name_of(self.window.variable)
        shapes: list[Shape] = [Polyline(((0, 0), (length, 0))), Label(letter, (length + 9, -MIDDLE), LEFT)]
        shapes += [Polyline(((xs[value], 0), (xs[value], pitch * len(rows) + 4)), 0.4, PALE) for value in bounded]
        footnotes = Footnotes(WIDEST_TICK)
        shapes += _ticks([(xs[value], footnotes.short(math(value))) for value in bounded])
        for row, (name, bars) in enumerate(reversed(rows)):
            y = LINE + pitch * row
            at, align = ((-11, y - MIDDLE), RIGHT) if pitch == LINE else ((0, y + LINE - MIDDLE - 2), LEFT)
            shapes.append(Label(name, at, align, backed=align == LEFT))
            for bar in bars:
                shapes.append(Polyline(((xs[bar.first.low], y), (xs[bar.last.high], y)), 2.2, INKS[0]))
                tips = ((bar.first.low, bar.first), (bar.last.high, bar.last))
                marked = ((end, tip) for end, tip in tips if end in bounded and (tip.is_point or end in may_be_open))
                shapes += [Dot((xs[end], y), 2.3, INKS[0], not tip.is_point) for end, tip in marked]
        chart = self.sorts.part.chart(zip(map(approximate, values), places), height=pitch * len(rows) + 4)
        return Drawing(tuple(shapes), (*notes, *footnotes.notes()), chart)


def _ticks(ticks: list[Tick]) -> list[Shape]:
    """Every threshold is written, on a lower line if it must be."""
    shapes: list[Shape] = []
    taken: list[float] = []  # how far each line is filled
    for x, text in ticks:
        half = width_of(text) / 2
        row = next((i for i, filled in enumerate(taken) if filled + 5 < x - half), len(taken))
        taken[row : row + 1] = [x + half]
        shapes += [Polyline(((x, 0), (x, -3))), Label(text, (x, -6 - ASCENT - LINE * row))]
    return shapes


def _value(end: Formula | None) -> float:
    return approximate(end or Formula(0))
