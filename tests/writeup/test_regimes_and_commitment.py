"""Games with intervals: thresholds that questions ask for and keep secret, commitment, and the verdicts on a choice."""

import pytest

import symgame

PAIR = "players A, B\n{}\nsimultaneously:\n A picks x from [0, inf)\n B picks y from [0, inf)\npayoff {}"
IN_TURN = "players A, B\n{}\nA picks x from {}\nB picks y from {}\npayoff {}"
REPLY = "players A, B\n{}\nA picks x from [0, inf)\nB moves:\n accept: {}\n reject: {}"
UNEQUAL = PAIR.format("param c in [2, 18)", "(16 - x - y)*x, (18 - c - x - y)*y")
INFLATION = IN_TURN.format("param b > 0", "(-inf, inf)", "(-inf, inf)", "-(y - x)^2, -y^2 - b*(y - x - 3)^2")
LEVY = IN_TURN.format("", "[0, 10]", "[0, 1]", "4(1 - y)*x - x^2/2, 4x*y")
UNION = IN_TURN.format("param r in (0, 20)", "[0, inf)", "[0, inf)", "(x - r)*y, 20y - y^2 - x*y")
LEADER = IN_TURN.format("", "[0, inf)", "[0, inf)", "x*(12 - 2x + y), y*(12 - 2y + x)")
HOLD_UP = REPLY.format("param s in (0, 1)", "8s*sqrt(x) - x, 8(1 - s)*sqrt(x)", "-x, 0")
OUTSIDE_OPTION = REPLY.format("param r in (0, 20)", "10 - x, x", "0, r")
LEMON = """players A, B
param k in (1, 2)
nature picks v from uniform(20, 100), seen by B
A picks p from [0, inf)
B moves:
 accept: k*v - p, p
 reject: 0, v"""
ENTRY = """players n of Firm
integer param n >= 1
param F > 0
each Firm picks q from [0, inf)
payoff (12 - sum(q))*q - F"""
DELEGATION = """players Owner, A, B
Owner picks k from [0, 6]
simultaneously:
 A picks x from [0, inf)
 B picks y from [0, inf)
payoff (8 - x - y)*x, (12 - k - x - y)*x, (8 - x - y)*y"""
WAY_OUT = """players Firm, Worker
param d in (0, 1)
Firm picks x from [0, 20]
Worker moves:
 accept: 20 - x, x
 quit: 0, 7
 counter: pass
Worker picks y from [0, 20]
Firm moves:
 accept: d*y, d(20 - y)
 reject: 0, 0"""


def notes(game, **options):
    return " ".join(str(symgame.parse(game).notes(**options)).split())


def test_the_questions_ask_for_a_threshold_and_do_not_give_it_away():
    questions, key = notes(UNEQUAL, exercise=True).split("Solutions")
    assert "For which c is there an equilibrium in which y = 0?" in questions
    assert "Take the equilibrium in which y > 0." in questions and "10" not in questions
    assert "y = 0 if and only if c ≥ 10" in key


@pytest.mark.parametrize(
    ("game", "phrases"),
    [
        (OUTSIDE_OPTION, ["in which B chooses accept if and only if r ≤ 10"]),
        (INFLATION, ["B can commit to y first", "B's payoff −9b −9b(b + 1) 9b²"]),
        (LEVY, ["4(1 − 1)x − x²/2 = −x²/2", "y = 1, or any y with 0 ≤ y ≤ 1 if x = 0", "B's payoff 4 0 4"]),
        (UNION, ["this x satisfies x ≤ 20", "threatens to choose y = 0"]),
        (LEADER, ["x = 30/7 and y = 57/14, which are both too low"]),
        (HOLD_UP, ["x = 16s², which is too low", "The difference is 16(1 − s)²"]),
        (ENTRY, ["Each player gets 144/(n + 1)² − F", "n ≤ √(144/F) − 1"]),
        (ENTRY.replace("- F", "- 5"), ["144/(n + 1)² − 5 ≥ 0 ⇔ n ≤ 4"]),
        (LEMON, ["If k ≥ 9/5, the end point p = 100 is best"]),
    ],
)
def test_the_notes_reach_the_conclusion(game, phrases):
    said = notes(game)
    assert [phrase for phrase in phrases if phrase not in said] == []


def test_rivals_do_not_threaten_to_shut_down_together():
    assert "threat" not in notes(DELEGATION)


def test_a_tie_in_several_cases_is_told_once_with_each_case_first():
    said = notes(WAY_OUT)
    assert "If d ≥ 7/20, Worker is indifferent at x = 20d; if d ≤ 7/20, at x = 7. But in each case" in said
    assert said.count("Firm would do better with a slightly higher x") == 1


def test_a_case_with_no_corner_or_move_of_its_own_is_named_without_its_threshold():
    questions = notes(WAY_OUT, exercise=True).split("Solutions")[0]
    assert "Take the equilibrium in which x depends on d. How does" in questions and "7/20" not in questions


def test_the_comparison_with_simultaneous_moves_keeps_the_threshold_secret():
    game = IN_TURN.format("param c in (0, 1)", "[0, inf)", "[0, inf)", "(1 - x - y) x, (1 - x - y - c) y")
    questions = notes(game, exercise=True).split("Solutions")[0]
    assert "Take the case in which y > 0. Suppose instead" in questions and "1/3" not in questions
