"""Tables, payoff matrices and displayed algebra, cut to fit their room.

A table that is too wide first takes smaller type, then wraps its widest columns, and at last
comes in several parts. One that is too long repeats its header in each part.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from symgame.render.document import Algebra, Grid, Inline, Matrix, Span
from symgame.render.latex.inline import inline
from symgame.render.latex.maths import Style
from symgame.render.latex.measure import NOTHING, Room, Slab, Tex, gap, glyph, joined

Row = Sequence[Tex]

PADDING = 1.1  # ems between two columns, which is twice the \tabcolsep that a table sets
NARROWEST = 8  # ems; no column is wrapped to less
SMALL = 0.925  # the width of \small type
STRETCH = 1.15  # of the distance between rows
TALL_LINE = 2.1  # the height of a line with a stacked fraction, in plain lines
LINKS = {"": "", "=": "$=$", "⇔": r"$\Leftrightarrow$", "⇒": r"$\Rightarrow$"}


@dataclass(frozen=True)
class Column:
    position: int
    width: float
    wraps: bool

    @staticmethod
    def holding(label: Tex, width: float) -> "Column":
        """For a name outside the table's own columns, wrapped to this width if it can be."""
        width = max(width, *label.runs)
        return Column(0, min(width, label.width), wraps=label.width > width + 1)

    def specification(self, alignment: str) -> str:
        ragged = {"l": r"\raggedright", "c": r"\centering"}[alignment]
        return rf">{{{ragged}\arraybackslash}}p{{{self.width + 0.1:.1f}em}}" if self.wraps else alignment


def grid(table: Grid, room: Room) -> Iterator[Slab]:
    header = _cells(table.header)
    rows = [_cells(row) for row in table.rows]
    if not (header or rows):
        return
    owners = [(i, span) for i, span in enumerate(table.groups) for _ in range(span.columns)]
    shares = [glyph("", min(inline(span.text).width / span.columns, NARROWEST)) for _, span in owners]
    measured = [row for row in (shares, header, *rows) if row]
    size, room = _type_size(measured, room)
    for columns in _parts(measured, table.stub, room.width / room.em):
        top = [r"\toprule", *_groups([owners[column.position] for column in columns] if owners else [], columns)]
        top += [_row(header, columns), r"\midrule"] if header else []
        above = room.line * (1 + STRETCH * bool(owners)) + (_height(header, columns, room) if header else 0)
        layout = "@{}" + "".join(column.specification("l") for column in columns) + "@{}"
        for chunk, height in _chunks(rows, columns, room, above):
            lines = [*top, *(_row(rows[i], columns) for i in chunk), r"\bottomrule"]
            yield Slab(centred(_tabular(layout, lines, size)), height + room.line)


def _groups(owners: list[tuple[int, Span]], columns: list[Column]) -> list[str]:
    """The row of headers over several columns, and the rules under them."""
    cells, rules, start = [], [], 0
    for owner in dict.fromkeys(owners):
        count, label = owners.count(owner), inline(owner[1].text)
        width = sum(column.width + PADDING for column in columns[start : start + count]) - PADDING
        layout = Column.holding(label, width).specification("l")
        left, right = start > 0, start + count < len(columns)
        cells.append(rf"\multicolumn{{{count}}}{{{'@{}' * (not left)}{layout}{'@{}' * (not right)}}}{{{label.source}}}")
        if label.source:
            rules.append(rf"\cmidrule({'l' * left}{'r' * right}){{{start + 1}-{start + count}}}")
        start += count
    return [" & ".join(cells) + r" \\", " ".join(rules)] if rules else []


def matrix(table: Matrix, room: Room) -> Iterator[Slab]:
    """The cells in boxes, with the column player's name above and the row player's at the left."""
    names = [inline(player) for player in (table.row_player, table.column_player)]
    header = [NOTHING, *_cells(table.columns)]
    rows = [
        [inline(label), *(joined(_cells(cell), gap(", ", 0.62)) for cell in cells)]
        for label, cells in zip(table.rows, table.cells)
    ]
    side = Column.holding(names[0], NARROWEST)
    size, room = _type_size([header, *rows], room, spare=side.width + PADDING)
    for columns in _parts([header, *rows], 1, room.width / room.em - side.width - PADDING):
        rule = rf"\cline{{2-{len(columns)}}}"
        width = max(sum(column.width + PADDING for column in columns[1:]), NARROWEST)
        over = Column.holding(names[1], width).specification("c")
        labels = (rf"\multicolumn{{1}}{{{c.specification('c')}}}{{{header[c.position].source}}}" for c in columns)
        top = [rf"\multicolumn{{1}}{{c}}{{}} & \multicolumn{{{len(columns) - 1}}}{{{over}}}{{{names[1].source}}} \\"]
        top += [" & ".join(labels) + r" \\ " + rule]
        layout = (columns[0].specification("l") if columns[0].wraps else "r") + "|"
        layout += "".join(column.specification("c") + "|" for column in columns[1:])
        above = STRETCH * room.line + _height(header, columns, room)
        # The name is lowered by half the header's height, to stand beside the middle of the boxes.
        name = rf"\begin{{tabular}}{{@{{}}{side.specification('l')}@{{}}}}\\ \\ {names[0].source}\end{{tabular}}"
        for chunk, height in _chunks(rows, columns, room, above):
            lines = [*top, *(f"{_row(rows[i], columns)} {rule}" for i in chunk)]
            yield Slab(centred(_tabular(layout, lines, size, beside=name)), height + room.line)


