"""The arguments in the notes on standard games with intervals."""

import pytest

import symgame

AT_ONCE = "players A, B\n{}\nsimultaneously:\n    A picks x from {range}\n    B picks y from {range}\n{}\n"
IN_TURN = "players A, B\n{}\nA picks x from [0, inf)\nB picks y from [0, inf)\npayoff {}\n"
TAXES = AT_ONCE.format("param a, b > 0", "payoff x(a - 2x + y), y(b - 2y + x)", range="[0, inf)")
SYNERGY = AT_ONCE.format("param s in (0, 2)", "payoff x(1 + s*y - x), y(1 + s*x - y)", range="[0, inf)")
COURNOT = AT_ONCE.format("", "payoff x(12 - x - y), y(12 - x - y)", range="[0, inf)")
GIFTS = AT_ONCE.format("", "payoff sqrt((1 - x)(x + y)), sqrt((1 - y)(x + y))", range="[0, 1]")
DOWNS = AT_ONCE.format(
    "param m in (0, 1)",
    "if abs(x - m) < abs(y - m): payoff 1, 0\nelif abs(x - m) > abs(y - m): payoff 0, 1\nelse: payoff 1/2, 1/2",
    range="[0, 1]",
)
UNION = IN_TURN.format("param a, b > 0\nassume b < a", "(x - b) y, a*y - y^2/2 - x*y")
LEADER = IN_TURN.format("param c in (0, 1)", "(1 - x - y) x, (1 - x - y - c) y")
COMPLEMENTS = AT_ONCE.format("", "let Q = max(0, 6 - x - y)\npayoff (x - 1) Q, (y - 1) Q", range="[0, inf)")
AGENDA = """players A, B
param m, r > 0
A picks x from [0, inf)
B moves:
    accept: x, -(x - m)^2
    reject: r, -(r - m)^2
"""
ALL_PAY = AT_ONCE.format(
    "", "if x > y: payoff 1 - x, -y\nelif x < y: payoff -x, 1 - y\nelse: payoff 1/2 - x, 1/2 - y", range="[0, inf)"
)
GIVING = "players n of A\ninteger param n >= 2\nparam m in (0, 1)\neach A picks g from [0, 10]\npayoff m sum(g) - g\n"
GROUP = """players n of A
integer param n >= 2
each A picks q from [0, inf)
if sum(q) <= 1: payoff (1 - sum(q)) q - q^2
else: payoff -q^2
"""


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        (TAXES, ["a − 4x + 2y = 0", "determinant 12 > 0", "(2a + b)/6 − (4a + b)/15 = (2a + 3b)/30 > 0"]),
        (SYNERGY, ["Take the case s < 1", "so we set x = y", "For s ≥ 1 there is no joint optimum"]),
        (COURNOT, ["Only the total S = x + y matters", "12 − 2S = 0 ⇔ S = 6", "S = 8, which is too high"]),
        (GIFTS, ["maximise its logarithm", "1/(2(x + y)) − 1/(2(1 − x)) = 0"]),
        (DOWNS, ["If |x − m| < |y − m|, A gets 1.", "any x with |x − m| < |y − m|"]),
        (UNION, ["A gets (x − b)y = (x − b)(a − x) The", "to any x < a, backward induction shows"]),
        (LEADER, ["rises with x up to a single peak, and falls beyond it", "x = 1 − c (if 1/3 ≤ c ≤ 1/2)"]),
        (COMPLEMENTS, ["overlap in a whole region", "So every point with x ≥ 5 and y ≥ 5 is an equilibrium"]),
        (AGENDA, ["accept if |x − m| < |r − m|", "But for m > r, in equilibrium this must be followed by accept"]),
        (GROUP, ["if Q ≤ 1"]),
        (GIVING, ["as high as possible: g = 10", "g = 0, which is too low"]),
        (ALL_PAY, ["setting x just above y", "The game therefore has no Nash equilibrium in pure strategies."]),
    ],
)
def test_the_notes_give_each_step(text, phrases):
    said = " ".join(str(symgame.parse(text).notes()).split())
    assert [phrase for phrase in phrases if phrase not in said] == []


def test_two_hills_are_compared():
    text = "players A\nparam h in (-1, 1)\nA picks x from [0, 4]\npayoff max(-(x - 1)^2, h - (x - 3)^2)\n"
    said = " ".join(str(symgame.parse(text).notes()).split())
    assert "up to one point" not in said and "at least as good as" in said
