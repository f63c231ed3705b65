"""Whether linear equations and inequalities, strict ones too, have a solution: an exact simplex method.

A strict inequality asks for a margin, which is treated as smaller than any positive number. The
least-index rule cannot cycle. The entries are fractions, or formulas whose signs are taken at a point.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from flint import fmpq

from symgame.algebra.meter import report
from symgame.algebra.region import Signs

# Sparse. The unknowns are columns 0, 1, ...; constraint i's own value is column -3 - i.
Row: TypeAlias = dict[int, Any]
CONSTANT, MARGIN = -1, -2
UPDATES_IN_A_UNIT_OF_WORK = 80


@dataclass(frozen=True)
class Solution:
    values: dict[int, Any]  # an unknown that is missing is 0


@dataclass(frozen=True)
class Contradiction:
    """These constraints cannot hold together, and that stays so while the entries keep their signs."""

    constraints: list[int]
    entries: list[Any]


def solve_linear(
    constraints: Sequence[tuple[Row, Signs]], one: Any, sign: Callable[[Any], int]
) -> Solution | Contradiction:
    """Each row, a constant plus multiples of the unknowns, is to be EQ, GE or GT zero."""
    rows = {
        -3 - i: {**row, MARGIN: -one} if signs is Signs.GT else dict(row) for i, (row, signs) in enumerate(constraints)
    }
    equations = {-3 - i for i, (_, signs) in enumerate(constraints) if signs is Signs.EQ}
    solved: list[tuple[int, Row]] = []

    def exchange(leaving: int, entering: int) -> Row:
        row = rows.pop(leaving)
        inverse = one / row.pop(entering)
        row = {column: -entry * inverse for column, entry in row.items()}
        row[leaving] = inverse
        if len(row) * len(rows) > UPDATES_IN_A_UNIT_OF_WORK * 10:
            report(len(row) * sum(entering in other for other in rows.values()) // UPDATES_IN_A_UNIT_OF_WORK)
        for other in rows.values():
            if (factor := other.pop(entering, None)) is not None:
                for column, entry in row.items():
                    if updated := other[column] + factor * entry if column in other else factor * entry:
                        other[column] = updated
                    else:
                        del other[column]
        return row

    def level(row: Row) -> int:
        return (CONSTANT in row and sign(row[CONSTANT])) or (MARGIN in row and sign(row[MARGIN]))

    def contradiction(basic: int) -> Contradiction:
        used = [-3 - column for column in (basic, *rows[basic]) if column < MARGIN]
        return Contradiction(used, list(rows[basic].values()))

    # The unknowns have no sign, so each is solved for once and for all: by equations first, and short rows first.
    for basic in sorted(rows, key=lambda basic: (basic not in equations, len(rows[basic]))):
        entering = next((column for column, entry in rows[basic].items() if column >= 0 and sign(entry)), None)
        if entering is not None:
            solved.append((entering, exchange(basic, entering)))
        elif basic in equations:
            if level(rows[basic]):
                return contradiction(basic)
            del rows[basic]
    while (short := max((basic for basic, row in rows.items() if level(row) < 0), default=None)) is not None:
        helpful = (c for c, entry in rows[short].items() if c < MARGIN and c not in equations and sign(entry) > 0)
        if (entering := max(helpful, default=None)) is None:
            return contradiction(short)
        rows[entering] = exchange(short, entering)

    margin = one
    for row in rows.values():
        while MARGIN in row and sign(row.get(CONSTANT, 0 * one) + margin * row[MARGIN]) < 0:
            margin = margin / 4
    values = {CONSTANT: one, MARGIN: margin}
    for basic, row in [*rows.items(), *reversed(solved)]:
        values[basic] = sum((entry * values[column] for column, entry in row.items() if column in values), 0 * one)
    return Solution({column: value for column, value in values.items() if column >= 0})


def solve_in_fractions(constraints: Sequence[tuple[Row, Signs]]) -> Solution | Contradiction:
    return solve_linear(constraints, fmpq(1), lambda entry: 1 if entry > 0 else -1 if entry else 0)
