import numpy as np
import pytest
import sympy
from sympy import Rational

import symgame

p = sympy.Symbol("p")


@pytest.mark.parametrize("kind", [list, np.array, sympy.Matrix, lambda rows: np.array(rows, dtype=np.float32)])
def test_any_kind_of_array_is_read_exactly(kind):
    table = symgame.from_arrays(kind([[0.1, 2], [3, 5.6]]), kind([[1, 0], [0, 1]])).table()
    assert table.matrix("Row") == sympy.Matrix([[Rational(1, 10), 2], [3, Rational(28, 5)]])
    assert table.matrix("Column") == sympy.eye(2)


@pytest.mark.parametrize("corner", [3, p])
def test_one_matrix_is_a_zero_sum_game(corner):
    table = symgame.from_arrays([[corner, -1, 0], [-1, 1, 2]]).table()
    assert table.matrix("Column") == -table.matrix("Row") == -sympy.Matrix([[corner, -1, 0], [-1, 1, 2]])


@pytest.mark.parametrize("corner", [0, p])
def test_three_players_have_three_axes(corner):
    arrays = np.arange(36, dtype=object).reshape(3, 2, 3, 2)
    arrays[1, 0, 2, 1] = corner
    game = symgame.from_arrays(*arrays, players=["A", "The B", "C"])
    assert [game.table().matrix(name).tolist() for name in game.players] == arrays.tolist()
    assert all(len(sets) == 1 for sets in game.information_sets.values())


def test_assumptions_join_the_domain_and_results_use_the_users_symbols():
    a, n = sympy.Symbol("a", positive=True), sympy.Symbol("n", integer=True, negative=True)
    game = symgame.from_arrays([[a], [n]], [[0], [0]])
    assert game.parameters == (a, n)
    assert "integer param n < 0" in game.source
    (only,) = game.solve()
    assert (only.when, only.payoffs["Row"]) == (sympy.true, a)
    assert game.set(a=2).solve()[0].payoffs["Row"] == 2


def test_radicals_floats_and_maxima_inside_formulas():
    game = symgame.from_arrays([[sympy.sqrt(2) + 0.5 * p, sympy.Max(p, 0)]], [[0, 0]]).assume(p > 0)
    assert (game.table().matrix("Row") - sympy.Matrix([[sympy.sqrt(2) + p / 2, p]])).expand().is_zero_matrix


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ([], "an array for each player"),
        ([[[1, 2], [3]]], "rows differ"),
        ([[[1, 2], 3]], "rows differ"),
        ([[[]]], "empty"),
        ([[[1, 2]], [[1], [2]]], "1 × 2 and 2 × 1"),
        ([[[1]]] * 3, "an axis for each"),
        ([[[np.inf]]], "not a finite number"),
        ([[["p"]]], "is text"),
        ([[[1j]]], "not a number"),
        ([[[sympy.sin(p)]]], "not a ratio of polynomials"),
        ([[[p, sympy.Symbol("p", positive=True)]]], "two different symbols"),
        ([[[sympy.Symbol("n", even=True)]]], "n is even"),
        ([[[sympy.Symbol("a b")]]], "cannot be a parameter"),
    ],
)
def test_mistakes_name_their_cause(arrays, message):
    with pytest.raises(symgame.GameError, match=message):
        symgame.from_arrays(*arrays)


def test_one_table_of_pairs_gives_both_payoffs():
    table = symgame.from_arrays([[(3, 3), (0, 5)], [(p, 0), (1, 2)]]).table()
    assert table.matrix("Row") == sympy.Matrix([[3, 0], [p, 1]])
    assert table.matrix("Column") == sympy.Matrix([[3, 5], [0, 2]])


DILEMMA = np.array([[3, 0], [5, 1]])


@pytest.mark.parametrize(
    "arrays",
    [
        [DILEMMA, DILEMMA.T],
        (DILEMMA, DILEMMA.T),
        [sympy.Matrix(DILEMMA), sympy.Matrix(DILEMMA.T)],
        (DILEMMA.tolist(), DILEMMA.T.tolist()),
        [[[3, 0, 2], [5, 1, 4]], [[3, 5, 7], [0, 1, 8]]],
        [np.arange(6).reshape(3, 2), np.arange(6, 12).reshape(3, 2)],
    ],
)
def test_a_list_of_arrays_gives_one_to_each_player(arrays):
    table = symgame.from_arrays(arrays).table()
    assert [table.matrix("Row"), table.matrix("Column")] == [sympy.Matrix(array) for array in arrays]


@pytest.mark.parametrize("cube", [np.array([DILEMMA, DILEMMA.T]), [DILEMMA.tolist(), DILEMMA.T.tolist()]])
def test_a_cube_with_two_readings_is_refused(cube):
    with pytest.raises(symgame.GameError, match=r"from_arrays\(A, B\)"):
        symgame.from_arrays(cube)
