"""The peers' side of each comparison in process. Nothing here needs symgame, so it runs in any environment."""

import io
import itertools
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from benchmarks.games import Matrix
from benchmarks.stopwatch import Stopwatch

# Where answers in p are compared, away from the thresholds.
VALUES_OF_P = {"": [f"{n}/1009" for n in range(-5000, 5000, 499)], "in [0, 1]": [f"{n}/101" for n in range(1, 101, 5)]}


def gambit_extreme(matrices: Sequence[Matrix], timed: Stopwatch) -> list[list[str]]:
    import pygambit

    with timed:
        game = pygambit.Game.from_arrays(*matrices)
        found = pygambit.nash.enummixed_solve(game, rational=True).equilibria
    strategies = [strategy for player in game.players for strategy in player.strategies]
    return sorted([str(Fraction(profile[strategy])) for strategy in strategies] for profile in found)


def _gambit_value(game: Any) -> str:
    import pygambit

    profile = pygambit.nash.lp_solve(game, rational=True).equilibria[0]
    return str(Fraction(profile.payoff(next(iter(game.players)))))


def gambit_value(matrix: Matrix, timed: Stopwatch) -> str:
    import pygambit

    with timed:
        return _gambit_value(pygambit.Game.from_arrays(matrix, [[-entry for entry in row] for row in matrix]))


def gambit_tree_value(efg: str, timed: Stopwatch) -> str:
    import pygambit

    with timed:
        return _gambit_value(pygambit.read_efg(io.StringIO(efg)))


def nashpy_extreme(matrices: Sequence[Matrix], timed: Stopwatch) -> list[list[float]]:
    import nashpy

    with timed:
        return [[*map(float, x), *map(float, y)] for x, y in nashpy.Game(*matrices).vertex_enumeration()]


def highs_value(matrix: Matrix, timed: Stopwatch) -> float:
    """The textbook program, in floats: the greatest v with x A >= v for a mix x."""
    import highspy
    import numpy as np

    with timed:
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


def sympy_supports(game: tuple[Sequence[Matrix], str], timed: Stopwatch) -> list[list[list[str]]]:
    """Plain support enumeration: each pair of supports of one size, solved, with the values of p where it holds.

    It skips singular systems, so it misses the continua at the thresholds.
    """
    import sympy

    p, found = sympy.Symbol("p"), []
    first, second = map(sympy.Matrix, game[0])
    with timed:
        for size in range(1, min(first.shape) + 1):
            for rows, columns in itertools.product(*(itertools.combinations(range(n), size) for n in first.shape)):
                if (x := _sympy_mix(second.T, columns, rows)) and (y := _sympy_mix(first, rows, columns)):
                    ratios = (sympy.fraction(sympy.cancel(term)) for term in x[1] + y[1] if term != 0)
                    signs = [((sympy.Poly(top, p), sympy.Poly(bottom, p)), ">=") for top, bottom in ratios]
                    found.append((sympy.solve_rational_inequalities([signs]), x[0] + y[0]))
    return [
        sorted([str(sympy.S(weight).subs(p, value)) for weight in mix] for when, mix in found if value in when)
        for value in map(sympy.Rational, VALUES_OF_P[game[1]])
    ]


def _sympy_mix(payoffs: Any, best: Sequence[int], played: Sequence[int]) -> tuple[list[Any], list[Any]] | None:
    """The mix that makes the best rows earn the same, and the terms that must not be negative."""
    import sympy

    value, unknowns = sympy.Symbol("v"), {j: sympy.Symbol(f"x{j}") for j in played}
    weights = sympy.Matrix([unknowns.get(j, 0) for j in range(payoffs.cols)])
    regrets = [value - earned for earned in payoffs * weights]
    solutions = sympy.solve([sum(weights) - 1, *(regrets[i] for i in best)], [*unknowns.values(), value], dict=True)
    if not solutions or len(solutions[0]) <= len(unknowns):
        return None
    terms = [*unknowns.values(), *(regret for i, regret in enumerate(regrets) if i not in best)]
    return list(weights.subs(solutions[0])), [term.subs(solutions[0]) for term in terms]
