"""The notes tell hidden moves in the order typed, and say where subgames start."""

import pytest

import symgame
from symgame.cli import main

SECRET = "B picks b from C, H, secretly\nA picks a from K, T\nif a == K and b == C: payoff 3, 3\nelse: payoff 0, 1\n"
AT_ONCE = "table A, B:\n  | C | H\n  K | 3, 3 | 0, 1\n  T | 0, 1 | 0, 1\n"
CUT = """A moves:
    Out: 1, 1
    L:
        A moves:
            l:
                B moves at x:
                    u: 2, 1
                    d: 0, 0
            r: 0, 3
    R:
        B moves at x:
            u: 0, 0
            d: 3, 2
"""


def after_entry(rules):
    return "A moves:\n    Out: 1, 1\n    In:\n" + "".join(f"        {line}\n" for line in rules.splitlines())


@pytest.mark.parametrize(
    ("rules", "present", "absent"),
    [
        (SECRET, "B moves, and then A moves without seeing B's choice.", "same time"),
        (after_entry(SECRET), "After In, B moves, and then A moves without seeing", "seen by all"),
        (after_entry(AT_ONCE), "at the same time. The moves of earlier stages are seen by all.", "without seeing"),
        (after_entry(SECRET), "two subgames: the whole game, and the one that starts at B's node after In.", "Nor "),
        (after_entry(SECRET), "No subgame starts at A's other nodes, since each lies in an information", "same time"),
        (after_entry(SECRET), "(a) Identify the subgames", "the proper subgame"),
        (CUT, "Nor does one start at A's node after L, since it would cut", "two subgames"),
    ],
)
def test_sheet(rules, present, absent, tmp_path, capsys):
    (path := tmp_path / "g.game").write_text("players A, B\n" + rules)
    main(["notes", str(path), "--exercise", "--pure"])
    said = " ".join(capsys.readouterr().out.split())
    assert present in said and absent not in said


def test_a_branch_of_single_decisions_is_finished_before_a_table_is_solved():
    text = """players A, B
B moves:
    Spy:
        A moves:
            U:
                B moves:
                    L: 3, 0
                    R: 0, 2
            D: 1, 3
    Blind:
        table A, B:
              | L    | R
            U | 3, 0 | 0, 2
            D | 1, 3 | 2, 1
"""
    notes = " ".join(str(symgame.parse(text).notes()).split())
    assert notes.index("After Spy, A prefers D to U") < notes.index("The subgame after Blind")


def test_a_move_that_fails_only_against_rational_replies_is_not_called_dominated():
    replies = "        B moves at entry:\n            Fight: {}\n            Yield: {}\n"
    text = "players A, B\nA moves:\n    Out: 1, 4\n    Ready:\n" + replies.format("-1, 0", "3, 2")
    game = symgame.parse(text + "    Rash:\n" + replies.format("-2, 1", "4, 2"))
    for exercise in (False, True):
        notes = " ".join(str(game.notes(concept="pbe", exercise=exercise)).split())
        assert "strictly worse than another" in notes and "strictly dominated" not in notes


def test_a_question_does_not_name_the_support_of_an_equilibrium():
    rows = "  | L | R\n  T | 5, 0 | 0, 3\n  M | 0, 4 | 5, 0\n  B | x, 2 | x, 1\n"
    game = symgame.parse(f"players Row, Column\nparam x in (0, 5)\ntable Row, Column:\n{rows}")
    questions = " ".join(str(game.notes(questions=True)).split())
    assert "one mixed equilibrium of your choice" in questions and "Row mixes" not in questions
