"""The arguments in the notes on standard games with intervals."""

import re
from fractions import Fraction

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
UNEQUAL = AT_ONCE.format("param c in (0, 9)", "payoff x(12 - x - y), y(12 - c - x - y)", range="[0, 5]")
THREE = """players A, B, C
simultaneously:
    A picks x from [0, inf)
    B picks y from [0, inf)
    C picks z from [0, inf)
payoff x(12 - x - y - z), y(12 - x - y - z), z(11 - x - y - z)
"""
QUALITY = AT_ONCE.format(
    "param d >= 0", "let s = max(0, min(1, (1 + d + y - x)/2))\npayoff x*s, y(1 - s)", range="[0, inf)"
)
BONUS = """players A, B
param R, c > 0
A picks w from [0, inf)
B moves:
    work: R - w, w - c
    shirk: (R - w)/2, w/2
"""
TIMING = """players A, B
A moves:
    wait: 1, 1
    lead:
        A picks x from [0, 12]
        B picks y from [0, inf)
        payoff x(12 - x - y), y(12 - x - y)
"""
SCREENING = """players A, B
param u in (0, 4)
A picks q1 from [0, inf)
A picks t1 from (-inf, inf)
A picks q2 from [0, inf)
A picks t2 from (-inf, inf)
nature picks v from 2 with 1/2, 3 with 1/2, seen by B
B moves:
    small: payoff t1 - q1^2/2, v*q1 - t1
    large: payoff t2 - q2^2/2, v*q2 - t2
    none: payoff 0, u
"""
ENTRY = """players A, B
param F in (0, 36)
simultaneously:
    A picks s from enter, out
    B picks t from enter, out
if s == enter and t == enter:
    simultaneously:
        A picks x from [0, inf)
        B picks y from [0, inf)
    payoff (12 - x - y) x - F, (12 - x - y) y - F
else: payoff (s == enter)*(36 - F), (t == enter)*(36 - F)
"""
FIELDS = AT_ONCE.format(
    "param v > 0", "payoff v*x/(x + y) + (1 - x)/(2 - x - y), v*y/(x + y) + (1 - y)/(2 - x - y)", range="(0, 1)"
)
STATUS = AT_ONCE.format("param w > 0, a in (0, 1)", "payoff log(x - a*w*y) - x, log(w*y - a*x) - y", range="[0, inf)")
CARE = AT_ONCE.format("param L > 1", "let d = L/((1 + x)(1 + y))\npayoff -x - d, -y - d", range="[0, inf)")
CAPACITY = """players A, B
param a in (0, 2), k in (0, 1)
simultaneously:
    A picks x from [0, k]
    B picks y from [0, 1]
payoff max(0, a - x - y) x, max(0, a - x - y) y
"""
TWO_GOODS = "players A\nA picks x from [0, inf)\nA picks y from [0, inf)\npayoff 2x - x^2 + y - y^2 - 3x*y/2\n"
FOLLOWERS = """players A, n of B
integer param n >= 2
A picks x from [0, 1]
each B picks q from [0, inf)
payoff (1 - x - sum(q)) x, (1 - x - sum(q)) q
"""


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        (ENTRY, ["after (enter, enter)", "at (enter, enter) if F ≤ 16, (enter, out) if F ≥ 16"]),
        (FIELDS, ["vy/(x + y)² − (1 − y)/(2 − x − y)² = 0", "y/x = (1 − y)/(1 − x) ⇔ y = x"]),
        (STATUS, ["a unique Nash equilibrium in pure strategies: x = (wa + 1)/(1 − a²)"]),
        (CAPACITY, ["x = k (if y ≤ a − 2k)", "If a ≤ k, then A and B may choose"]),
        (TWO_GOODS, ["the derivative for y is −1/2 ≤ 0, so a small move does not pay"]),
        (CARE, ["(x + 1)³ = L"]),
        (FOLLOWERS, ["n(1 − x)/(n + 1)"]),
        (UNEQUAL, ["slopes strictly between −1 and 1, so they cross only once"]),
        (THREE, ["satisfy x ≥ 0, y ≥ 0 and z ≥ 0", "Only one total can then equal the sum"]),
        (QUALITY, ["is valid if d − 1 ≤ x ≤ d + 3", "If x < d − 1, every feasible y falls in"]),
        (BONUS, ["If w < 2c, B chooses shirk", "If w ≥ 2c, B chooses work"]),
        (TIMING, ["Substituting x = 6 back gives", "After lead, play continues with x = 6 and y = 3, so A gets"]),
        (SCREENING, ["serve every type if u ≤ 1/2, and to serve only v = 3 if u ≥ 1/2", "(9 − 2u)/4"]),
        (TAXES, ["a − 4x + 2y = 0", "determinant 12 > 0", "(2a + b)/6 − (4a + b)/15 = (2a + 3b)/30 > 0"]),
        (SYNERGY, ["Take the case s < 1", "so we set x = y", "For s ≥ 1 there is no joint optimum"]),
        (COURNOT, ["Only the total S = x + y matters", "12 − 2S = 0 ⇔ S = 6", "S = 8, which is too high"]),
        (GIFTS, ["maximise its logarithm", "1/(2(x + y)) − 1/(2(1 − x)) = 0"]),
        (DOWNS, ["If |x − m| < |y − m|, A gets 1.", "any x with |x − m| < |y − m|"]),
        (UNION, ["A gets (x − b)y = (x − b)(a − x) The", "to any x < a, backward induction shows"]),
        (LEADER, ["rises with x up to a single peak, and falls beyond it", "x = 1 − c (if 1/3 ≤ c ≤ 1/2)"]),
        (COMPLEMENTS, ["each have a whole range", "Every point with x ≥ 5 and y ≥ 5 is an equilibrium"]),
        (AGENDA, ["accept if |x − m| < |r − m|", "If m > r, B is indifferent at x = 2m − r. But in"]),
        (GROUP, ["if Q ≤ 1"]),
        (GIVING, ["as high as possible: g = 10", "g = 0, which is too low"]),
        (ALL_PAY, ["setting x just above y", "The game therefore has no Nash equilibrium in pure strategies."]),
    ],
)
def test_the_notes_give_each_step(text, phrases):
    said = " ".join(str(symgame.parse(text).notes()).split())
    assert [phrase for phrase in phrases if phrase not in said] == []


