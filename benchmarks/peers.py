"""The peers' side of each comparison. It needs no part of symgame, so it runs in pygambit's own environment too."""

import itertools
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from benchmarks.games import Matrix


def gambit_extreme(matrices: Sequence[Matrix]) -> list[list[str]]:
    import pygambit

    game = pygambit.Game.from_arrays(*matrices)
    strategies = [strategy for player in game.players for strategy in player.strategies]
    found = pygambit.nash.enummixed_solve(game, rational=True).equilibria
    return sorted([str(Fraction(profile[strategy])) for strategy in strategies] for profile in found)


def _gambit_value(game: Any) -> str:
    import pygambit

    profile = pygambit.nash.lp_solve(game, rational=True).equilibria[0]
    return str(Fraction(profile.payoff(next(iter(game.players)))))


def gambit_value(matrix: Matrix) -> str:
    import pygambit

    return _gambit_value(pygambit.Game.from_arrays(matrix, [[-entry for entry in row] for row in matrix]))


def gambit_tree_value(efg: str) -> str:
    import io

    import pygambit

    return _gambit_value(pygambit.read_efg(io.StringIO(efg)))


def nashpy_extreme(matrices: Sequence[Matrix]) -> list[list[float]]:
    import nashpy

    return [[*map(float, x), *map(float, y)] for x, y in nashpy.Game(*matrices).vertex_enumeration()]


def highs_value(matrix: Matrix) -> float:
    """The textbook program, in floats: the greatest v with x A >= v for a mix x."""
    import highspy
    import numpy as np

    height, width = np.shape(matrix)
    table = np.block([[np.transpose(matrix), -np.ones((width, 1))], [np.ones(height), 0]])
    program = highspy.HighsLp()
    program.num_row_, program.num_col_ = table.shape
    program.col_cost_ = np.append(np.zeros(height), -1)
    program.col_lower_, program.col_upper_ = np.append(np.zeros(height), -np.inf), np.full(height + 1, np.inf)
    program.row_lower_, program.row_upper_ = np.append(np.zeros(width), 1), np.append(np.full(width, np.inf), 1)
    columns, rows = np.nonzero(table.T)
    program.a_matrix_.start_ = np.searchsorted(columns, np.arange(height + 2))
    program.a_matrix_.index_, program.a_matrix_.value_ = rows, table[rows, columns]
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.passModel(program)
    solver.run()
    return float(-solver.getObjectiveValue())


def sympy_supports(matrices: Sequence[Matrix]) -> list[tuple[Any, list[Any]]]:
    """Plain support enumeration: each pair of supports of one size, solved, with the values of p where it holds.

    It skips singular systems, so it misses the continua at the thresholds.
    """
    import sympy

    p = sympy.Symbol("p", real=True)
    first, second = (sympy.Matrix(matrix).subs("p", p) for matrix in matrices)

    def mix(payoffs: Any, best: Sequence[int], played: Sequence[int]) -> tuple[list[Any], list[Any]] | None:
        value, unknowns = sympy.Symbol("v"), [sympy.Symbol(f"x{j}") for j in played]
        weights = sympy.Matrix([dict(zip(played, unknowns)).get(j, 0) for j in range(payoffs.cols)])
        regrets = [value - earned for earned in payoffs * weights]
        solutions = sympy.solve([sum(unknowns) - 1, *(regrets[i] for i in best)], [*unknowns, value], dict=True)
        if not solutions or len(solutions[0]) <= len(unknowns):
            return None
        signs = [*unknowns, *(regret for i, regret in enumerate(regrets) if i not in best)]
        return list(weights.subs(solutions[0])), [sympy.cancel(term.subs(solutions[0])) for term in signs]

    found = []
    for size in range(1, min(first.shape) + 1):
        for rows, columns in itertools.product(*(itertools.combinations(range(n), size) for n in first.shape)):
            x, y = mix(second.T, columns, rows), mix(first, rows, columns)
            if x is None or y is None:
                continue
            when = sympy.S.Reals
            for term in x[1] + y[1]:
                if when:
                    when &= sympy.reduce_inequalities(term >= 0, p).as_set() if term.has(p) or term < 0 else when
            if when:
                found.append((when, x[0] + y[0]))
    return found
