"""An answer depends on the budget alone, and not on what ran before."""

import pytest

from symgame.algebra import Formula, Signs, is_empty, parameter, where
from symgame.solve.answers import Question
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work
from tests.solve.oracle import build, example
from tests.solve.random_games import random_table


@pytest.mark.parametrize(
    ("text", "budget"), [(example("mini_le_her_3"), 300), (random_table(1, (2, 3), "pq"), 60_000)], ids=["cut", "whole"]
)
def test_the_same_call_costs_the_same_again(text, budget):
    game, first, second = build(text), Work(budget), Work(budget)
    assert solve(game, Question(), first) == solve(game, Question(), second)
    assert first.spent == second.spent > 0


def test_a_decision_made_before_the_count_is_paid_for():
    x, y = (Formula(parameter(name, i)) for i, name in enumerate("xy"))
    region = where(x**2 + y**2 - 1, Signs.LT) & where(x * y - 1, Signs.GT)
    assert is_empty(region)
    with (work := Work()).counting_decisions():
        assert is_empty(region)
    assert work.spent
