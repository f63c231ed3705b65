"""What pure strategies guarantee in a zero-sum table: row minima, column maxima and saddle points."""

from collections.abc import Sequence
from typing import Any

from symgame.algebra import Formula, Point, Region, Signs, intersection, is_empty, pruned, reduced, where, without
from symgame.algebra.roots import by_value
from symgame.working.claims import sharpest
from symgame.working.finite.records.payoff_tables import Guarantees, PayoffTable
from symgame.working.finite.table_methods.matrices import payoffs_of

Lines = Sequence[Sequence[Formula]]


def seen_by(table: PayoffTable, player: int) -> PayoffTable:
    """A two-player table with this player choosing the row, and with only this player's payoffs."""
    order = (player, 1 - player)
    cells = {(cell[order[0]], cell[order[1]]): (payoffs[player],) for cell, payoffs in table.payoffs.items()}
    players, strategies = tuple(table.players[i] for i in order), tuple(table.strategies[i] for i in order)
    return PayoffTable(players, strategies, dict(sorted(cells.items())))


def rows_and_columns(table: PayoffTable) -> tuple[Lines, Lines]:
    rows = [payoffs_of(table, table.everything, 0, row) for row in table.everything[0]]
    return rows, list(zip(*rows))


def safest(lines: Lines, better: int, point: Point) -> Formula:
    """The entry that is, at the point, the best of the lines' worst entries."""

    def worth(entry: Formula) -> Any:
        return by_value(reduced(entry.substitute(point)) * better)

    return max((min(line, key=worth) for line in lines), key=worth)


def where_safest(lines: Lines, better: int, level: Formula, region: Region) -> Region:
    """The part of the region on which the best of the lines' worst entries is this level."""

    def all_above(line: Sequence[Formula], signs: Signs) -> Region:
        return intersection(where((entry - level) * better, signs) for entry in line)

    reached = pruned(region & Region.of(cell for line in lines for cell in all_above(line, Signs.GE).cells))
    return without(reached, Region.of(cell for line in lines for cell in all_above(line, Signs.GT).cells))


def guarantees(table: PayoffTable, better: int, maximin: Formula, minimax: Formula, region: Region) -> Guarantees:
    """For a table from `seen_by`, on a region where these are its maximin and its minimax."""
    rows, columns = rows_and_columns(table)
    row_worst = tuple(_worst(row, better, region) for row in rows)
    column_best = tuple(_worst(column, -better, region) for column in columns)
    safe_rows, safe_columns = (
        _secure(row_worst, better, maximin, region),
        _secure(column_best, -better, minimax, region),
    )
    gap = sharpest(maximin, minimax, region)
    saddles = [(i, j) for i in safe_rows for j in safe_columns if gap.relation.signs is Signs.EQ]
    return Guarantees(table, row_worst, column_best, maximin, minimax, safe_rows, safe_columns, tuple(saddles), gap)


def _worst(line: Sequence[Formula], better: int, region: Region) -> tuple[Formula, ...]:
    """As few of the entries as are needed to have the worst among them all over the region."""
    numbers = [entry for entry in line if entry.number is not None]
    entries = [*dict.fromkeys(entry for entry in line if entry.number is None)]
    entries += [min(numbers, key=lambda entry: by_value(entry * better))] if numbers else []
    for entry in list(entries):
        others = [other for other in entries if other != entry]
        if others and is_empty(region & intersection(where((other - entry) * better, Signs.GT) for other in others)):
            entries = others
    return tuple(entries)


def _secure(worst: Lines, better: int, level: Formula, region: Region) -> tuple[int, ...]:
    """The lines that never fall below the level."""
    return tuple(
        i
        for i, entries in enumerate(worst)
        if all(is_empty(region & where((e - level) * better, Signs.LT)) for e in entries)
    )
