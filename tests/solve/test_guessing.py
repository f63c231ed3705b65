"""`--one` for three players or more, where floats guess the support."""

import itertools
import random

import pytest

from symgame.algebra import Formula
from symgame.solve.finite.many_players import one_equilibrium
from tests.solve.oracle import assert_right_at, solved


def cyclic_table(seed, size, highest, letter=""):
    """A would match B, B would match C, and C would differ from A, so that few equilibria are pure."""
    draw, lines = random.Random(seed), []
    for a, b, c in itertools.product(range(size), repeat=3):
        wins = (a == b, b == c, c == (a + 1) % size)
        cell = [f"{3 * highest * won + draw.randint(0, highest)} + {draw.randint(0, 2)}{letter}" for won in wins]
        lines.append(f"if a == {a} and b == {b} and c == {c}: payoff {', '.join(cell)}\n")
    picks = "".join(f"    {name} picks {name.lower()} from 0..{size - 1}\n" for name in "ABC")
    return f"players A, B, C\n{'param 0 <= p <= 9' if letter else ''}\nsimultaneously:\n{picks}{''.join(lines)}"


@pytest.fixture
def without_the_search(monkeypatch):
    monkeypatch.setattr(one_equilibrium, "all_equilibria", lambda *_: pytest.fail("the guesses failed"))


@pytest.mark.usefixtures("without_the_search")
@pytest.mark.parametrize("seed", range(4))
def test_a_guess_is_an_equilibrium_also_with_ties(seed):
    assert_right_at(solved(cyclic_table(seed, 2, 1), selection="one"), {})


@pytest.mark.usefixtures("without_the_search")
@pytest.mark.parametrize("seed", range(2))
def test_each_value_of_a_parameter_gets_one_equilibrium(seed):
    answer = solved(cyclic_table(seed, 2, 2, "p"), selection="one")
    for value in (0, 1, 4, 9):
        assert_right_at(answer, {answer.game.parameters[0]: Formula(value)})


def test_the_search_takes_over_where_guesses_fail(monkeypatch):
    monkeypatch.setattr(one_equilibrium, "_guess", lambda *_: None)
    assert_right_at(solved(cyclic_table(0, 2, 1), selection="one"), {})
