"""A sale over two periods, and bids that never set their own price."""

import pytest
import sympy

import symgame
from symgame.cli import main

TWICE = """players Seller, Buyer
param d in (0, 1)
nature picks v from uniform(0, 1), seen by Buyer
Seller picks p1 from [0, 1]
Buyer moves:
    buy: payoff p1, v - p1
    wait:
        Seller picks p2 from [0, 1]
        Buyer moves:
            accept: payoff d*p2, d*(v - p2)
            refuse: payoff 0, 0
"""
PAIR = """players Ann, Bob
param k >= 1
nature picks v from {}, seen by Ann
nature picks w from {}, seen by Bob
simultaneously:
    Ann picks x from [0, inf)
    Bob picks y from [0, inf)
if k*x >= y: payoff {}, 0
else: payoff 0, {}
"""
UNIFORM = "uniform(0, 1)"
MAXIMUM = """players 2 of Bidder
nature picks v for each Bidder from uniform(0, 1)
each Bidder picks b from [0, inf)
report revenue = min(b)
payoff (b == max(b))/count(b == max(b))*(max(v) - max(others(b)))
"""


@pytest.fixture
def printed(tmp_path, capsys):
    def run(verb, text, *options):
        (tmp_path / "a.game").write_text(text, encoding="utf-8")
        assert main([verb, str(tmp_path / "a.game"), *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


def test_a_sale_over_two_periods_has_one_equilibrium():
    [found] = symgame.parse(TWICE).solve()
    profit = found.payoffs["Seller"]
    [d] = profit.free_symbols
    assert sympy.simplify(profit - (2 - d) ** 2 / (4 * (4 - 3 * d))) == 0


def test_its_notes_have_the_belief_and_the_first_price(printed):
    text = printed("solve", TWICE, "--steps")
    assert "cut-off rule: wait if v < k, else buy" in text
    assert "v is uniform between 0 and k" in text
    assert "d·p2·(k − p2) + p1·(1 − k)" in text
    assert "p1 − p1²·(4 − 3d)/(2 − d)²" in text
    assert "no other pure equilibria" in text and "(after" not in text


def test_a_cut_off_that_is_only_supposed_has_the_order_of_the_answer(printed):
    text = printed("solve", TWICE.replace("d*", "").replace("param d in (0, 1)\n", ""), "--steps")
    assert "uses a cut-off strategy: wait if v < k, else buy" in text
    assert "Other equilibria are not ruled out" in text


def test_a_gain_that_jumps_with_the_type_does_not_prove_cut_offs(printed):
    game = """players A, B
nature picks v from uniform(0, 1), seen by A
simultaneously:
    A picks x from stay, go
    B picks y from left, right
if x == stay: payoff 0, y == left
elif v < 1/2: payoff v - 1/4, y == right
else: payoff v - 3/4, y == right
"""
    assert "Every best reply is a cut-off rule" not in printed("solve", game)


def test_a_bidding_credit_leaves_the_value_dominant(printed):
    text = printed("solve", PAIR.format(UNIFORM, UNIFORM, "v - y/k", "w - k*x"), "--steps")
    assert "The gain from x > y/k over x < y/k is v − y/k. Choosing x = v" in text
    assert "y = w is dominant for Bob" in text


def test_values_from_a_list_are_dominant_at_a_second_price(printed):
    game = PAIR.format("1, 2", "1, 3", "v - y", "w - x").replace("param k >= 1\n", "").replace("k*", "")
    text = printed("solve", game, "--steps")
    assert "weakly dominant" in text and "= 3 is dominant for Bob with w = 3" in text


def test_a_first_price_has_no_dominant_bid(printed):
    assert "dominant" not in printed("solve", PAIR.format(UNIFORM, "uniform(0, 2)", "v - x", "w - y"), "--steps")


def test_the_maximum_game_has_best_replies_that_are_not_dominant(printed):
    text = printed("notes", MAXIMUM)
    assert "ex post equilibrium" in text and "dominant" not in text
    assert "the expected revenue is ∫" in text
    assert "dv₁ = 1/3" in text


def test_a_price_that_sets_the_demand_claims_only_linear_bids(printed):
    game = MAXIMUM.replace("max(b)", "min(b)").replace("(max(v) - max(others(b)))", "(b - v)(1 - b)")
    game = game.replace("[0, inf)", "[0, 1]").replace("report revenue = min(b)\n", "")
    assert "Symmetric Bayes-Nash equilibria in linear bids" in printed("solve", game)
    assert '"scope": "pure symmetric linear"' in printed("solve", game, "--json")
