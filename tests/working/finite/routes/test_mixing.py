"""The short arguments for the mixed equilibria of a table. Each run is also compared with the solver's list."""

import itertools

import pytest

from symgame.solve.work import Work
from symgame.working.finite import explain_equilibria
from symgame.working.finite.records.headcounts import Headcount
from symgame.working.finite.records.reply_rules import RepliesMeet
from symgame.working.finite.records.results import Complete, Found
from symgame.working.finite.records.supports import EqualMixes, MustTie, NoLoneMixer
from symgame.working.steps import Subcase, every
from tests.solve.oracle import example, solved
from tests.solve.random_games import random_table
from tests.working.finite.rechecking import recheck


def worked(text):
    steps = explain_equilibria(solved(text), Work())
    assert next(every(Complete, steps)).compared
    recheck(steps)
    return steps


def symmetric(gains, parameters=""):
    """In pays `gains[k]` if k others are in, and Out pays nothing."""
    players = "ABCD"[: len(gains)]
    picks = [f"    {player} picks {player.lower()}_ from In, Out" for player in players]
    count = " + ".join(f"({player.lower()}_ == In)" for player in players)
    gain = " + ".join(f"({amount})*(n == {k})" for k, amount in enumerate(gains, 1))
    payoffs = ", ".join(f"net*({player.lower()}_ == In)" for player in players)
    lines = [f"players {', '.join(players)}", parameters, "simultaneously:", *picks]
    return "\n".join([*lines, f"let n = {count}", f"let net = {gain}", f"payoff {payoffs}"])


def test_three_volunteers_take_two_cases():
    steps = worked(symmetric(["1 - c", "-c", "-c"], "param c in (0, 1)"))
    assert len(list(every(Subcase, steps))) == 2
    assert len(list(every(Found, steps))) == 2


def test_three_who_mix_are_not_taken_to_mix_alike_where_they_need_not():
    assert not any(every(EqualMixes, worked(symmetric([-1, 1, -1]))))


def test_the_one_cost_at_which_three_may_mix_differently_is_a_case_of_its_own():
    steps = worked(symmetric(["-c", "1 - c", "-c"], "param c in (0, 1)"))
    (edge,) = (case for case in every(Subcase, steps) if case.when.equations)
    assert any(every(EqualMixes, steps))
    assert len(list(every(Found, edge))) == 1


def test_many_cases_of_two_by_two_share_their_best_replies():
    steps = worked(symmetric(["9 - f", "3 - f"], "param f > 0"))
    assert [bool(case.when.equations) for case in every(Subcase, steps)] == [False, False, False, True, True]


@pytest.mark.parametrize(
    "gains",
    [
        *itertools.product([-2, 0, 1], repeat=3),
        (5, 2, -1, -4),
        (-1, -1, 0, 2),
        ("a", 1, -1),
        ("a", "a - 1", "a - 3"),
        (-1, "a", 2),
    ],
)
def test_alike_players_are_counted(gains):
    assert any(every(Headcount, worked(symmetric(gains, "param a" if "a" in gains else ""))))


def test_a_tie_in_a_best_reply_lets_one_player_mix_alone():
    steps = worked("players A, B\nzero-sum\ntable A, B:\n | N | S\n N | 2 | 2\n S | 1 | 3")
    assert not any(every(NoLoneMixer, steps))
    assert any(every(RepliesMeet, steps))


def test_only_the_ties_of_a_longer_side_are_tried():
    steps = worked(
        "players A, B\nparam a in (10, 12)\nzero-sum\ntable A, B:\n | L | C | R\n T | 2 | 3 | a\n B | 7 | 5 | 2"
    )
    assert any(every(MustTie, steps))
    assert len(list(every(Subcase, steps))) == 2


def test_the_boundary_case_comes_last_and_has_no_cases_of_its_own():
    *main, boundary = every(Subcase, worked(example("hawk_dove")))
    assert [bool(case.when.equations) for case in (*main, boundary)] == [False, False, True]
    assert len(list(every(Found, boundary))) == 2


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("shape", "parameters"), [((2, 2), ""), ((2, 2), "p"), ((2, 3), "")])
def test_tables_with_many_ties(seed, shape, parameters):
    worked(random_table(seed, shape, parameters))
