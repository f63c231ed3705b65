"""How the notes on a table argue its mixed equilibria, and what they say that they leave out."""

import pytest

from symgame.cli import main
from symgame.solve.work import Work
from symgame.working.finite.equilibria import explained_in_one_alphabet
from symgame.working.finite.records.results import Complete
from symgame.working.steps import every
from tests.solve.oracle import solved

STANDARDS = """players Firm 1, Firm 2
param s in (0, 2)
table Firm 1, Firm 2:
        | A      | B      | Out
    A   | 2, 1   | s, s   | s, 1/2
    B   | 0, 0   | 1, 2   | 0, 1/2
    Out | 1/2, 0 | 1/2, s | 1/2, 1/2
"""
SAFE = """players Ann, Bob
param a > 1
param s in (0, 1)
table Ann, Bob:
      | A | B | Safe
    A | a, a | 0, 0 | 0, s
    B | 0, 0 | 1, 1 | 0, s
    Safe | s, 0 | s, 0 | s, s
"""
DEMANDS = """players Ann, Bob
simultaneously:
    Ann picks x from 1, 2, 3
    Bob picks y from 1, 2, 3
payoff x*(x + y <= 4), y*(x + y <= 4)
"""
LOWEST = """players A, B, C
simultaneously:
    A picks a from 1..3
    B picks b from 1..3
    C picks c from 1..3
let f(x, y, z) = 1 if x != y and x != z and (y == z or (x < y and x < z)) else 0
payoff f(a, b, c), f(b, a, c), f(c, a, b)
"""
JURY = """players Ann, Bob
param q in (1/2, 1)
nature picks state from guilty, innocent, secretly
let r = q if state == guilty else 1 - q
nature picks s from bad with r, good with 1 - r, seen by Ann
nature picks t from bad with r, good with 1 - r, seen by Bob
simultaneously:
    Ann picks a from Convict, Acquit
    Bob picks b from Convict, Acquit
let right = ((a == Convict) + (b == Convict)) * (1 if state == guilty else -1)
payoff right, right
"""
RUN = """players Ann, Bob
param p in (0, 1)
param R in (1, 2)
nature picks s from impatient with p, patient with 1 - p, seen by Ann
nature picks t from impatient with p, patient with 1 - p, seen by Bob
simultaneously:
    Ann picks a from Withdraw, Wait
    Bob picks b from Withdraw, Wait
let late(k, y) = 0 if k == impatient else (1/2 if y == Withdraw else R)
let u(k, x, y) = (3/4 if y == Withdraw else 1) if x == Withdraw else late(k, y)
payoff u(s, a, b), u(t, b, a)
"""


@pytest.fixture
def written(tmp_path, capsys):
    def run(text, *options, verb="notes"):
        (tmp_path / "a.game").write_text(text, encoding="utf-8")
        assert main([verb, str(tmp_path / "a.game"), *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


def test_ties_that_take_many_cases_are_named_and_left_to_solve(written):
    said = written(STANDARDS)
    assert "We leave aside the borderline cases s = 1/2 and s = 1." in said and "If s = " not in said
    assert "The list is complete except at the thresholds s = 1/2 and s = 1" in said
    assert "You may leave out those that exist only at a threshold." in written(STANDARDS, "--questions")
    assert "s = 1/2" in written(STANDARDS, verb="solve")


@pytest.mark.parametrize("text", [STANDARDS, SAFE], ids=["standards", "safe"])
def test_the_working_between_the_thresholds_is_held_against_the_solver(text):
    assert next(every(Complete, explained_in_one_alphabet(solved(text), Work())[1])).compared


def test_a_tie_that_brings_no_equilibrium_leaves_the_list_whole(written):
    said = written(SAFE)
    assert "We leave aside the borderline case a = s/(1 − s)." in said and "complete except" not in said
    assert "If a < s/(1 − s) and x₁ = s/a:" in said


def test_a_short_tie_is_worked_out_with_its_value_put_in(written):
    assert "the best reply is Withdraw if y > 0, and any mix if y = 0" in written(RUN)


def test_a_system_is_shown_before_it_is_solved_and_a_mirror_image_is_not_worked_twice(written):
    said = written(DEMANDS)
    assert "1 = 2y₁ + 2y₂ = 3y₁ Solving gives y₁ = 1/3 and y₂ = 1/6." in said
    assert "takes us back to the case above in which Ann mixes “1” and “2”. Equilibrium: Ann plays “2” and “3”" in said


def test_the_play_of_two_rivals_is_not_multiplied_out(written):
    said = written(LOWEST, "--symmetric")
    assert "“2”: x₁² + (1 − x₁ − x₂)²" in said and "(x₂² + 1)(x₂² − 4x₂ + 1) = 0 ⇔ x₂ = 2 − √3" in said


def test_a_sheet_does_not_ask_for_mixes_that_its_key_does_not_derive(written):
    said = written(LOWEST, "--exercise")
    assert "We do not derive the mixed equilibria" in said and "Exchanging the players' roles" in said
    assert "List all" not in said and "in mixed strategies" not in said


def test_beliefs_about_two_draws_get_a_table_for_one_of_two_alike_players(written):
    said = written(JURY)
    assert "joint q²/2 q(1 − q)/2 (1 − q)²/2 q(1 − q)/2 belief q² q(1 − q) (1 − q)² q(1 − q)" in said
    assert "The beliefs of Bob are those of Ann" in said
