"""One equilibrium of a large constant-sum game: a linear program in floats finds the basis, and flint proves it.

The floats only guide. The plans come from the basis in exact arithmetic, and are accepted only if
neither side has a better reply.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from flint import fmpq, fmpq_mat, fmpz, fmpz_mat

from symgame.algebra import Formula
from symgame.solve.two_player.bases import Basis, basis_of
from symgame.solve.two_player.dense_simplex import optimal_supports
from symgame.solve.two_player.sequences import Direction, Plans, SequenceGame, Weights, fraction

OUTLIER = 10**4  # times the spread of the middle payoffs


class Saddle(NamedTuple):
    basis: Basis
    weights: tuple[Weights, Weights]
    value: Formula  # the payoff of side 0, as written


def saddle_point(game: SequenceGame) -> Saddle | None:
    """For a constant-sum game of fractions. None if rounding led to a basis that is not optimal."""
    payoffs, denominator = fmpq_mat([list(map(fraction, row)) for row in game.payoffs[game.players[0]]]).numer_denom()
    gains = payoffs * game.better
    is_table = all(len(plans.choices) == 1 for plans in game.plans)
    for guess in [_table_guess] * is_table + [_tree_guess]:
        if (basis := guess(game, gains)) is not None and (saddle := _proved(game, gains, basis)) is not None:
            return saddle._replace(value=saddle.value * game.better / Formula(denominator))
    return None


def _proved(game: SequenceGame, gains: fmpz_mat, basis: Basis) -> Saddle | None:
    rows, columns = (_stacked(p.directions(own).values(), p.size) for p, own in zip(game.plans, basis))
    square = rows * gains * columns.transpose()
    try:
        (x, x_scale), (y, y_scale) = _amounts(square.transpose()), _amounts(square)
    except ZeroDivisionError:
        return None
    x, y = x * rows, y * columns
    if min(x.entries() + y.entries()) < 0:
        return None
    most = fmpq(_best_reply(game.plans[0], (gains * y.transpose()).entries()), y_scale)
    least = fmpq(-_best_reply(game.plans[1], (-x * gains).entries()), x_scale)
    if most != least:
        return None
    weights = [Formula(fmpq(w, x_scale)) for w in x.entries()], [Formula(fmpq(w, y_scale)) for w in y.entries()]
    return Saddle(basis, weights, Formula(most))


def _stacked(directions: Collection[Direction], size: int) -> fmpz_mat:
    matrix = fmpz_mat(len(directions), size)
    for row, direction in enumerate(directions):
        for sequence, step in direction.items():
            matrix[row, sequence] = step
    return matrix


def _amounts(square: fmpz_mat) -> tuple[fmpz_mat, fmpz]:
    """The row that starts with 1 and on which all rows but the first vanish, as whole numbers over a denominator."""
    size = square.nrows()
    if size != square.ncols():
        raise ZeroDivisionError
    system, first = fmpz_mat(square), fmpz_mat(size, 1)
    for column in range(size):
        system[0, column] = column == 0
    first[0, 0] = 1
    return fmpq_mat(system).solve(first).transpose().numer_denom()


def _best_reply(plans: Plans, values: list[fmpz]) -> fmpz:
    for choice in reversed(plans.choices):
        values[choice.parent] += max(values[choice.sequences.start : choice.sequences.stop])
    return values[0]


def _table_guess(game: SequenceGame, gains: fmpz_mat) -> Basis | None:
    """A payoff far from the rest, such as a huge penalty, is drawn in, or it would drown them."""
    whole = np.array(list(map(int, gains.entries())), dtype=object).reshape(gains.nrows(), -1)
    cells = whole[1:, 1:] + whole[1:, :1] + whole[:1, 1:] if whole[0].any() or whole[:, 0].any() else whole[1:, 1:]
    some = sorted({*cells.diagonal(), *cells[0], *cells[:, 0]})
    middle, reach = some[len(some) // 2], OUTLIER * max(1, some[len(some) * 3 // 4] - some[len(some) // 4])
    near = (np.clip(cells - middle, -reach, reach) / reach).astype(float)
    supports = optimal_supports(near / (np.abs(near).max() or 1))
    return None if supports is None else basis_of(game, [[strategy + 1 for strategy in own] for own in supports])


def _tree_guess(game: SequenceGame, gains: fmpz_mat) -> Basis | None:
    """The unknowns are side 0's weights off its base plan, and the regrets of side 1's base actions."""
    from symgame.algebra.float_program import maximise

    directions = [plans.directions(range(plans.size)) for plans in game.plans]
    bases = [[s for s in range(plans.size) if s not in own] for plans, own in zip(game.plans, directions)]
    rows, columns = (_stacked(own.values(), plans.size) for plans, own in zip(game.plans, directions))
    folded = _floats((rows * gains * columns.transpose()).entries()).reshape(rows.nrows(), -1)
    flows = [_flows(own.values(), base) for own, base in zip(directions, bases)]
    # Row 0 is the value, and the others are side 1's regrets and the weights of side 0's base actions.
    table = np.block([[folded.T, -flows[1]], [flows[0].T, np.zeros((len(bases[0]), len(bases[1])))]])
    if (optimum := maximise(table)) is None:
        return None
    unknowns = [(0, s) for s in directions[0] if s] + [(1, s) for s in bases[1]]
    slacks = [(1, s) for s in directions[1] if s] + [(0, s) for s in bases[0]]
    named = [(side, s) for (side, s), is_basic in zip(unknowns + slacks, optimum.basic) if is_basic != side]
    return basis_of(game, [[s for owner, s in named if owner == side] for side in (0, 1)])


def _floats(numbers: Sequence[fmpz]) -> Any:
    """In proportion to the numbers, with the first left out, since it only shifts the value."""
    whole = [0, *map(int, numbers[1:])]
    largest = max(max(whole), -min(whole), 1)
    return np.array([number / largest for number in whole])


def _flows(directions: Collection[Direction], bases: Sequence[int]) -> Any:
    places = {sequence: column for column, sequence in enumerate(bases)}
    flows = np.zeros((len(directions), len(bases)))
    for row, direction in enumerate(directions):
        for sequence in direction.keys() & places.keys():
            flows[row, places[sequence]] = direction[sequence]
    return flows
