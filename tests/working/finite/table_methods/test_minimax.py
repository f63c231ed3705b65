import random

import pytest

from symgame.algebra import Formula, holds_at
from symgame.diagnostics import GameError
from symgame.model.finite.strategic_form import strategic_form
from symgame.solve.work import Work
from symgame.working.finite.table_methods.minimax import minimax
from tests.solve.oracle import build, example, solved, tree_at
from tests.solve.random_games import payoff
from tests.working.finite.rechecking import recheck


def test_a_saddle_point():
    (case,) = minimax(build(example("football")), Work()).cases
    assert [case.pure.table.names(cell) for cell in case.pure.saddles] == [("Short Pass", "Pass")]
    assert case.value == Formula(28, 5)


def test_the_value_of_a_tree():
    (case,) = minimax(build(example("kuhn_poker")), Work()).cases
    assert case.value == Formula(-1, 18)
    assert not case.pure.saddles


def test_each_player_has_a_security_level_where_the_sum_is_not_zero():
    sides = minimax(build(example("battle_of_the_sexes")), Work()).sides
    assert [(side.player, side.cases[0].value) for side in sides] == [
        ("Harry", Formula(2, 3)),
        ("Sally", Formula(2, 3)),
    ]


def test_three_players_are_refused():
    with pytest.raises(GameError, match="two players"):
        minimax(build(example("volunteers")), Work())


@pytest.mark.parametrize("costs", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_random_tables_at_sample_values(seed, costs):
    rng = random.Random(seed)
    rows = "".join(f"    {name} | {' | '.join(payoff(rng, 'p', 5) for _ in range(3))}\n" for name in "umd")
    heading = "players A, B\nparam p in [0, 1]\nzero-sum\n" + "costs\n" * costs
    game = build(f"{heading}table A, B:\n      | l | c | r\n{rows}")
    answer, one = minimax(game, Work()), solved(game, selection="one")
    recheck(answer.steps)
    best, worst = (min, max) if costs else (max, min)
    for top in range(9):
        point = {game.parameters[0]: Formula(top, 8)}
        matrix = [[entry.number for entry in row] for row in strategic_form(tree_at(game, point)).matrix(0, 0)]
        value = next(family for family in one.families if holds_at(family.when, point)).payoffs[0].substitute(point)
        cases = [case for case in answer.cases if holds_at(case.when, point)]
        found = {tuple(f.substitute(point).number for f in (c.pure.maximin, c.pure.minimax, c.value)) for c in cases}
        assert found == {(best(map(worst, matrix)), worst(map(best, zip(*matrix))), value.number)}
