"""A drawing in characters, for a terminal. Slanting lines are made of Braille dots."""

from collections.abc import Iterator
from itertools import pairwise

from symgame.render.pictures.drawing import LINE, MIDDLE, PALE, XY, Area, Dot, Drawing, Label, Polyline
from symgame.render.pictures.plain_text import plain, wrapped

COLUMN = 4.4  # points across one character
BRAILLE = ((0x40, 0x80), (0x04, 0x20), (0x02, 0x10), (0x01, 0x08))  # a cell's dots, by row from the bottom
# Level, upright, and the four corners.
LIGHT, HEAVY, DASHED, FAINT = "─│┌┐└┘", "━┃┏┓┗┛", "┅┇┏┓┗┛", "······"
TURNS = ("dr", "dl", "ru", "lu")

Cells = dict[tuple[int, int], str]  # by row, which counts upwards, and column


def sketch(drawing: Drawing, width: int) -> list[str]:
    cells: Cells = {}
    lettered: set[tuple[int, int]] = set()
    for shape in drawing.layers:
        match shape:
            case Polyline(points) if max(shape.box.width, shape.box.height) > 4:  # a tick is too small to show
                is_ruled = all(abs(a - c) < 1e-3 or abs(b - d) < 1e-3 for (a, b), (c, d) in pairwise(points))
                (_ruled if is_ruled else _dotted)(cells, shape)
            case Area(points, _, shade) if shade:
                cells.update(dict.fromkeys(_inside(points), shade))
            case Dot(at, hollow=hollow):
                cells[_cell(at)] = "○" if hollow else "●"
            case Label(content, (x, y), align):
                text = plain(content)
                row, column = _cell((x, y + MIDDLE))
                column -= round(align * (len(text) - 1))
                while any((row, column + i) in lettered for i in range(-1, len(text))):
                    column += 1
                lettered.update((row, column + i) for i in range(len(text)))
                cells.update(((row, column + i), character) for i, character in enumerate(text))
    rows, columns = zip(*cells)
    lines = [
        "".join(cells.get((row, column), " ") for column in range(min(columns), max(columns) + 1)).rstrip()
        for row in range(max(rows), min(rows) - 1, -1)
    ]
    return lines + [line for note in drawing.notes for line in wrapped(note, width)]


def _cell(point: XY) -> tuple[int, int]:
    return round(point[1] / LINE), round(point[0] / COLUMN)


def _inside(outline: tuple[XY, ...]) -> Iterator[tuple[int, int]]:
    """The cells whose middles lie in a polygon."""
    rows = [row for row, _ in map(_cell, outline)]
    for row in range(min(rows), max(rows) + 1):
        y, sides = row * LINE, pairwise((*outline, outline[0]))
        xs = sorted(x0 + (x1 - x0) * (y - y0) / (y1 - y0) for (x0, y0), (x1, y1) in sides if (y0 < y) != (y1 < y))
        for left, right in zip(xs[::2], xs[1::2]):
            yield from ((row, column) for column in range(round(left / COLUMN), round(right / COLUMN) + 1))


def _ruled(cells: Cells, line: Polyline) -> None:
    """A path of level and upright segments, with corners where it turns."""
    arms: dict[tuple[int, int], set[str]] = {}
    for (row, column), end in pairwise(map(_cell, line.points)):
        while (row, column) != end:
            up, right = (end[0] > row) - (end[0] < row), (end[1] > column) - (end[1] < column)
            out, back = tuple(("ud" if up > 0 else "du") if up else ("rl" if right > 0 else "lr"))
            arms.setdefault((row, column), set()).add(out)
            row, column = (row + up, column) if up else (row, column + right)
            arms.setdefault((row, column), set()).add(back)
    pen = FAINT if line.colour == PALE else DASHED if line.dashed else HEAVY if line.width > 1 else LIGHT
    for cell, own in arms.items():
        if line.colour != PALE or cell not in cells:
            turn = "".join(sorted(own))
            cells[cell] = pen[2 + TURNS.index(turn)] if turn in TURNS else pen[not own & {"l", "r"}]


def _dotted(cells: Cells, line: Polyline) -> None:
    for (x0, y0), (x1, y1) in pairwise(line.points):
        steps = int(max(abs(x1 - x0), abs(y1 - y0))) + 1
        for x, y in ((x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps) for i in range(steps + 1)):
            row, column = cell = _cell((x, y))
            dot = BRAILLE[min(3, int(4 * (y / LINE - row + 0.5)))][x / COLUMN >= column]
            before = ord(cells.get(cell, " ")) - 0x2800
            cells[cell] = chr(0x2800 + (dot | before if 0 <= before < 0x100 else dot))
