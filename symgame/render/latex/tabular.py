"""Tables, payoff matrices and displayed algebra. Each part of one that must be cut repeats its headers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.algebra.writing.notation import Chain
from symgame.render.document import Algebra, AlgebraLine, Grid, Inline, Link, Math, Matrix, Span
from symgame.render.document import joined as separated
from symgame.render.latex.fitting import (
    NARROWEST,
    PADDING,
    STRETCH,
    ColumnFit,
    Row,
    chunks,
    parts,
    row_height,
    runs,
    type_size,
    wrapped,
)
from symgame.render.latex.inline import inline
from symgame.render.latex.maths import Style
from symgame.render.latex.measure import NOTHING, Room, Slab, Tex, gap, glyph, joined
from symgame.render.latex.sentences import parts_of

MOST_ROWS_APART = 11  # a table that is cut across is first cut into runs of rows, so that a row's parts stay near
WORTH_STACKING = 4  # ems saved
SHORTEST_LINE = 3  # ems
OVERHANG = 1.5  # ems by which a header may widen its columns, rather than wrap
APART = r"\noalign{\vskip2pt}"  # between two lines of stacked fractions
LINKS = {"": "", "=": "$=$", "⇔": r"$\Leftrightarrow$", "⇒": r"$\Rightarrow$"}
ARROWS: dict[Inline, Link] = {"  ⇔  ": "⇔", "  ⇒  ": "⇒"}  # as they stand inside a line
EQUALS: dict[Inline, Link] = {" = ": "="}


def fits(table: Grid, room: Room) -> bool:
    """Whether every row fits on one line, at the normal size."""
    return not type_size([row for row in (_cells(table.header), *_alike(table.rows)) if row], room)[0]


def grid(table: Grid, room: Room) -> Iterator[Slab]:
    header = _cells(table.header)
    rows = _alike(table.rows)
    if not (header or rows):
        return
    owners = [(i, span) for i, span in enumerate(table.groups) for _ in range(span.columns)]
    shares = [glyph("", max(inline(span.text).runs) / span.columns) for _, span in owners]
    measured = [row for row in (shares, header, *rows) if row]
    size, small = type_size(measured, room)
    groups = [i if span.text else -column for column, (i, span) in enumerate(owners, 1)]
    split = list(parts(measured, table.stub, small.width / small.em, 1 / 7, groups))
    if len(split) > 1 and len({row[: table.stub] for row in table.rows}) < len(rows):
        yield from grid(_numbered(table), room)
        return
    if len(split) > 1 and len(rows) > MOST_ROWS_APART:
        for run in runs([1] * len(rows), MOST_ROWS_APART):
            yield from grid(replace(table, rows=table.rows[run.start : run.stop]), room)
        return
    room = small
    for columns in split:
        top = [r"\toprule", *_groups([owners[column.position] for column in columns] if owners else [], columns)]
        top += [_row(header, columns), r"\midrule"] if header else []
        above = room.line * (1 + STRETCH if owners else 1) + (row_height(header, columns, room) if header else 0)
        layout = "@{}" + "".join(column.specification("l") for column in columns) + "@{}"
        for chunk, height in chunks(rows, columns, room, above):
            is_wrapped = any(rows[i][each.position].width > each.width for i in chunk for each in columns)
            body = ("\\addlinespace[2.5pt]\n" if is_wrapped else "\n").join(_row(rows[i], columns) for i in chunk)
            lines = [*top, body, r"\bottomrule"]
            yield Slab(centred(_tabular(layout, lines, size)), height + room.line, _width(columns, room))


def _numbered(table: Grid) -> Grid:
    """So that a row can be followed from one part to the next."""
    rows = tuple((f"{i}.", *row) for i, row in enumerate(table.rows, 1))
    return Grid(table.header and ("", *table.header), rows, table.groups and (Span(""), *table.groups), table.stub + 1)


def _groups(owners: list[tuple[int, Span]], columns: list[ColumnFit]) -> list[str]:
    """The row of headers over several columns, and the rules under them."""
    cells, rules, start = [], [], 0
    for owner in dict.fromkeys(owners):
        count, label = owners.count(owner), inline(owner[1].text)
        width = sum(column.width + PADDING for column in columns[start : start + count]) - PADDING
        layout = ColumnFit.holding(label, width + OVERHANG).specification("l")
        left, right = start > 0, start + count < len(columns)
        layout = ("" if left else "@{}") + layout + ("" if right else "@{}")
        cells.append(rf"\multicolumn{{{count}}}{{{layout}}}{{{label.source}}}")
        if label.source:
            rules.append(rf"\cmidrule({'l' if left else ''}{'r' if right else ''}){{{start + 1}-{start + count}}}")
        start += count
    return [" & ".join(cells) + r" \\", " ".join(rules)] if rules else []


def matrix(table: Matrix, room: Room) -> Iterator[Slab]:
    """The cells in boxes, with the column player's name above and the row player's at the left."""
    names = [inline(player) for player in (table.row_player, table.column_player)]
    header = [NOTHING, *_cells(table.columns)]
    style = _style([[payoff for cell in cells for payoff in cell] for cells in table.cells])
    rows = [
        [inline(label), *(joined(_cells(cell, style), gap(", ", 0.62)) for cell in cells)]
        for label, cells in zip(table.rows, table.cells)
    ]
    side = ColumnFit.holding(names[0], NARROWEST)
    size, room = type_size([header, *rows], room, spare=side.width + PADDING)
    for columns in parts([header, *rows], 1, room.width / room.em - side.width - PADDING, share=1 / 3):
        rule = rf"\cline{{2-{len(columns)}}}"
        width = max(sum(column.width + PADDING for column in columns[1:]), NARROWEST)
        over = ColumnFit.holding(names[1], width).specification("c")
        labels = (rf"\multicolumn{{1}}{{{c.specification('c')}}}{{{header[c.position].source}}}" for c in columns)
        top = [rf"\multicolumn{{1}}{{c}}{{}} & \multicolumn{{{len(columns) - 1}}}{{{over}}}{{{names[1].source}}} \\"]
        top += [" & ".join(labels) + r" \\ " + rule]
        layout = (columns[0].specification("l") if columns[0].wraps else "r") + "|"
        layout += "".join(column.specification("c") + "|" for column in columns[1:])
        above = STRETCH * room.line + row_height(header, columns, room)
        # The name is lowered by half the header's height, to stand beside the middle of the boxes.
        name = rf"\begin{{tabular}}{{@{{}}{side.specification('l')}}}\\ \\ {names[0].source}\end{{tabular}}"
        for chunk, height in chunks(rows, columns, room, above):
            lines = [*top, *(f"{_row(rows[i], columns)} {rule}" for i in chunk)]
            yield Slab(
                centred(_tabular(layout, lines, size, beside=name)), height + room.line, _width([side, *columns], room)
            )


def algebra(block: Algebra, room: Room) -> Iterator[Slab]:
    reasons = max((inline(line.reason).width + 1 for line in block.lines if line.reason), default=0)
    width = room.width / room.em - 4 * PADDING - min(reasons, NARROWEST)
    lines = [part for line in block.lines for part in _within(line, width)]
    rows = [
        [
            glyph(LINKS[line.link], 1),
            inline(line.content, Style.DISPLAY),
            inline(line.reason).between(r"\quad\small ", "") + glyph("", 1) if line.reason else NOTHING,
        ]
        for line in lines
    ]
    if not rows:
        return
    if room.has_overlays:
        shown = next((i for i, line in enumerate(lines) if line.link), len(lines))
        rows[shown:] = map(_uncovered, rows[shown:])
    columns = wrapped(rows, range(3), room.width / room.em - 1)
    layout = "@{\\quad}" + "".join(column.specification("l") for column in columns) + "@{}"
    for chunk, height in chunks(rows, columns, room, 0):
        apart = (APART if i > chunk.start and rows[i - 1][1].tall and rows[i][1].tall else "" for i in chunk)
        table = _tabular(layout, [space + _row(rows[i], columns) for space, i in zip(apart, chunk)], "")
        yield Slab(f"\\sgdisplay{{%\n{table}}}", height + room.line / 2, _width(columns, room))


def _within(line: AlgebraLine, width: float) -> list[AlgebraLine]:
    """A chain that is too wide gets a line for each link: of its equivalences, or else of its equal signs."""
    if inline(line.content, Style.DISPLAY).width <= width:
        return [line]
    pieces = parts_of(line.content)
    match pieces:
        case [Math(Chain(operands, signs))] if {*signs} == {"="}:
            pieces = parts_of(separated(map(Math, operands), " = "))
    links = ARROWS if ARROWS.keys() & pieces else {} if line.link in ("⇔", "⇒") else EQUALS
    lines = [AlgebraLine((), line.link)]
    for piece in pieces:
        is_a_name = len(lines) == 1 and inline(lines[0].content).width < SHORTEST_LINE  # as in q = …
        if piece in links and not is_a_name:
            lines.append(AlgebraLine((), links[piece]))
        else:
            lines[-1] = replace(lines[-1], content=(lines[-1].content, piece))
    return [*lines[:-1], replace(lines[-1], reason=line.reason)]


def _width(columns: Sequence[ColumnFit], room: Room) -> float:
    return room.em * sum(column.width + PADDING for column in columns)


def _uncovered(row: Row) -> list[Tex]:
    """The row appears at the next click."""
    return [cell.between(rf"\leavevmode\uncover<{'.' if i else '+'}->{{", "}") for i, cell in enumerate(row)]


def centred(box: str) -> str:
    return f"\\sgcentred{{%\n{box}}}"


def labelled(source: str, label: str) -> str:
    """With its number. A table that was put as a list has the number above it."""
    table = source.removeprefix(r"\sgcentred")
    return (
        rf"\sgtable{{{label}}}" + table
        if table != source
        else rf"\sgtablenumber{{{label}}}\nopagebreak" + f"\n{source}"
    )


def _tabular(layout: str, lines: list[str], size: str, beside: str = "") -> str:
    settings = rf"{size}\setlength\tabcolsep{{{PADDING / 2}em}}\renewcommand\arraystretch{{{STRETCH}}}%"
    return "\n".join([settings, rf"{beside}\begin{{tabular}}{{{layout}}}", *lines, r"\end{tabular}"])


def _cells(row: Sequence[Inline], style: Style = Style.CELL) -> list[Tex]:
    return [inline(_with_odds_tied(cell), style) for cell in row]


def _with_odds_tied(cell: Inline) -> Inline:
    """A cell does not break between "Out with" and its probability."""
    if isinstance(cell, tuple):
        return tuple(map(_with_odds_tied, cell))
    return "\u00a0with\u00a0" if cell == " with " else cell


def _style(rows: Sequence[Sequence[Inline]]) -> Style:
    """A table stacks all its fractions or none: all, if half its rows have one with brackets, or if one is long."""
    needy = [[cell for cell in row if inline(cell, Style.TABLE).tall] for row in rows]
    savings = (inline(cell).width - inline(cell, Style.TABLE).width for row in needy for cell in row)
    is_worth_it = 2 * sum(map(bool, needy)) >= len(rows) or max(savings, default=0) > WORTH_STACKING
    return Style.TALL_CELL if is_worth_it else Style.CELL


def _alike(rows: Sequence[Sequence[Inline]]) -> list[list[Tex]]:
    style = _style(rows)
    return [_cells(row, style) for row in rows]


def _row(row: Row, columns: list[ColumnFit]) -> str:
    cells = (row[column.position] for column in columns)
    return " & ".join(map(_with_headroom, cells)) + r" \\"


def _with_headroom(cell: Tex) -> str:
    """Keeps a stacked fraction, or a line under a payoff, off the rules."""
    is_marked = r"\underline" in cell.source or r"\sgdashed" in cell.source
    if cell.tall:
        above = r"\rule{0pt}{4.6ex}" if r"\dfrac{" in cell.source and r"\sqrt" in cell.source else r"\sgtall "
        return rf"{above}{cell.source}\sgdeep{{{3.1 if is_marked else 2.4}}}"
    return cell.source + r"\sgdeep{1.45}" if is_marked else cell.source
