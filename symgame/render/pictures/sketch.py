"""A drawing in characters, for a terminal. Slanting lines are made of Braille dots."""

from itertools import pairwise

from symgame.render.pictures.drawing import LINE, MIDDLE, PALE, XY, Dot, Drawing, Label, Line
from symgame.render.pictures.plain import plain, wrapped

COLUMN = 4.4  # points across one character
BRAILLE = ((0x40, 0x80), (0x04, 0x20), (0x02, 0x10), (0x01, 0x08))  # a cell's dots, by row from the bottom

Cells = dict[tuple[int, int], str]  # by row, which counts upwards, and column


def sketch(drawing: Drawing, width: int) -> list[str]:
    cells: Cells = {}
    lettered: set[tuple[int, int]] = set()
    for shape in drawing.layers:
        match shape:
            case Line(points) if shape.colour != PALE and max(shape.box.width, shape.box.height) > 4:
                for start, end in pairwise(points):
                    _segment(cells, start, end, shape)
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


def _segment(cells: Cells, start: XY, end: XY, line: Line) -> None:
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = int(max(abs(dx), abs(dy))) + 1
    across, upright = "┅┇" if line.dashed else "━┃" if line.width > 1 else "─│"
    for step in range(steps + 1):
        x, y = start[0] + dx * step / steps, start[1] + dy * step / steps
        row, column = cell = _cell((x, y))
        if not dx or not dy:
            drawn = across if dx else upright
            cells[cell] = "┼" if {cells.get(cell), drawn} in ({"─", "│"}, {"┼", drawn}) and line.width <= 1 else drawn
        else:
            dot = BRAILLE[min(3, int(4 * (y / LINE - row + 0.5)))][x / COLUMN >= column]
            before = ord(cells.get(cell, " ")) - 0x2800
            cells[cell] = chr(0x2800 + (dot | before if 0 <= before < 0x100 else dot))
