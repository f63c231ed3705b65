"""Two parameters of which at least one is whole: a square for each pair of values, numbered by what holds there."""

from dataclasses import dataclass

from symgame.algebra import Formula, approximate
from symgame.render.document import Strong
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import GREY, LINE, MIDDLE, Area, Box, Drawing, Label, Shape, Size, rectangle, wash
from symgame.render.pictures.plots.axes import Frame
from symgame.writeup.plots.sorts import Sorts
from symgame.writeup.plots.strips import present_at
from symgame.writeup.plots.windows import exact_ticks, name_of

CELL = Size(17.6, LINE)
TIE = "="


@dataclass(frozen=True)
class Lattice(Drawable):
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
        notes = self.sorts.key([(str(i + 1), present) for present, i in kinds.items()])
        if has_ties:
            notes.append((Strong(TIE), ": a tie, with further equilibria"))
        chart = self.sorts.part.chart(
            ((approximate(value), frame.x(i)) for i, value in enumerate(self.across)),
            ((approximate(value), frame.y(i)) for i, value in enumerate(self.up)),
        )
        return [Drawing(tuple(shapes), tuple(notes), chart)]
