"""A large constant-sum table: the simplex method in floats finds the supports, and flint proves them.

A table's program has no zeros to exploit, so a dense tableau with steepest edges takes half the time
of a sparse solver. The floats only guide: the mixes are exact, and are accepted only if neither side
has a better reply.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from symgame.algebra import Formula, Region
from symgame.model.family import Family
from symgame.model.finite.tree import Decision, InformationSet, Leaf, Tree
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.two_player.one.sequence_game import fraction

OUTLIER = 10**4  # times the spread of the middle payoffs
TOLERANCE = 1e-9
PIVOTS_FOR_EACH_STRATEGY = 10  # about one is usual, so past this the method is stalling on ties


def table_saddle_point(stage: Stage) -> Family | None:
    """For a constant-sum stage of fractions. None if it is more than a table for two, or if rounding led astray."""
    if stage.tree.player_count != 2 or (table := _table_of(stage.tree)) is None:
        return None
    (first, second), rows = table
    cells = [[fraction(cell[first.player]) for cell in row] for row in rows]
    if (found := _optimal_mixes(cells, stage.better)) is None:
        return None
    x, y, value = found
    assert stage.constant_sum is not None
    payoffs = {first.player: Formula(value), second.player: stage.constant_sum - value}
    play = {first: tuple(map(Formula, x)), second: tuple(map(Formula, y))}
    return Family(Region.EVERYWHERE, (), play, (payoffs[0], payoffs[1]))


def _table_of(tree: Tree) -> tuple[tuple[InformationSet, InformationSet], list[list[tuple[Formula, ...]]]] | None:
    """The two sets and the rows of cells, if the tree is nothing but a table."""
    root, second = tree.nodes[0], tree.nodes[min(1, len(tree.nodes) - 1)]
    if not isinstance(root, Decision) or not isinstance(second, Decision) or root.at.player == second.at.player:
        return None
    width = len(second.children)
    if len(tree.nodes) != 1 + len(root.children) * (1 + width):
        return None
    if not all(isinstance(node := tree.nodes[child], Decision) and node.at == second.at for child in root.children):
        return None
    rows = (tree.nodes[child + 1 : child + 1 + width] for child in root.children)
    return (root.at, second.at), [[node.payoffs for node in row if isinstance(node, Leaf)] for row in rows]


def _optimal_mixes(payoffs: Sequence[Sequence[fmpq]], better: int) -> tuple[list[fmpq], list[fmpq], fmpq] | None:
    """The row player's mix, the column player's, and the value."""
    whole, denominator = fmpq_mat(payoffs).numer_denom()
    gains = whole * better
    table = np.array(list(map(int, gains.entries())), dtype=object).reshape(gains.nrows(), -1)
    if (supports := _optimal_supports(_clipped(table))) is None:
        return None
    square = table[np.ix_(*supports)]
    try:
        x, y = (_equaliser(part, *own) for part, own in zip((square.T, square), zip(supports, table.shape)))
    except ZeroDivisionError:
        return None
    (top, x_scale), (side, y_scale) = x.numer_denom(), y.numer_denom()
    least, most = min((top.transpose() * gains).entries()), max((gains * side).entries())
    if min(top.entries() + side.entries()) < 0 or least * y_scale != most * x_scale:
        return None
    return x.entries(), y.entries(), fmpq(least * better, x_scale * denominator)


def _equaliser(square: Any, support: Sequence[int], size: int) -> fmpq_mat:
    """The mix on the support against which the rows of the square earn the same."""
    system = fmpq_mat([[1] * len(support), *(square[1:] - square[0]).tolist()])
    weights = dict(zip(support, system.solve(fmpq_mat([[int(row == 0)] for row in range(len(support))])).entries()))
    return fmpq_mat([[weights.get(strategy, 0)] for strategy in range(size)])


def _clipped(table: Any) -> Any:
    """Floats in [-1, 1]. A payoff far from the rest, such as a huge penalty, is clipped, or it would drown them."""
    some = sorted({*table.diagonal(), *table[0], *table[:, 0]})
    middle, reach = some[len(some) // 2], OUTLIER * max(1, some[len(some) * 3 // 4] - some[len(some) // 4])
    near = (np.clip(table - middle, -reach, reach) / reach).astype(float)
    return near / (np.abs(near).max() or 1)


def _optimal_supports(gains: Any) -> tuple[list[int], list[int]] | None:
    """Rows and columns, equally many, for a table in [-1, 1]. It maximises sum(y) with (gains + 2) y <= 1."""
    height, width = gains.shape
    tableau = np.block([[gains + 2, np.ones((height, 1))], [-np.ones(width), 0]])
    change = np.empty_like(tableau)
    basic, nonbasic = [~row for row in range(height)], list(range(width))
    for _ in range(PIVOTS_FOR_EACH_STRATEGY * (height + width)):
        costs = tableau[-1, :-1]
        if costs.min() > -TOLERANCE:
            return [~i for i in nonbasic if i < 0], [j for j in basic if j >= 0]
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
