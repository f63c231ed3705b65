import pytest

from symgame.algebra import Formula, Region, Signs, holds_at, sign, where
from symgame.diagnostics import LimitError
from symgame.model.finite.sequence_form import sequence_form
from symgame.model.finite.strategic_form import reduced_strategies, surely
from symgame.solve.answers import Concept
from symgame.solve.finite.check import check
from symgame.solve.finite.table import table
from symgame.solve.work import Work
from tests.solve.oracle import build, example, grid, is_equilibrium, payoff, tree_at
from tests.solve.random_games import random_tree


def test_mini_le_her_2_is_4_by_64_and_truncates_to_4_by_4():
    game = build(example("mini_le_her_2"))
    q, k = map(Formula, game.parameters)
    n = q + k
    assert table(game, work=Work()).cases[0].form.shape == (4, 64)
    (case,) = table(game, truncated=True, work=Work()).cases
    assert case.form.names(0) == case.form.names(1) == ["EE", "ED", "DE", "DD"]
    assert [[cell * n * (n - 1) / (q * k) for cell in row] for row in case.form.matrix(0, 0)] == [
        [-1, -1, -1, -1],
        [1, (q - 1) / (n - 2), (q + 2 * k - 3) / (n - 2), 1],
        [-2, -(3 * q + 2 * k - 5) / (n - 2), -(q + 2 * k - 3) / (n - 2), -2],
        [0, -1, 1, 0],
    ]


def test_mini_le_her_3_splits_where_jacks_equal_kings():
    game = build(example("mini_le_her_3"))
    j, _, k = map(Formula, game.parameters)
    assert {case.when for case in table(game, truncated=True, work=Work()).cases} == {
        where(j - k, Signs.LE),
        where(j - k, Signs.GE),
    }


def test_a_tie_in_a_subgame_leaves_a_free_name_in_the_table():
    cases = table(build(example("indifferent_mover")), truncated=True, work=Work()).cases
    assert {tuple(map(str, case.form.cell((0, 0)))) for case in cases} == {("4", "2*x + 1"), ("-1*x + 5", "2")}


def test_reduction_merges_only_what_own_moves_exclude():
    (case,) = table(build(example("centipede")), reduced=True, work=Work()).cases
    assert case.form.names(0) == ["take/*", "pass/take", "pass/pass"]


def test_a_huge_table_is_refused():
    with pytest.raises(LimitError, match="past the limit"):
        table(build(example("le_her")), work=Work())


def test_check_names_the_threshold_and_the_deviation():
    game = build(example("gunfight"))
    p = Formula(game.parameters[0])
    found = check(game, {at: surely(at, 0) for at in game.shape.members}, Concept.SPE, Work())
    assert (found.when, found.strict) == (where(2 * p - 1, Signs.GE), where(2 * p - 1, Signs.GT))
    assert [(d.when, d.player, d.strategy, d.gain) for d in found.deviations] == [
        (where(2 * p - 1, Signs.LT), 0, "Wait", 1 - 2 * p)
    ]


def test_an_idle_threat_is_nash_but_not_perfect():
    game = build("players A, B\nA moves:\n  out: 1, 3\n  in:\n    B moves:\n      fight: 0, 0\n      yield: 2, 1")
    profile = {at: surely(at, 0) for at in game.shape.members}
    nash, perfect = (check(game, profile, concept, Work()) for concept in (Concept.NASH, Concept.SPE))
    assert (nash.when, nash.strict, perfect.when) == (Region.EVERYWHERE, Region.NOWHERE, Region.NOWHERE)
    assert [(d.start, d.strategy, d.gain) for d in perfect.deviations] == [("in", "yield", 1)]


def is_strict(tree, play):
    for player in range(tree.player_count):
        sets, now = tree.information_sets(player), payoff(tree, play, player)
        for strategy in reduced_strategies(sequence_form(tree), player):
            plan = {at: surely(at, action) for at, action in zip(sets, strategy) if action is not None}
            if {**play, **plan} != play and sign(payoff(tree, {**play, **plan}, player) - now) >= 0:
                return False
    return True


@pytest.mark.parametrize("concept", [Concept.NASH, Concept.SPE])
@pytest.mark.parametrize(("movers", "seed"), [("ABA", 0), ("ABA", 2), ("NAB", 1), ("ABC", 3)])
def test_check_agrees_with_the_definition(movers, seed, concept):
    game = build(random_tree(seed, movers, "p"))
    plays = grid(game.shape.members, 2)
    for play in plays[:: 1 + len(plays) // 20] + grid(game.shape.members, 1)[:16]:
        found = check(game, play, concept, Work())
        for point in ({game.parameters[0]: Formula(n, 2)} for n in range(3)):
            tree = tree_at(game, point)
            holds = is_equilibrium(tree, 1, play, concept)
            assert holds_at(found.when, point) == holds != any(holds_at(d.when, point) for d in found.deviations)
            assert holds_at(found.strict, point) == (holds and is_strict(tree, play))
