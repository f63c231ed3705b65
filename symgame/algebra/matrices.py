"""Determinants and linear systems in formulas, and where a quadratic form is positive on the non-negative vectors."""

import itertools
from collections.abc import Sequence
from typing import TypeAlias

from symgame.algebra.decide import implies, pruned
from symgame.algebra.formula import ONE, ZERO, Formula
from symgame.algebra.meter import report
from symgame.algebra.region import Region, Signs, union, where
from symgame.algebra.roots import reduced

Matrix: TypeAlias = Sequence[Sequence[Formula]]


def determinant(matrix: Matrix) -> Formula:
    rows, result = [list(row) for row in matrix], ONE
    report(len(rows) ** 3 // 12)
    while rows:
        place = next((i for i, row in enumerate(rows) if row[0]), None)
        if place is None:
            return ZERO
        pivot, *rest = rows.pop(place)
        result *= -pivot if place % 2 else pivot
        rest = [entry / pivot for entry in rest]
        rows = [[a - row[0] * b for a, b in zip(row[1:], rest)] if row[0] else row[1:] for row in rows]
    return reduced(result)


def minor(matrix: Matrix, rows: Sequence[int], columns: Sequence[int]) -> Formula:
    return determinant([[matrix[i][j] for j in columns] for i in rows])


def orthogonal_to(rows: Matrix) -> list[Formula]:
    """The cross product of n vectors with n + 1 entries. It is zero only where they are dependent."""
    return [determinant([[*row[:k], *row[k + 1 :]] for row in rows]) * (-1) ** k for k in range(len(rows) + 1)]


def strictly_copositive(matrix: Matrix, given: Region) -> Region:
    """The part of `given` on which z·Mz > 0 for all z ≥ 0 but zero. The matrix is symmetric.

    If all its smaller principal submatrices pass, a matrix fails just where its determinant is not positive and
    all its cofactors are (Cottle, Habetler and Lemke 1970).
    """
    everything = range(len(matrix))
    for i in everything:
        given = pruned(given & where(matrix[i][i], Signs.GT))
    # A row with no negative entry only adds to the form.
    kept = [i for i in everything if not all(implies(given, where(entry, Signs.GE)) for entry in matrix[i])]
    if all(implies(given, where(minor(matrix, kept[:n], kept[:n]), Signs.GT)) for n in range(2, len(kept) + 1)):
        return given
    for size in range(2, len(kept) + 1):
        for part in itertools.combinations(kept, size):
            if not given.cells:
                return given
            if not implies(given, positive := where(minor(matrix, part, part), Signs.GT)):
                pairs = itertools.combinations_with_replacement(range(size), 2)
                cofactors = (
                    minor(matrix, part[:i] + part[i + 1 :], part[:j] + part[j + 1 :]) * (-1) ** (i + j)
                    for i, j in pairs
                )
                given = pruned(given & (positive | union(where(cofactor, Signs.LE) for cofactor in cofactors)))
    return given
