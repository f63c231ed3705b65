"""Bargaining with a public move of nature between the stages."""

import symgame

HOLD_UP = """players Supplier, Buyer
param p in (0, 1)
Supplier picks x from [0, inf)
nature moves, publicly:
    heads with p:
        Supplier picks s from [0, inf)
        Buyer moves:
            accept: s - x^2, 12x - s
            reject: -x^2, 0
    tails with 1 - p:
        Buyer picks b from [0, inf)
        Supplier moves:
            accept: b - x^2, 12x - b
            reject: -x^2, 0
"""
COMMITTEE = """players A, B, C
A picks x from [0, 90]
A picks y from [0, 90 - x]
B moves:
    accept: payoff 90 - x - y, x, y
    reject: pass
C moves:
    accept: payoff 90 - x - y, x, y
    reject: pass
nature moves, publicly:
    first with 1/2: 72, 0, 0
    second with 1/3: 0, 72, 0
    third with 1/6:
        C picks z from [0, 90]
        A moves:
            accept: 0.8z, 0, 0.8(90 - z)
            reject: 0, 0, 0
"""


def handout(text):
    return " ".join(str(symgame.parse(text).notes()).split())


def test_a_random_proposer_is_averaged_and_the_branches_are_told_apart():
    said = handout(HOLD_UP)
    assert "maximise the expected payoff p(12x − x²) + (1 − p)(−x²)" in said
    assert "after heads, Supplier chooses s = 72p and Buyer chooses accept; after tails, Buyer chooses b = 0" in said
    assert "Another choice can be as good only if x = 0" in said
    assert "any s" not in said and "Off the path" not in said


def test_investment_before_a_random_proposer_is_set_beside_the_efficient_one():
    said = handout(HOLD_UP)
    assert "12 − 2x = 0 ⇔ x = 6 " in said and "x = 6p, which is too low" in said and "36(1 − p)²" in said


def test_the_tie_that_must_go_one_way_is_the_last_voters():
    said = handout(COMMITTEE)
    assert "C is indifferent once B chooses reject" in said and "B is indifferent. But" not in said
    assert "B or C chooses accept" in said


def test_continuation_values_are_written_out():
    said = handout(COMMITTEE)
    assert "(1/2)(0) + (1/3)(0) + (1/6)(72) = 12" in said
    assert "reject (followed by reject) pays (1/2)(0) + (1/3)(72) + (1/6)(0) = 24" in said
