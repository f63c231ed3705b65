"""Fits a table to the page or slide.

One that is too wide first takes smaller type, then wraps its widest columns, and at last comes in
several parts. One that is too long is split between rows.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from symgame.render.latex.measure import Room, Tex

Row = Sequence[Tex]

PADDING = 1.1  # ems between two columns, which is twice the \tabcolsep that a table sets
NARROWEST = 8  # ems; no column is wrapped to less
SMALL = 0.925  # the width of \small type
STRETCH = 1.25  # of the distance between rows
TALL_LINE = 2.05  # the height of a line with a stacked fraction, in plain lines


@dataclass(frozen=True)
class ColumnFit:
    position: int
    width: float
    wraps: bool

    @staticmethod
    def holding(label: Tex, width: float) -> "ColumnFit":
        """For a name outside the table's own columns, wrapped to this width if it can be."""
        width = max(width, *label.runs)
        return ColumnFit(0, min(width, label.width), wraps=label.width > width + 1)

    def specification(self, alignment: str) -> str:
        ragged = {"l": r"\raggedright", "c": r"\centering"}[alignment]
        return (
            rf">{{{ragged}\arraybackslash\lineskip4pt\lineskiplimit3pt}}p{{{self.width + 0.1:.1f}em}}"
            if self.wraps
            else alignment
        )


def _natural(rows: Sequence[Row], position: int) -> float:
    return max(row[position].width for row in rows)


def type_size(rows: Sequence[Row], room: Room, spare: float = 0) -> tuple[str, Room]:
    width = spare + sum(_natural(rows, position) + PADDING for position in range(len(rows[0])))
    return ("", room) if width * room.em <= room.width else (r"\small", replace(room, em=SMALL * room.em))


def _least(rows: Sequence[Row], position: int) -> float:
    """A long header over short cells may wrap to less than any other column."""
    cells = sorted(row[position].width for row in rows)
    usual = min(NARROWEST, max(cells[-2:][0], NARROWEST / 2)) if len(cells) > 2 else NARROWEST
    return min(cells[-1], max(usual, *(run for row in rows for run in row[position].runs)))


def parts(
    rows: Sequence[Row], stub: int, width: float, share: float, groups: Sequence[int] = ()
) -> Iterator[list[ColumnFit]]:
    """The columns of each part. If there must be several, a column may keep this share of the width unwrapped."""
    count = len(rows[0])
    stub = min(stub, count - 1)
    needs = [_least(rows, position) + PADDING for position in range(count)]
    if sum(needs) - PADDING <= 1.15 * width:  # \sgfit makes up the rest
        yield wrapped(rows, range(count), width)
        return
    needs = [max(need, min(_natural(rows, position) + PADDING, width * share)) for position, need in enumerate(needs)]
    spare = 1.12 * width - sum(needs[:stub])
    units: list[list[int]] = []  # the columns under one header stay together, if a part can hold them
    for _, members in groupby(range(stub, count), key=lambda position: groups[position] if groups else position):
        own = list(members)
        units += [own] if sum(needs[i] for i in own) <= spare else [[i] for i in own]
    for run in runs([sum(needs[i] for i in unit) for unit in units], spare):
        yield wrapped(rows, [*range(stub), *(position for i in run for position in units[i])], width)


def wrapped(rows: Sequence[Row], positions: Sequence[int], width: float) -> list[ColumnFit]:
    """The columns, with the widest ones held to the greatest common width at which the table fits."""
    bounds = [(_least(rows, position), _natural(rows, position)) for position in positions]
    spare, cap = width - PADDING * (len(positions) - 1), width
    while cap > NARROWEST / 2 and sum(max(least, min(natural, cap)) for least, natural in bounds) > spare:
        cap -= 0.25
    widths = [(max(least, min(natural, cap)), natural) for least, natural in bounds]
    return [ColumnFit(position, taken, taken < natural) for position, (taken, natural) in zip(positions, widths)]


def row_height(row: Row, columns: list[ColumnFit], room: Room) -> float:
    cells = ((row[column.position], column) for column in columns)
    lines = max(cell.lines(column.width) * (TALL_LINE if cell.tall else 1) for cell, column in cells)
    return room.line * (lines + STRETCH - 1)


def chunks(rows: Sequence[Row], columns: list[ColumnFit], room: Room, above: float) -> Iterator[tuple[range, float]]:
    """The rows of each part, and its height. On a long page two parts fit, so that little of it stays blank."""
    heights = [row_height(row, columns, room) for row in rows]
    limit = room.height - room.line
    if limit > 30 * room.line:
        limit *= 0.75 if above + sum(heights) <= 0.75 * limit else 0.51
    elif room.has_overlays:  # better a little smaller than on one more slide
        limit *= 1.16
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

    fullest = greedy(limit)
    evener = (greedy(limit * tenths / 10) for tenths in range(5, 10))
    return next((found for found in evener if len(found) <= len(fullest)), fullest)
