"""Two parameters of which at least one is whole: a square for each pair of values, numbered by what holds there."""

from dataclasses import dataclass
from math import ceil

from symgame.algebra import Formula, Kind, Variable, approximate
from symgame.algebra.roots import floor
from symgame.render.document import Inline, Strong
from symgame.render.pictures.drawing import (
    GREY,
    LINE,
    MIDDLE,
    Area,
    Box,
    Drawing,
    Label,
    Shape,
    Size,
    rectangle,
    wash,
)
from symgame.render.pictures.picture import Picture
from symgame.render.pictures.plots.axes import Frame, Window, exact_ticks, name_of, round_step
from symgame.render.pictures.plots.sorts import Sorts
from symgame.render.pictures.plots.strips import present_at

SIDE = 12  # values along an axis that has no end
CELL = Size(17.6, LINE)
TIE = "="


@dataclass(frozen=True)
class Lattice(Picture):
    sorts: Sorts
    across: tuple[Formula, ...]
    up: tuple[Formula, ...]

    def drawings(self, room: Size) -> list[Drawing]:
        x, y = self.sorts.part.axes
        columns, rows = len(self.across), len(self.up)
        frame = Frame(columns * CELL.width, (rows + 1) * CELL.height, (-0.5, columns - 0.5), (-1, rows))
        ties = frozenset(i for i, sort in enumerate(self.sorts.sorts) if sort.is_tie)
        kinds: dict[frozenset[int], int] = {}
        shapes: list[Shape] = []
        has_ties = False
        for column, across in enumerate(self.across):
            for row, up in enumerate(self.up):
                if (present := present_at(self.sorts, {x: across, y: up})) is None:
                    continue
                left, middle = frame.at(column, row)
                if present & ties:
                    has_ties = True
                    shapes.append(Label(TIE, (left, middle - MIDDLE), colour=GREY))
                    continue
                number = kinds.setdefault(present, len(kinds))
                square = Box(left - CELL.width / 2, middle - LINE / 2, left + CELL.width / 2, middle + LINE / 2)
                shapes.append(Area(rectangle(square.grown(-0.6)), wash(number)))
                shapes.append(Label(str(number + 1), (left, middle - MIDDLE)))
        shapes += frame.corner()
        shapes += frame.below([(i, text) for i, (_, text) in enumerate(exact_ticks(self.across))], name_of(x))
        shapes += frame.beside([(i, text) for i, (_, text) in enumerate(exact_ticks(self.up))], name_of(y))
        notes: list[Inline] = [(Strong(str(i + 1)), ": ", self.sorts.names(present)) for present, i in kinds.items()]
        notes += [(Strong(TIE), ": a tie, with further equilibria")] * has_ties
        return [Drawing(tuple(shapes), tuple(notes))]


def values_along(variable: Variable, window: Window) -> tuple[Formula, ...]:
    """About a dozen evenly spaced values, which are all of them where a whole parameter has no more."""
    low, high = window.span
    if variable.kind is not Kind.WHOLE:
        step = round_step((high - low) / 6)
        return tuple(step * i for i in range(ceil(low / approximate(step)), floor(window.high / step) + 1))
    first, last = floor(window.low), floor(window.high)
    if window.high in window.cut_off:
        last = max(last, first + SIDE - 1)
    elif window.low in window.cut_off:
        first = min(first, last - SIDE + 1)
    return tuple(map(Formula, range(first, last + 1, (last - first) // (SIDE + 2) + 1)))
