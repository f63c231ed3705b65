"""Conditions, names and letters in the notes say exactly what holds, where the reader needs it."""

import pytest

from symgame.cli import main

ENVELOPES = """players Ann, Bob
param p in (0, 1)
param b in (0, 10)
nature picks x from 10 with 1 - p, 20 with p, seen by Ann
nature picks y from 10 with 1 - p, 20 with p, seen by Bob
table Ann, Bob:
          | Trade        | Keep
    Trade | y + b, x + b | x, y
    Keep  | x, y         | x, y
"""
EQUITY = """players Owner, Investor
param p in (0, 1)
param R in (4, 8)
nature picks quality from good with p, bad with 1 - p, seen by Owner
let A = 6 if quality == good else 0
Owner moves:
    wait: A, 0
    issue:
        Investor moves:
            accept: (A + R)/2, (A + R)/2 - 4
            reject: A, 0
"""
VOTERS = """players Ann, Bob, Cy
param c in (0, 1)
simultaneously:
    Ann picks a from vote, abstain
    Bob picks b from vote, abstain
    Cy picks z from vote, abstain
let lead = (a == vote) + (b == vote) - (z == vote)
let u = 2 if lead > 0 else (1 if lead == 0 else 0)
payoff u - c*(a == vote), u - c*(b == vote), 2 - u - c*(z == vote)
"""


@pytest.fixture
def notes(tmp_path):
    def written(source, *options, suffix="md"):
        game, out = tmp_path / "a.game", tmp_path / f"a.{suffix}"
        game.write_text(source, encoding="utf-8")
        assert main(["notes", str(game), *options, "-o", str(out)]) == 0
        return " ".join(out.read_text(encoding="utf-8").split())

    return written


def test_probabilities_whose_sum_is_at_most_zero_are_all_zero(notes):
    said = notes(ENVELOPES)
    assert r"$u = 0\text{ and } v = 0$" in said and "**Equilibrium**: each player always plays *Keep*." in said
    assert "probability $-" not in said


def test_a_probability_is_zero_and_not_at_most_zero(notes):
    said = notes(EQUITY, "--concept", "pbe")
    assert r"z \leq 0" not in said
    assert r"Here $z = 0\text{ or } p \leq 1/3$." in said


def test_a_map_lists_numbered_equilibria_in_full(notes):
    assert "equilibria 1, 2, 5, 7 and 8" in notes(EQUITY, "--concept", "pbe", suffix="tex")


def test_a_mixed_equilibrium_has_a_name_that_fits_no_other(notes):
    said = notes(VOTERS)
    assert "In the equilibrium in which only Bob and Cy mix:" in said
    assert "In the equilibrium in which Ann, Bob and Cy mix:" in said
