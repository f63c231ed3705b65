"""Tables that fit the screen: as they are, with cells wrapped, on their side, in parts, or as one record a row."""

import itertools
import sys
from collections.abc import Sequence

from symgame.render.document import Grid, Matrix, Span, joined
from symgame.render.screen import BOLD, FAINT, Screen, padded, width_of, wrapped, wrapped_list
from symgame.render.terminal.words import words

GAP = 3
MOST_LINES_IN_A_CELL = 2
MOST_COLUMNS_WRAPPED_FREELY = 3
MOST_PARTS = 3  # of a matrix, before it is turned on its side


def fits(grid: Grid, screen: Screen) -> bool:
    """Whether each row takes one line."""
    header, *rows = ([words(cell, screen) for cell in row] for row in (grid.header, *grid.rows))
    return bool(_table(grid.groups, header, rows, screen, 1))


def grid_lines(grid: Grid, screen: Screen) -> list[str]:
    """The first layout that fits: with only headers wrapped, on its side, with cells wrapped, or as records."""
    header = [words(cell, screen) for cell in grid.header]
    rows = [[words(cell, screen) for cell in row] for row in grid.rows]
    if not rows:
        return []
    if not header or len(header) <= MOST_COLUMNS_WRAPPED_FREELY:
        wrapped_freely = _table(grid.groups, header, rows, screen, sys.maxsize)
        if wrapped_freely or not header:
            return wrapped_freely or [line for row in rows for line in wrapped("  ".join(row), screen.width, 4)]
    return (
        _table(grid.groups, header, rows, screen, 1)
        or (len(rows) < len(header) - 2 and _on_its_side(grid, header, rows, screen))
        or _table(grid.groups, header, rows, screen, MOST_LINES_IN_A_CELL)
        or _records(grid, header, rows, screen)
    )


def _table(
    groups: Sequence[Span], header: Sequence[str], rows: Sequence[Sequence[str]], screen: Screen, most_lines: int
) -> list[str]:
    """Nothing if it does not fit with so few lines in a cell."""
    widths, least = [], []
    for name, *cells in zip(header or [""] * len(rows[0]), *rows):
        widths.append(max(map(width_of, (name, *cells))))
        unbroken = [*name.split(" "), *(cells if most_lines == 1 else " ".join(cells).split(" "))]
        least.append(max(map(width_of, unbroken)))
    for span, first in _placed(groups):
        for sizes in (widths, least):
            room = sum(sizes[first : first + span.columns]) + (GAP - 1) * (span.columns - 1)
            sizes[first + span.columns - 1] += max(0, width_of(words(span.text, screen)) - room)
    gap = GAP if sum(widths) + GAP * len(widths) - GAP < screen.width else GAP - 1
    widths = _squeezed(widths, least, screen.width - 1 - gap * (len(widths) - 1))
    if sum(widths) + gap * (len(widths) - 1) >= screen.width:
        return []
    body = [[wrapped_list(cell, width) for cell, width in zip(row, widths)] for row in rows]
    tallest = max(len(cell) for row in body for cell in row)
    if tallest > most_lines:
        return []
    lines = []
    if groups:
        spans = [sum(widths[i : i + span.columns]) + gap * (span.columns - 1) for span, i in _placed(groups)]
        lines += _row([[screen.styled(words(span.text, screen), BOLD)] for span in groups], spans, gap)
    if header:
        lines += _row([wrapped(screen.styled(cell, BOLD), width) for cell, width in zip(header, widths)], widths, gap)
        lines.append(" " + screen.styled((" " * gap).join("─" * width for width in widths), FAINT))
    spaced = tallest > 1 and len(widths) > MOST_COLUMNS_WRAPPED_FREELY
    for i, row in enumerate(body):
        if i > 0 and spaced:
            lines.append("")
        lines += _row(row, widths, gap)
    return lines


def _on_its_side(grid: Grid, header: Sequence[str], rows: Sequence[Sequence[str]], screen: Screen) -> list[str]:
    """A numbered column for each row."""
    groups = [words(span.text, screen) if i == 0 else "" for span in grid.groups for i in range(span.columns)]
    grouped = [bool(span.text) for span in grid.groups for _ in range(span.columns)]
    stubs = [[group, name] if inside else [name, ""] for group, name, inside in zip(groups, header, grouped)]
    stubs = stubs or [[name] for name in header]
    numbers = [*[""] * len(stubs[0]), *(f"({i})" for i in range(1, len(rows) + 1))]
    return _table((), numbers, [[*stub, *column] for stub, column in zip(stubs, zip(*rows))], screen, 1)