def test_picks_that_share_a_bound_do_not_each_go_to_an_end():
    game = "players A, B\nA picks x from [0, 1/2]\nB picks y from [0, 1/2 - x]\npayoff 2x - x^2, 2y - y^2\n"
    assert "as high as possible" not in str(symgame.parse(game).notes())


def test_steep_best_replies_are_not_said_to_cross_once():
    game = AT_ONCE.format("", "payoff x(12 - x - 3y), y(12 - y - 3x)", range="[0, inf)")
    said = " ".join(str(symgame.parse(game).notes()).split())
    assert "The corner y = 0. Then x = 6." in said
    assert "only once" not in said


def test_two_hills_are_compared():
    text = "players A\nparam h in (-1, 1)\nA picks x from [0, 4]\npayoff max(-(x - 1)^2, h - (x - 3)^2)\n"
    said = " ".join(str(symgame.parse(text).notes()).split())
    assert "up to one point" not in said and "at least as good as" in said


def told(text):
    return " ".join(str(symgame.parse(text).notes()).split())


def test_the_branches_that_give_nothing_are_worked_out():
    said = told(AT_ONCE.format("param b in (-3, 3)", "payoff x(1 + b*y) - x^2, y(1 + b*x) - y^2", range="[0, 1]"))
    assert "(4 − b²)x = b + 2" in said and "that is, if b ≤ 1." in said
    assert "only if by + 1 ≥ 0, by ≤ 1 and bx ≥ 1. That leaves b = 1, which is covered above" in said
    assert "The choices x = 1 and y = 0 are best replies only if by ≥ 1, which then fails" in said
    assert "In the symmetric equilibrium, for b < 1" in said


def test_moving_first_is_weighed_only_between_like_players():
    prices = IN_TURN.format("param b in (0, 1)", "x(1 - x + b*y), y(1 - y + b*x)")
    assert "better to move second. B does better by b³(3b + 4)/(16(2 − b²)²) > 0" in told(prices)
    assert "better to move first. A does better by 9." in told(IN_TURN.format("", "x(12 - x - y), y(12 - x - y)"))
    assert "better to move" not in told(IN_TURN.format("", "x(12 - x - y), y(11 - x - y)"))


def test_a_contest_with_roots_is_shown_to_be_symmetric():
    payoffs = "let s = sqrt(x) + sqrt(y)\npayoff v*sqrt(x)/s - x, v*sqrt(y)/s - y"
    said = told(AT_ONCE.format("param v > 0", payoffs, range="(0, inf)"))
    assert "v√y/(2√x·(√x + √y)²) − 1 = 0" in said and "which holds only if y = x" in said
    assert "omit" not in said


def test_a_count_under_mixing_is_called_expected():
    said = told(
        "players n of A\ninteger param n >= 3\nparam K in (0, 2)\neach A picks x from enter, out\n"
        "report entrants = count(x == enter)\npayoff K - count(others(x) == enter) if x == enter else 0\n"
    )
    assert "On average (n − 1)p of the n − 1 others choose enter" in said
    assert "The expected value of entrants is nK/(n − 1)" in said


