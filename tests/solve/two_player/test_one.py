import itertools
import random
import subprocess
import sys

import pytest
from flint import fmpq

from benchmarks.games import kuhn_poker, mini_le_her_4
from symgame.algebra import Formula, square_root
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.two_player.one.bases import basic_weights
from symgame.solve.finite.two_player.one.lemke import lemke
from symgame.solve.finite.two_player.one.linear_program import saddle_point
from symgame.solve.finite.two_player.one.one_equilibrium import one_equilibrium
from symgame.solve.finite.two_player.one.sequence_game import sequence_game
from symgame.solve.finite.two_player.one.zero_sum_table import table_saddle_point
from symgame.solve.work import Work
from tests.solve.oracle import assert_right_at, build, example, listed, solved, telling_points, tree_at
from tests.solve.random_games import random_table, random_tree
from tests.solve.two_player.random_matrices import PAYOFFS, is_nash, mixes_of, negated, random_matrix, table_game


def one(game, concept="spe"):
    return solved(game, concept, "one")


@pytest.mark.parametrize(("name", "value"), [("le_her", fmpq(11327, 22100)), ("kuhn_poker", fmpq(-1, 18))])
@pytest.mark.parametrize("concept", ["spe", "nash"])
def test_known_values(name, value, concept):
    (family,) = one(example(name), concept).families
    assert family.payoffs[0] == value


def test_leduc_poker():
    (family,) = one(example("leduc_poker")).families
    assert round(float(family.payoffs[0].number), 12) == -0.085606424078


@pytest.mark.parametrize("kind", PAYOFFS)
def test_lemke_finds_an_equilibrium_of_a_table(kind):
    for seed, shape in enumerate([(1, 3), (3, 1), *itertools.product(range(2, 8), repeat=2)]):
        first, second = random_matrix(seed, *shape, kind), random_matrix(-seed - 1, *shape, kind)
        (family,) = one(table_game(first, second)).families
        assert is_nash(first, second, *mixes_of(family))


@pytest.mark.parametrize("kind", PAYOFFS)
@pytest.mark.parametrize("costs", [False, True])
def test_a_large_zero_sum_table(kind, costs):
    matrix = random_matrix(3, 12, 60, kind)
    (family,) = one(table_game(matrix, negated(matrix), costs)).families
    x, y = mixes_of(family)
    assert is_nash(*[matrix, negated(matrix)][:: -1 if costs else 1], x, y)
    value = sum(p * a * q for p, row in zip(x, matrix) for a, q in zip(row, y))
    assert family.payoffs == (Formula(value), Formula(-value))


@pytest.mark.parametrize("kind", ["tied", "plain"])
def test_floats_find_the_basis_of_an_ordinary_table(kind):
    for seed in range(10):
        matrix = random_matrix(seed, 12 + seed, 20, kind)
        stage = Stage(table_game(matrix, negated(matrix)).shape, 1)
        saddle = saddle_point(sequence_game(stage), Work())
        assert is_nash(matrix, negated(matrix), *([w.number for w in own[1:]] for own in saddle.weights))
        assert is_nash(matrix, negated(matrix), *mixes_of(table_saddle_point(stage)))


def test_huge_penalties_do_not_hide_the_basis():
    matrix = random_matrix(0, 30, 30, "plain")
    for i in range(10):
        matrix[i][2 * i] = fmpq((-1) ** i * 10**400)
    family = table_saddle_point(Stage(table_game(matrix, negated(matrix)).shape, 1))
    assert is_nash(matrix, negated(matrix), *mixes_of(family))


@pytest.mark.parametrize("text", [kuhn_poker(5), kuhn_poker(4).replace("zero-sum", "zero-sum\ncosts")])
def test_the_linear_program_agrees_with_lemke_on_a_tree(text):
    built = build(text)
    game = sequence_game(Stage(built.shape, built.better))
    exact = basic_weights(game, lemke(game, Work()), {})
    assert game.expected_payoffs(saddle_point(game, Work()).weights) == game.expected_payoffs(exact)


@pytest.mark.parametrize("movers", ["ABA", "NABA", "NABB", "ANA"])
@pytest.mark.parametrize("parameters", ["", "p"])
def test_random_trees(movers, parameters):
    for seed in range(6):
        answer = one(random_tree(seed, movers, parameters), "nash" if seed % 2 else "spe")
        for point in telling_points(answer):
            assert_right_at(answer, point)


@pytest.mark.parametrize("parameters", ["p", "pq"])
def test_random_tables_with_parameters(parameters):
    for seed in range(8):
        answer = one(random_table(seed, (3, 3), parameters))
        for point in telling_points(answer):
            assert_right_at(answer, point)


def test_a_domain_of_one_irrational_point():
    game = build(
        "players A, B\nparam p > 0\nassume p^2 == 2\ntable A, B:\n  | l | r\n  u | p, 0 | 0, 1\n  d | 0, p | 1, 0"
    )
    assert_right_at(one(game), {game.parameters[0]: square_root(Formula(2))})


def test_mini_le_her_with_three_ranks():
    answer = one(example("mini_le_her_3"))
    assert len(answer.families) <= 6
    for deck, value in [((4, 4, 4), fmpq(2, 15)), ((5, 6, 3), fmpq(38, 455))]:
        (family,) = listed(answer, dict(zip(answer.game.parameters, map(Formula, deck))))
        assert family.payoffs[0] == value


def test_mini_le_her_with_four_ranks_agrees_with_its_decks():
    answer = one(mini_le_her_4())
    assert len(answer.families) <= 13
    for deck in [(2, 2, 2, 2), (6, 2, 2, 3), (11, 12, 2, 5), (62, 12, 5, 43), (3, 3, 3, 6), (8, 2, 4, 4)]:
        point = dict(zip(answer.game.parameters, map(Formula, deck)))
        (family,) = listed(answer, point)
        (plain,) = one_equilibrium(Stage(tree_at(answer.game, point), 1), Work())
        assert family.payoffs == plain.payoffs


def test_a_textbook_game_loads_no_floating_point_library():
    solve = "[symgame.load(n).solve(**o) for n in ('gunfight', 'hawk_dove', 'chicken') for o in ({}, {'one': True})]"
    script = f"import sys, symgame; {solve}; assert not {{'numpy', 'highspy'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_long_numbers_make_each_pivot_count_for_more():
    def steps(scale):
        rng, work = random.Random(1), Work()
        cells = [[f"{rng.randrange(scale)}, {rng.randrange(scale)}" for _ in range(10)] for _ in range(10)]
        rows = "".join(f"    r{i} | {' | '.join(row)}\n" for i, row in enumerate(cells))
        game = build(f"players A, B\ntable A, B:\n    | {' | '.join('abcdefghij')}\n{rows}")
        lemke(sequence_game(Stage(game.shape, 1)), work)
        return work.spent

    assert steps(10**900) > 3 * steps(10)
