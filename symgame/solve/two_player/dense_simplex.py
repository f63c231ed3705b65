"""A guess at the optimal basis of a zero-sum table, by the simplex method with steepest edges on a tableau of floats.

A table's program has no zeros to exploit, and there this takes half the time of a sparse solver.
"""

from typing import Any

import numpy as np

TOLERANCE = 1e-9
PIVOTS_FOR_EACH_STRATEGY = 10  # about one is usual, so past this the method is stalling on ties


def optimal_supports(gains: Any) -> tuple[list[int], list[int]] | None:
    """Rows and columns, equally many, for a table in [-1, 1]. It maximises sum(y) with (gains + 2) y <= 1."""
    height, width = gains.shape
    tableau = np.block([[gains + 2, np.ones((height, 1))], [-np.ones(width), 0]])
    change = np.empty_like(tableau)
    basic, nonbasic = [~row for row in range(height)], list(range(width))
    for _ in range(PIVOTS_FOR_EACH_STRATEGY * (height + width)):
        costs = tableau[-1, :-1]
        if costs.min() > -TOLERANCE:
            return [~variable for variable in nonbasic if variable < 0], [
                variable for variable in basic if variable >= 0
            ]
        column = int(np.argmin(costs / np.sqrt(1 + np.einsum("ij,ij->j", tableau, tableau)[:-1])))
        down = tableau[:, column].copy()
        rows = np.flatnonzero(down[:-1] > TOLERANCE)
        if not len(rows):
            return None
        row = rows[np.argmin((tableau[rows, -1] + TOLERANCE / 100) / down[rows])]  # of tied rows, the largest pivot
        across = tableau[row] / down[row]
        across[column] += 1 / down[row]
        down[row] -= 1
        tableau -= np.multiply(down[:, None], across, out=change)
        basic[row], nonbasic[column] = nonbasic[column], basic[row]
    return None