def algebra(block: Algebra, room: Room) -> Iterator[Slab]:
    rows = [
        [
            glyph(LINKS[line.link], 1),
            inline(line.content, Style.DISPLAY),
            inline(line.reason).between(r"\quad\small ", "") + glyph("", 1) if line.reason else NOTHING,
        ]
        for line in block.lines
    ]
    if not rows:
        return
    columns = _wrapped(rows, range(3), room.width / room.em - 1)
    layout = "@{\\quad}" + "".join(column.specification("l") for column in columns) + "@{}"
    for chunk, height in _chunks(rows, columns, room, 0):
        table = _tabular(layout, [_row(rows[i], columns) for i in chunk], "")
        yield Slab(f"\\noindent\\sgfit{{%\n{table}}}", height + room.line / 2)


def centred(box: str) -> str:
    return f"\\sgcentred{{%\n{box}}}"


def _tabular(layout: str, lines: list[str], size: str, beside: str = "") -> str:
    settings = rf"{size}\setlength\tabcolsep{{{PADDING / 2}em}}\renewcommand\arraystretch{{{STRETCH}}}%"
    return "\n".join([settings, rf"{beside}\begin{{tabular}}{{{layout}}}", *lines, r"\end{tabular}"])


def _cells(row: Sequence[Inline]) -> list[Tex]:
    return [inline(cell, Style.TABLE) for cell in row]


def _row(row: Row, columns: list[Column]) -> str:
    cells = (row[column.position] for column in columns)
    return " & ".join(rf"\sgtall {cell.source}\sgtall" if cell.tall else cell.source for cell in cells) + r" \\"


def _natural(rows: Sequence[Row], position: int) -> float:
    return max(row[position].width for row in rows)


def _type_size(rows: Sequence[Row], room: Room, spare: float = 0) -> tuple[str, Room]:
    width = spare + sum(_natural(rows, position) + PADDING for position in range(len(rows[0])))
    return ("", room) if width * room.em <= room.width else (r"\small", replace(room, em=SMALL * room.em))


def _least(rows: Sequence[Row], position: int) -> float:
    return min(_natural(rows, position), max(NARROWEST, *(run for row in rows for run in row[position].runs)))


def _parts(rows: Sequence[Row], stub: int, width: float) -> Iterator[list[Column]]:
    """The columns of each part. Wrapping is worth its ugliness only where it keeps the table in one piece."""
    count = len(rows[0])
    stub = min(stub, count - 1)
    needs = [_least(rows, position) + PADDING for position in range(count)]
    if sum(needs) - PADDING <= 1.08 * width:  # \sgfit makes up the rest
        yield _wrapped(rows, range(count), width)
        return
    needs = [max(need, min(_natural(rows, position) + PADDING, width / 3)) for position, need in enumerate(needs)]
    for run in runs(needs[stub:], width - sum(needs[:stub])):
        yield _wrapped(rows, [*range(stub), *(stub + i for i in run)], width)


def _wrapped(rows: Sequence[Row], positions: Sequence[int], width: float) -> list[Column]:
    """The columns, with the widest ones held to the greatest common width at which the table fits."""
    bounds = [(_least(rows, position), _natural(rows, position)) for position in positions]
    spare, cap = width - PADDING * (len(positions) - 1), width
    while cap > NARROWEST and sum(max(least, min(natural, cap)) for least, natural in bounds) > spare:
        cap -= 0.25
    widths = [(max(least, min(natural, cap)), natural) for least, natural in bounds]
    return [Column(position, taken, taken < natural) for position, (taken, natural) in zip(positions, widths)]


def _height(row: Row, columns: list[Column], room: Room) -> float:
    cells = ((row[column.position], column) for column in columns)
    lines = max(cell.lines(column.width) * (TALL_LINE if cell.tall else 1) for cell, column in cells)
    return room.line * (lines + STRETCH - 1)


def _chunks(rows: Sequence[Row], columns: list[Column], room: Room, above: float) -> Iterator[tuple[range, float]]:
    """The rows of each part, and its height. On a long page two parts fit, so that little of it stays blank."""
    heights = [_height(row, columns, room) for row in rows]
    limit = room.height - room.line
    if limit > 30 * room.line:
        limit *= 0.75 if above + sum(heights) <= 0.75 * limit else 0.51
    for run in runs(heights, limit - above) or [range(0)]:
        yield run, above + sum(heights[i] for i in run)


def runs(sizes: Sequence[float], limit: float) -> list[range]:
    """As few runs as stay within the limit, and of much the same size."""

    def greedy(limit: float) -> list[range]:
        starts, used = [], limit
        for i, size in enumerate(sizes):
            if not i or used + size > limit:
                starts.append(i)
                used = 0
            used += size
        return [range(start, end) for start, end in zip(starts, [*starts[1:], len(sizes)])]

    fewest = len(greedy(limit))
    return next(found for tenths in range(5, 11) if len(found := greedy(limit * tenths / 10)) <= fewest)