def _placed(groups: Sequence[Span]) -> list[tuple[Span, int]]:
    return list(zip(groups, itertools.accumulate((span.columns for span in groups), initial=0)))


def _squeezed(widths: Sequence[int], least: Sequence[int], room: int) -> list[int]:
    """Takes from the widest columns first, but breaks no word."""
    for cap in range(min(max(widths), max(room, 0)), -1, -1):
        capped = [max(floor, min(width, cap)) for width, floor in zip(widths, least)]
        if sum(capped) <= room:
            return capped
    return list(least)


def _row(cells: Sequence[Sequence[str]], widths: Sequence[int], gap: int) -> list[str]:
    lines = itertools.zip_longest(*cells, fillvalue="")
    return [" " + (" " * gap).join(map(padded, line, widths)) for line in lines]


def _records(grid: Grid, header: Sequence[str], rows: Sequence[Sequence[str]], screen: Screen) -> list[str]:
    """Each row down the page, with a line for each column."""
    groups = [words(span.text, screen) for span in grid.groups for _ in range(span.columns)] or [""] * len(header)
    labels = [group or name for group, name in zip(groups, header)]
    margin = min(max(map(width_of, labels)), screen.width // 3) + 2
    number_width = len(str(len(rows))) + 3
    lines: list[str] = []
    for number, row in enumerate(rows, 1):
        record: list[str] = []
        for (label, _), run in itertools.groupby(range(len(row)), key=lambda i: (labels[i], bool(groups[i]))):
            entries = [f"{header[i]}: {row[i]}" if groups[i] else row[i] for i in run if row[i]]
            body = _flowed(entries, screen.width - margin - number_width)
            firsts = [screen.styled(label, BOLD), *[""] * len(body)]
            record += [padded(first, margin - 1) + " " + line for first, line in zip(firsts, body)]
        numbers = [f" {number}.", *[""] * len(record)]
        if number > 1:
            lines.append("")
        lines += [padded(first, number_width) + line for first, line in zip(numbers, record)]
    return lines


def _flowed(entries: Sequence[str], width: int) -> list[str]:
    """All on one line, or else one to a line."""
    together = ";  ".join(entries)
    if entries and width_of(together) <= width:
        return [together]
    return [line for entry in entries for line in wrapped_list(entry, width, 2)]


def matrix_lines(matrix: Matrix, screen: Screen) -> list[str]:
    cells = [[words(joined(cell), screen) for cell in row] for row in matrix.cells]
    rows, columns = ([words(name, screen) for name in names] for names in (matrix.rows, matrix.columns))
    players = words(matrix.row_player, screen), words(matrix.column_player, screen)
    parts = _parts(players, rows, columns, cells, screen)
    if len(parts) > MOST_PARTS:
        turned = _parts((players[1], players[0]), columns, rows, list(zip(*cells)), screen)
        if len(turned) <= 2:
            parts = [wrapped(f"(On its side, to fit: the rows are {players[1]}'s.)", screen.width), *turned]
    return [line for part in parts for line in ("", *part)][1:]


def _parts(
    players: tuple[str, str],
    rows: Sequence[str],
    columns: Sequence[str],
    cells: Sequence[Sequence[str]],
    screen: Screen,
) -> list[list[str]]:
    """Runs of columns that fit, each with the rows' names."""
    stub = max(map(width_of, (players[0], *rows)))
    room = max(10, screen.width - stub - 4)
    widths = [min(room, max(map(width_of, (name, *column)))) for name, column in zip(columns, zip(*cells))]
    runs: list[list[int]] = [[]]
    for j, width in enumerate(widths):
        if runs[-1] and sum(widths[i] + GAP for i in runs[-1]) + width > room:
            runs.append([])
        runs[-1].append(j)
    bar, parts = screen.styled("│", FAINT), []
    for run in runs:
        sizes = [widths[j] for j in run]

        def line(name: str, entries: Sequence[str], run: list[int] = run, sizes: list[int] = sizes) -> list[str]:
            body = _row([wrapped(entries[j], size) for j, size in zip(run, sizes)], sizes, GAP)
            return [f" {padded('' if i else name, stub)} {bar}{text}" for i, text in enumerate(body)]

        rule = " " + "─" * (stub + 1) + "┼" + "─" * (sum(sizes) + GAP * (len(run) - 1) + 1)
        part = [" " * (stub + 4) + screen.styled(players[1], BOLD), *line(screen.styled(players[0], BOLD), columns)]
        parts.append([*part, screen.styled(rule, FAINT), *(text for pair in zip(rows, cells) for text in line(*pair))])
    return parts
