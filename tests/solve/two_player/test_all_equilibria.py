"""The fast path for tables against the plain search of supports."""

import itertools
from dataclasses import replace

import pytest

from benchmarks.games import bertrand, cournot, table_text, travellers_dilemma, with_parameters
from symgame.algebra import Formula, Region, sample, stretches
from symgame.model.finite.tree import Piece
from symgame.solve.answers import Equilibria, Question
from symgame.solve.finite.finish import finished
from symgame.solve.finite.nash import by_support_search
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.two_player.complete import two_parameters
from symgame.solve.finite.two_player.complete.all_equilibria import maximal_families, table_equilibria
from symgame.solve.finite.two_player.parametric import branches, dominance_cases, minors
from symgame.solve.merge import maximal
from symgame.solve.work import Work
from tests.solve.oracle import assert_right_at, build, contains, example, holds_at, listed, telling_points, tree_at
from tests.solve.random_games import random_table
from tests.solve.two_player.random_matrices import PAYOFFS, random_matrix, table_game


def stage_of(game):
    return Stage(game.shape, game.better, game.domain)


def merged(method, game):
    families = maximal(method(stage_of(game), Work()), game.domain, Work())
    return Equilibria(game, Question(), finished(families, game))


def unmerged(game):
    return Equilibria(game, Question(), finished(maximal_families(stage_of(game), Work()), game))


def every_cell(answer):
    """With one parameter, each threshold, rational or not, and a value between each two."""
    if len(answer.game.parameters) != 1:
        return telling_points(answer)
    (p,) = answer.game.parameters
    bounds = {c.polynomial for family in answer.families for cell in family.when.cells for c in cell}
    points = [{p: stretch.inside} for stretch in stretches([f for f in bounds if f.letters == (p,)], p)]
    return [point for point in points if holds_at(answer.game.domain, point)]


def assert_same_equilibria(fast, plain):
    assert len(fast.families) <= len(plain.families)
    for point in every_cell(plain):
        for one, other in itertools.permutations([fast, plain]):
            assert all(contains(other, point, member.play) for member in listed(one, point)), point


@pytest.mark.parametrize("kind", PAYOFFS)
def test_tables_of_numbers(kind):
    for seed, shape in enumerate([(2, 2), (2, 5), (3, 3), (4, 3), (4, 4)]):
        game = table_game(random_matrix(seed, *shape, kind), random_matrix(-seed - 1, *shape, kind), costs=seed == 2)
        assert set(map(repr, unmerged(game).families)) == set(map(repr, merged(by_support_search, game).families))


@pytest.mark.parametrize(("seed", "shape"), list(enumerate([(2, 2), (2, 3), (3, 2), (3, 3), (3, 3), (4, 4)])))
def test_one_parameter_and_many_ties(seed, shape):
    game = build(random_table(seed, shape, "p"))
    fast = unmerged(game)
    assert_same_equilibria(fast, merged(by_support_search, game))
    for point in telling_points(fast)[:3]:
        assert_right_at(fast, point, steps=1)


@pytest.mark.parametrize("declaration", ["param p", "param p in (-1, 2]", "integer param p"])
def test_one_parameter_and_irrational_thresholds(declaration):
    game = build(table_text(with_parameters(1, 3, "p"), "p").replace("param p", declaration))
    assert_same_equilibria(unmerged(game), merged(by_support_search, game))


@pytest.mark.parametrize(("shape", "parameters"), [((3, 3), "p"), ((2, 3), "pq"), ((3, 3), "pq")])
def test_the_supports_worth_solving(shape, parameters):
    game = build(random_table(7, shape, parameters))
    assert_same_equilibria(merged(table_equilibria, game), merged(by_support_search, game))


@pytest.mark.parametrize(("seed", "within"), [(0, ""), (1, "> 0"), (2, "in [0, 1]")])
def test_two_parameters_against_the_table_at_each_point(monkeypatch, seed, within):
    monkeypatch.setitem(minors.FEWEST_BASES_FOR_GRID, 2, 0)
    monkeypatch.setattr(two_parameters, "MOST_TO_SIMPLIFY", 0)
    text = table_text(with_parameters(seed, 3, "pq"), "pq", within) if seed < 2 else random_table(3, (3, 3), "pq")
    fast = unmerged(build(text))
    for point in points_on_every_family(fast):
        there = replace(fast.game, pieces=(Piece(Region.EVERYWHERE, tree_at(fast.game, point)),), parameters=())
        plain = merged(by_support_search, replace(there, domain=Region.EVERYWHERE))
        assert all(contains(fast, point, member.play) for member in listed(plain, {})), point
        assert all(contains(plain, {}, member.play) for member in listed(fast, point)), point


def points_on_every_family(answer):
    found = (sample(family.when & answer.game.domain) for family in answer.families)
    values = dict.fromkeys(tuple(point.get(p, Formula(0)) for p in answer.game.parameters) for point in found)
    return [dict(zip(answer.game.parameters, own)) for own in values if all(v.number is not None for v in own)]


@pytest.mark.parametrize(
    "text",
    [cournot(6), travellers_dilemma(4), bertrand(5), table_text(with_parameters(0, 4, "p"), "p", "> 0")],
    ids=["cournot", "traveller", "bertrand", "random"],
)
def test_the_grid_and_the_cases_of_dominance_change_nothing(monkeypatch, text):
    def families(fewest):
        monkeypatch.setitem(minors.FEWEST_BASES_FOR_GRID, 1, fewest)
        monkeypatch.setattr(branches, "FEW_VERTICES", fewest)
        monkeypatch.setattr(dominance_cases, "FEWEST_BASES_TO_SPLIT", fewest)
        return sorted(map(repr, unmerged(build(text)).families))

    assert families(0) == families(10**6)


def test_thresholds_that_floats_cannot_tell_apart(monkeypatch):
    monkeypatch.setitem(minors.FEWEST_BASES_FOR_GRID, 1, 0)
    monkeypatch.setattr(branches, "FEW_VERTICES", 0)
    matrices = with_parameters(2, 4, "p")
    matrices[0][0] = [f"{entry} + 1/10^30" for entry in matrices[0][1]]
    matrices[1][2][3] += " + 10^30"
    answer = unmerged(build(table_text(matrices, "p")))
    (p,) = answer.game.parameters
    for value in (-3, 0, 1, 10**40):
        assert_right_at(answer, {p: Formula(value)}, steps=1)


def test_a_set_that_play_may_not_reach():
    game = build(
        "players A, B\nparam p\nA moves:\n  out: 1, 2\n  in:\n    B moves:\n      fight: 0, 0\n      yield: p, 1"
    )
    assert_same_equilibria(unmerged(game), merged(by_support_search, game))


def test_it_leaves_other_games_alone():
    assert table_equilibria(stage_of(build(example("gunfight"))), Work()) is None
