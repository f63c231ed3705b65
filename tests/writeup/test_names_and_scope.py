"""A handout gives no letter two meanings, calls no signal a type, and answers its questions in full or not at all."""

import pytest

from symgame.cli import main

TEST = """players Worker, Employer
Worker picks t from Train, Shirk, secretly
if t == Train: let result = Pass
else: nature picks result from Pass with 2/3, Fail with 1/3, secretly
show result to Employer
Employer picks h from Hire, Reject
payoff (h == Hire) - (t == Train)/4, (h == Hire)*(1 if t == Train else -1)
"""
PENNIES = """players A, B
param x > 0 "the stake"
table A, B:
      | H     | T
    H | x, -x | -1, 1
    T | -1, 1 | 1, -1
"""
LONER = """players A, B
table A, B:
      | C    | D    | N
    C | 3, 3 | 0, 5 | 2, 2
    D | 5, 0 | 1, 1 | 2, 2
    N | 2, 2 | 2, 2 | 2, 2
"""


@pytest.fixture
def notes(tmp_path, capsys):
    def run(text, *options):
        (path := tmp_path / "a.game").write_text(text)
        assert main(["notes", str(path), *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


def test_a_signal_that_one_move_makes_sure_is_no_type(notes):
    text = notes(TEST, "--concept", "pbe")
    assert "Pass type" not in text and "After Pass, Employer expects" in text


def test_a_parameter_with_a_value_keeps_its_letter(notes):
    text = notes(PENNIES, "--set", "x=2")
    assert "with probability y" in text and "with probability x" not in text


def test_pure_equilibria_inside_a_continuum_are_not_passed_over(notes):
    assert "Pareto" not in notes(LONER.replace("players A, B", "players A, B\nparam L in (0, 3)").replace("2", "L"))