def test_a_group_has_payoffs_for_each_label_of_an_outsider():
    said = told(
        "players Boss, n of Worker\ninteger param n >= 2\nsimultaneously:\n    Boss picks m from pay, keep\n"
        "    each Worker picks a from work, shirk\n"
        "payoff 3*count(a == work) - 2n*(m == pay), 2*(m == pay) - (a == work)\n"
    )
    assert "pay shirk 3k − 2n 2" in said and "keep shirk 3k 0" in said
    assert "p_others" not in said


def test_demand_is_derived_and_a_flat_edge_does_not_spoil_one_peak():
    payoffs = (
        "nature picks t from uniform(0, 1), secretly\n"
        "if 2t - y >= max(0, t - x): payoff 0, y\nelif t >= x: payoff x, 0\nelse: payoff 0, 0"
    )
    said = told(AT_ONCE.format("", payoffs, range="[0, inf)"))
    assert "x ≤ t < y − x y − 2x x 0" in said and "The other cases are found in the same way" in said
    assert "The exception is y = 0, where every x is equally good" in said and "no better than" not in said


def test_a_contest_with_a_rule_for_no_effort_is_worked():
    payoffs = "if x + y == 0: payoff v/2, w/2\nelse: payoff v*x/(x + y) - x, w*y/(x + y) - y"
    assert "x = v²w/(v + w)²" in told(AT_ONCE.format("param v, w > 0", payoffs, range="[0, inf)"))


def test_a_number_against_a_label_is_not_argued_by_orderings():
    said = told(
        "players A, B\nparam f > 0, k in (0, 1)\nsimultaneously:\n    A picks e from [0, 2]\n"
        "    B picks a from check, skip\nif a == check: payoff 2*e - e^2/2 - f*e, e - k\nelse: payoff 2*e - e^2/2, 0\n"
    )
    assert "They do so at e = 2 − f and check, if f ≤ 2 − k" in said


FREE_ENTRY = """players A, B, C
param F > 0
simultaneously:
    A picks e1 from enter, out
    B picks e2 from enter, out
    C picks e3 from enter, out
let q1 = 0
let q2 = 0
let q3 = 0
if e1 == enter: A picks q1 from [0, inf) secretly
if e2 == enter: B picks q2 from [0, inf) secretly
if e3 == enter: C picks q3 from [0, inf) secretly
let P = 1 - q1 - q2 - q3
payoff P*q1 - F*(e1 == enter), P*q2 - F*(e2 == enter), P*q3 - F*(e3 == enter)
"""


def test_a_best_reply_names_the_labels_that_it_answers():
    said = " ".join(str(symgame.parse(FREE_ENTRY).notes()).split())
    assert "Against enter by B and out by C: enter if F ≤ 1/9; out if F ≥ 1/9." in said
    assert "e2 ≥ 1" not in said


def test_subgames_that_differ_only_in_names_are_worked_once():
    said = " ".join(str(symgame.parse(FREE_ENTRY).notes()).split())
    assert "the one after (enter, enter, out), with the names changed, so q2 = 1/3 and q3 = 1/3." in said
    assert said.count("with the names changed") == 4
    unequal = FREE_ENTRY.replace("P*q3 -", "(P - 1/10)*q3 -")
    assert " ".join(str(symgame.parse(unequal).notes()).split()).count("with the names changed") == 2


def test_a_cancelled_factor_is_ruled_out_and_not_assumed_away():
    game = """players A, B
param a >= 1
simultaneously:
    A picks x from [-1, 0]
    B picks y from [0, 1]
let p = 1/2 + (x + y)/(4a)
payoff -p*(x + 1)^2 - (1 - p)*(y + 1)^2, -p*(x - 1)^2 - (1 - p)*(y - 1)^2
"""
    said = " ".join(str(symgame.parse(game).notes()).split())
    assert "Subtract (2) from (1):" in said
    assert "We divided by a + x − y + 1, which no feasible solution of the system makes zero." in said


def spillovers(a, b, top):
    return AT_ONCE.format("", f"payoff x({a} + ({b})y) - x^2/2, y({a} + ({b})x) - y^2/2", range=f"[0, {top}]")


@pytest.mark.parametrize(("a", "b", "top"), [(6, -2, 4), (-4, 3, 5), (-1, 3, 2)])
def test_the_condition_that_is_said_to_fail_does(a, b, top):
    claims = re.findall(r"and y = (\d+) are best replies only if y ([≤≥]) ([\d/]+), which", told(spillovers(a, b, top)))
    assert claims
    for y, sign, bound in claims:
        assert int(y) > Fraction(bound) if sign == "≤" else int(y) < Fraction(bound)


def test_isolated_equilibria_are_compared_by_their_totals():
    said = told(spillovers(6, -2, 4))
    assert "highest at x = 4 and y = 0, and at x = 0 and y = 4, where it is 16." in said
    assert "It is lower at x = 2 and y = 2, where it is 4." in said
    assert "Comparing the equilibria" not in told(COURNOT)
