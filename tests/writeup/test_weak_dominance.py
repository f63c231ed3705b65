"""The notes apply weak dominance where it singles out an equilibrium."""

import pytest

from symgame.cli import main

CHAIR = """players Chair, Bob, Cy
simultaneously:
    Chair picks a from x, y, z
    Bob picks b from x, y, z
    Cy picks c from x, y, z
let winner = b if b == c else a
if winner == x: payoff 2, 0, 1
elif winner == y: payoff 1, 2, 0
else: payoff 0, 1, 2
"""


def test_the_chair_gets_the_worst_option(tmp_path, capsys):
    (path := tmp_path / "chair.game").write_text(CHAIR)
    assert main(["notes", str(path), "--pure"]) == 0
    section = " ".join(capsys.readouterr().out.split()).partition("Weak dominance")[2]
    assert "It does not matter to Chair which" in section and "matter to Bob" not in section
    assert "payoff from y 0 2 0 2 2 2 1 2 1 payoff from x 0 0 0 0 2 2 0 1 1" in section
    assert "Only (x, z, z) is left." in section


def test_strict_equilibria_get_no_such_section(capsys):
    assert main(["notes", "battle_of_the_sexes"]) == 0
    assert "Weak dominance" not in capsys.readouterr().out


def section_of(text, tmp_path, capsys):
    (path := tmp_path / "a.game").write_text(text)
    assert main(["notes", str(path), "--pure"]) == 0
    return " ".join(capsys.readouterr().out.split()).partition("Weak dominance")[2]


def test_another_order_is_shown(tmp_path, capsys):
    text = "players A, B\ntable A, B:\n  | L | R\n  T | 1, 1 | 0, 0\n  M | 1, 1 | 2, 1\n  D | 0, 0 | 2, 1"
    section = section_of(text, tmp_path, capsys)
    assert "This leaves M for A, and L and R for B. The order matters." in section


def test_the_cases_of_a_parameter(tmp_path, capsys):
    text = "players A, B\nparam a\ntable A, B:\n  | L | R\n  T | a, 1 | 0, 0\n  D | 0, 0 | 0, 0"
    section = section_of(text, tmp_path, capsys)
    assert "Only (T, L) is left." in section.partition("a > 0")[2]


def table(*rows, header="L | R", opening=""):
    return f"players A, B\n{opening}\ntable A, B:\n  | {header}\n" + "".join(f"  {row}\n" for row in rows)


@pytest.fixture
def notes(tmp_path, capsys):
    def run(text, *options):
        (path := tmp_path / "a.game").write_text(text)
        assert main(["notes", str(path), *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


ORDER = table("U | 3, 2 | 2, 2", "M | 1, 1 | 0, 0", "D | 0, 0 | 1, 1")
TIE = ("U | 3, 2 | 1, 2", "D | 2, 0 | 4, 3")


def test_two_orders_are_shown_where_strict_dominance_removes_as_much(notes):
    sheet = notes(ORDER, "--pure", "--exercise")
    assert "does the result depend on the order?" in sheet
    assert "That leaves only (U, L)." in sheet and "That leaves only (U, R)." in sheet


def test_the_rounds_of_the_working_are_told_once(notes):
    for options in ((), ("--skip", "working")):
        assert notes(ORDER, *options).count("For A, M is strictly dominated by U: 3 > 1 against L; 2 > 0") == 2
    assert "As under strict dominance" not in notes(ORDER, "--skip", "working")


def test_a_question_on_the_full_game_says_so(notes):
    assert "(c) Now return to the full game. Remove all" in notes(ORDER, "--pure", "--questions")
    assert "Now return to the full game. Is any" in notes(ORDER, "--pure", "--questions", "--skip", "equilibria")
    assert "Now return" not in notes(ORDER, "--pure", "--questions", "--skip", "working")
    assert "Now return" not in notes(table(*TIE), "--questions")


def test_the_equilibria_that_use_a_dominated_strategy(notes):
    sheet = notes(table(*TIE), "--exercise")
    assert "Which equilibria use a weakly dominated strategy?" in sheet
    assert (
        "the weakly dominated strategy is L for B. The equilibrium (U, L) uses it, but (D, R) does not. "
        "Every mixed equilibrium gives it positive probability."
    ) in sheet
    assert "some do not" in notes(table("T | 1, 1 | 0, 0", "M | 1, 1 | 2, 1", "D | 0, 0 | 2, 1"))


def test_each_player_keeps_a_letter_under_trembles(notes):
    handout = notes(table(*TIE, opening="letters p, q"), "--concept", "perfect")
    assert "Let A play U with probability p and B play L with probability q." in handout


def test_the_value_is_asked_for_once(notes):
    rows = "R | 0 | -1 | w", "P | 1 | 0 | -1", "S | -w | 1 | 0"
    sheet = notes(table(*rows, header="R | P | S", opening="param w > 0\nzero-sum"), "--questions")
    assert sheet.count("the value of the game") == 1


def test_weak_dominance_by_a_mix(notes):
    rows = "T | 4, 1 | 0, 0 | 1, 0", "M | 1, 0 | 1, 0 | 1, 1", "D | 0, 0 | 4, 1 | 1, 0"
    handout = notes(table(*rows, header="L | C | R"), "--pure")
    assert "if another, or a mix of others, is never worse" in handout
    assert "M is weakly dominated by an equal mix of T and D" in handout
    assert "The equilibrium (M, R) uses it, but (T, L) and (D, C) do not." in handout
