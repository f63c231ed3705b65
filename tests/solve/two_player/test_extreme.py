import itertools

import pytest

from symgame.algebra import Formula, total
from symgame.model.finite.strategic_form import reduced_form
from tests.solve.oracle import example, is_equilibrium, listed, solved, telling_points, tree_at
from tests.solve.random_games import random_table, random_tree
from tests.solve.two_player.random_matrices import (
    PAYOFFS,
    extreme_by_brute_force,
    mixes_of,
    negated,
    random_matrix,
    table_game,
)


def extreme(game):
    return solved(game, "nash", "extreme")


@pytest.mark.parametrize("kind", PAYOFFS)
def test_tables_against_every_basis(kind):
    for seed, shape in enumerate([*itertools.product(range(1, 6), repeat=2), (6, 5), (3, 9)]):
        first = random_matrix(seed, *shape, kind)
        second = negated(first) if seed % 4 == 3 else random_matrix(-seed - 1, *shape, kind)
        found = extreme(table_game(first, second)).families
        assert sorted(map(mixes_of, found)) == extreme_by_brute_force(first, second)


def test_a_coordination_game_has_an_equilibrium_on_every_support():
    identity = [[int(i == j) for j in range(7)] for i in range(7)]
    assert len(extreme(table_game(identity, identity)).families) == 2**7 - 1


def assert_each_is_listed_once(answer):
    for point in telling_points(answer):
        tree = tree_at(answer.game, point)
        form, found = reduced_form(tree), []
        for member in listed(answer, point):
            assert is_equilibrium(tree, 1, member.play, "nash")
            assert all(total(mix) == 1 for mix in member.play.values())
            named = [(dict(mix), form.names(player)) for player, mix in enumerate(member.mixes)]
            found.append(tuple(tuple(mix.get(name, Formula(0)).number for name in names) for mix, names in named))
        matrices = ([[f.number for f in row] for row in form.matrix(player, 0)] for player in (0, 1))
        assert sorted(found) == extreme_by_brute_force(*matrices), point


@pytest.mark.parametrize(("shape", "parameters"), [((2, 3), "p"), ((3, 3), "p"), ((4, 4), "p"), ((3, 3), "pq")])
def test_tables_with_parameters(shape, parameters):
    for seed in range(5):
        assert_each_is_listed_once(extreme(random_table(seed, shape, parameters)))


@pytest.mark.parametrize("parameters", ["", "p"])
def test_trees(parameters):
    for seed in range(8):
        assert_each_is_listed_once(extreme(random_tree(seed, "NAB" if seed % 2 else "ABA", parameters)))


def test_gunfight():
    assert_each_is_listed_once(extreme(example("gunfight")))


def test_kuhn_poker_whose_table_is_all_ties():
    answer = extreme(example("kuhn_poker"))
    assert [len({family.mixes[player] for family in answer.families}) for player in (0, 1)] == [12, 2]
    assert len(answer.families) == 24
    assert all(is_equilibrium(answer.game.shape, 1, family.play, "nash") for family in answer.families)


def test_zero_sum_tables_with_many_ties():
    for seed in range(6):
        matrix = random_matrix(seed, 4 + seed % 2, 6, "tied")
        found = extreme(table_game(matrix, negated(matrix), costs=seed > 3)).families
        assert sorted(map(mixes_of, found)) == extreme_by_brute_force(
            *[matrix, negated(matrix)][:: -1 if seed > 3 else 1]
        )
