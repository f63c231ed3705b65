"""A large constant-sum tree: a sparse linear program in floats finds the basis, and flint proves it.

The floats only guide. The plans come from the basis in exact arithmetic, and are accepted only if
neither side has a better reply.
"""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple, TypeAlias

from flint import fmpq, fmpq_mat

from symgame.algebra import Formula
from symgame.algebra.float_program import maximise
from symgame.solve.finite.two_player.one.bases import Basis, basis_of
from symgame.solve.finite.two_player.one.sequence_game import Direction, Plans, SequenceGame, Weights, fraction
from symgame.solve.work import Work

Sparse: TypeAlias = dict[int, dict[int, int]]  # by row, and then by column
SOLVING = "solving the linear program"


class Saddle(NamedTuple):
    basis: Basis
    weights: tuple[Weights, Weights]


def saddle_point(game: SequenceGame, work: Work) -> Saddle | None:
    """For a constant-sum game of fractions. None if rounding led to a basis that is not optimal."""
    work.spend(len(game.cells) // 20, SOLVING)
    payoffs = {pair: fraction(cell[game.players[0]]) for pair, cell in game.cells.items()}
    denominator = lcm(*{int(payoff.q) for payoff in payoffs.values()}) * game.better
    gains: Sparse = {}
    for (row, column), payoff in payoffs.items():
        gains.setdefault(row, {})[column] = int(payoff * denominator)
    if (basis := _guess(game, gains)) is None:
        return None
    directions = [plans.directions(own) for plans, own in zip(game.plans, basis)]
    work.spend(len(directions[0]) ** 3 // 1_000_000, SOLVING)
    square = _along(_along(gains, directions[0]), directions[1])
    try:
        x, x_scale = _plan(square, directions, game.plans[0].size)
        y, y_scale = _plan(_transposed(square), directions[::-1], game.plans[1].size)
    except ZeroDivisionError:
        return None
    most = fmpq(_best_reply(game.plans[0], gains, y), y_scale)
    least = fmpq(-_best_reply(game.plans[1], _transposed(gains), [-weight for weight in x]), x_scale)
    if min(x + y) < 0 or most != least:
        return None
    weights = [Formula(weight, x_scale) for weight in x], [Formula(weight, y_scale) for weight in y]
    return Saddle(basis, weights)


def _transposed(matrix: Sparse) -> Sparse:
    columns: Sparse = {}
    for row, entries in matrix.items():
        for column, entry in entries.items():
            columns.setdefault(column, {})[row] = entry
    return columns


def _along(matrix: Sparse, directions: dict[int, Direction]) -> Sparse:
    """The rows added up along each direction, and then transposed."""
    sums: Sparse = {}
    for name, direction in directions.items():
        row = sums[name] = {}
        for sequence, step in direction.items():
            for column, entry in matrix.get(sequence, {}).items():
                row[column] = row.get(column, 0) + step * entry
    return _transposed(sums)


def _plan(square: Sparse, directions: Sequence[dict[int, Direction]], size: int) -> tuple[list[int], int]:
    """The weights against which the other side gains nothing in any of its directions, over their denominator.

    `square` has a row for each of this side's directions, which come first.
    """
    own, other = directions
    if len(own) != len(other):
        raise ZeroDivisionError
    places = {name: place for place, name in enumerate(other)}
    system, first = fmpq_mat(len(own), len(own)), fmpq_mat(len(own), 1)
    system[0, 0] = first[0, 0] = 1
    for column, name in enumerate(own):
        for row, entry in square.get(name, {}).items():
            if row:
                system[places[row], column] = entry
    amounts, scale = system.solve(first).numer_denom()
    weights = [0] * size
    for direction, amount in zip(own.values(), map(int, amounts.entries())):
        for sequence, step in direction.items():
            weights[sequence] += step * amount
    return weights, int(scale)


def _best_reply(plans: Plans, gains: Sparse, other: Sequence[int]) -> int:
    values = [sum(entry * other[column] for column, entry in gains.get(s, {}).items()) for s in range(plans.size)]
    for choice in reversed(plans.choices):
        values[choice.parent] += max(values[choice.sequences.start : choice.sequences.stop])
    return values[0]


def _guess(game: SequenceGame, gains: Sparse) -> Basis | None:
    """The unknowns are side 0's weights off its base plan, and the regrets of side 1's base actions.

    Row 0 is the value. The others are side 1's regrets off its base plan, and the weights of side 0's base actions.
    """
    first, second = directions = [plans.directions(range(plans.size)) for plans in game.plans]
    bases = [[s for s in range(plans.size) if s not in own] for plans, own in zip(game.plans, directions)]
    unknowns = [(0, s) for s in first] + [(1, s) for s in bases[1]]
    slacks = [(1, s) for s in second] + [(0, s) for s in bases[0]]
    column, row = ({name: place for place, name in enumerate(names)} for names in (unknowns, slacks))
    folded = _along(_along(gains, first), second)
    folded.get(0, {}).pop(0, None)  # it only shifts the value
    largest = max((abs(entry) for entries in folded.values() for entry in entries.values()), default=1) or 1
    table = [(row[1, j], column[0, i], entry / largest) for i, own in folded.items() for j, entry in own.items()]
    table += [(row[0, s], column[0, i], step) for i, own in first.items() for s, step in own.items() if s not in first]
    table += [
        (row[1, j], column[1, s], -step) for j, own in second.items() for s, step in own.items() if s not in second
    ]
    if (optimum := maximise(table, len(slacks), len(unknowns))) is None:
        return None
    named = [(side, s) for (side, s), is_basic in zip(unknowns[1:] + slacks[1:], optimum.basic) if is_basic != side]
    return basis_of(game, [[s for owner, s in named if owner == side] for side in (0, 1)])
