"""The notes apply weak dominance where it singles out an equilibrium."""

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
