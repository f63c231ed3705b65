"""The notes on a table say outright for which values dominance holds, and the sheet asks for it once."""

import pytest

from symgame.cli import main

FILTERS = "param s >= 0\ntable A, B:\n | F | P\n F | 4 + s, 4 + s | s, 5\n P | 5, s | 2, 2"
MISSING = (
    "param a\nparam b\ntable A, B:\n | L | C | R\n"
    " T | a, 2 | 3, b | 1, 0\n M | 2, 1 | 2, 3 | 0, 2\n D | 1, 4 | 4, 1 | 2, 0"
)
SAFE = "param x > 0\ntable A, B:\n | L | C | R\n T | 3, 3 | 0, 0 | 1, x\n D | 0, 0 | 2, 3 | 2, x"
FORMATS = "table A, B:\n | X | Y | Z\n X | 1, 3 | 0, 0 | 0, 0\n Y | 0, 0 | 2, 2 | 0, 0\n Z | 0, 0 | 0, 0 | 3, 1"
SADDLE = "zero-sum\nparam x\ntable A, B:\n | L | R\n T | x | 1\n D | 2 | 4"
CLAIMS = """param R > 0
simultaneously:
    A picks a from 2..4
    B picks b from 2..4
payoff min(a, b) + R*(a < b) - R*(a > b), min(a, b) + R*(b < a) - R*(b > a)"""


@pytest.fixture
def notes(tmp_path, capsys):
    def run(text, *options):
        (path := tmp_path / "a.game").write_text(f"players A, B\n{text}\n")
        assert main(["notes", str(path), *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


def test_the_values_that_make_an_action_dominant(notes):
    text = notes(FILTERS, "--pure", "--exercise")
    assert "For which values of s does a player have a strictly dominant strategy?" in text
    assert "F is strictly dominant exactly when s + 4 > 5 and s > 2, that is, when s > 2." in text
    assert "It is weakly dominant when s ≥ 2." in text and "Iterated dominance" not in text


def test_the_values_for_which_one_cell_survives(notes):
    text = notes(MISSING, "--pure")
    assert "So (T, L) alone survives exactly when a > 2 and b < 2." in text
    assert "Likewise, R is strictly dominated by L" in text
    assert "A to M a ≥ 2 A to D a ≥ 1 B to C 2 ≥ b, that is, b ≤ 2" in text


def test_rounds_are_not_told_twice(notes):
    assert "For R > 1, we saw earlier that only (2, 2) is left. For R ≤ 1, nothing can be removed." in notes(
        CLAIMS, "--pure"
    )


@pytest.mark.parametrize("game", [MISSING, CLAIMS])
def test_pure_equilibria_are_asked_for_once(notes, game):
    assert notes(game, "--pure", "--exercise").partition("Solutions")[0].count("Nash equilibria") == 1


def test_thresholds_of_a_safe_action_are_derived(notes):
    text = notes(SAFE)
    assert "At y = x/3, L and R tie, and they beat C if x > 3 − x, that is, if x > 3/2." in text
    assert "So R is strictly dominated exactly when x < 3/2." in text


def test_a_symmetry_that_exchanges_labels_is_not_used(notes):
    text = notes(FORMATS)
    assert "symmetric" not in text
    assert "Every mixed equilibrium is dominated by (Y, Y), which pays 2 each." in text


def test_the_values_that_give_a_saddle_point(notes):
    assert "The only one is (D, L) for x ≤ 2." in notes(SADDLE)
