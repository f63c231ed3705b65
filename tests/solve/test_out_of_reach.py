"""Work that is plainly too much is refused before it is done."""

import random

import pytest

from symgame.diagnostics import LimitError
from symgame.solve.answers import Question
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work, limits_as_errors
from tests.solve.oracle import build, example


def table(size, cell, declaration=""):
    rows = "".join(f"  r{i} | {' | '.join(cell(i, j) for j in range(size))}\n" for i in range(size))
    return f"players A, B\n{declaration}\ntable A, B:\n  | {' | '.join(f'c{j}' for j in range(size))}\n{rows}"


def test_a_large_random_table_is_given_up_early():
    draw, work = random.Random(1).randint, Work(gives_up_early=True)
    answer = solve(build(table(30, lambda *_: f"{draw(0, 99)}, {draw(0, 99)}")), Question(), work)
    assert "stopped early" in answer.missing
    assert work.spent < work.budget // 20


def test_all_equilibria_of_a_large_card_game_are_given_up_at_once():
    work = Work(gives_up_early=True)
    assert "stopped early" in solve(build(example("leduc_poker")), Question(), work).missing
    assert work.spent < 100


def test_roots_of_very_high_degree_are_counted_before_they_are_sought():
    draw = random.Random(1).randint
    text = table(3, lambda *_: f"p^{draw(200, 900)} + {draw(1, 9)}p, {draw(1, 9)} - p^{draw(200, 900)}", "param p > 0")
    assert "passed the budget" in solve(build(text), Question(), Work(2000)).missing


def test_a_check_of_the_domain_is_counted():
    with pytest.raises(LimitError, match="budget"), limits_as_errors():
        build("players A\nparam p\nA picks x from 0, 1\npayoff x/(p^9000 - 3p^77 + 2p + 5)\n")
