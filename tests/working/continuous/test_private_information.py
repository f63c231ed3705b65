"""The working of games with private types, and the equations that it solves."""

import pytest

import symgame

TASTES = """players Chris, Pat
param x > 0
nature picks s from uniform(0, x), seen by Chris
nature picks t from uniform(0, x), seen by Pat
table Chris, Pat:
          | Opera    | Fight
    Opera | 2 + s, 1 | 0, 0
    Fight | 0, 0     | 1, 2 + t
"""
WALLETS = """players Ann, Bob
nature picks s from uniform(0, 1), seen by Ann
nature picks t from uniform(0, 1), seen by Bob
simultaneously:
    Ann picks x from [0, inf)
    Bob picks y from [0, inf)
if x > y: payoff s + t - y, 0
elif x < y: payoff 0, s + t - x
else: payoff (s + t - x)/2, (s + t - y)/2
"""
COSTS = """players A, B
nature picks c from 3 with 1/2, 1 with 1/2, seen by B
simultaneously:
    A picks x from [0, inf)
    B picks y from [0, inf)
payoff (12 - x - y - 2)*x, (12 - x - y - c)*y
"""
PROCUREMENT = """players Agency, Firm
nature picks c from 1 with 1/2, 2 with 1/2, seen by Firm
Agency picks x from [0, inf)
Agency picks s from [0, inf)
Agency picks y from [0, inf)
Agency picks t from [0, inf)
Firm moves:
    big: 6x - x^2/2 - s, s - c*x
    small: 6y - y^2/2 - t, t - c*y
    refuse: 0, 0
"""
TOURNAMENT = """players Ann, Bob
simultaneously:
    Ann picks x from [0, 1]
    Bob picks y from [0, 1]
nature picks z from uniform(-1, 1), secretly
if x + z > y: payoff 1 - x^2, -y^2
else: payoff -x^2, 1 - y^2
"""


def notes(game):
    return " ".join(str(game.notes()).split())


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        (TASTES, ["k₁² + 3k₁ − x = 0", "quadratic formula", "Opera │ s + 2, 1 0, 0"]),
        (TASTES.replace("param x > 0", "let x = 18"), ["k₁² + 3k₁ − 18 = 0", "(k₁ + 6)(k₁ − 3)", "root, −6, is out"]),
        (WALLETS, ["β₁ = 2", "and they give the other equilibria"]),
        (COSTS, ["y_H = 17/6", "y_L = 23/6", "B with c = 3"]),
        (PROCUREMENT, ["s − x ≥ t − y", "by lowering t and s", "x = 5, s = 8, y = 3 and t = 6"]),
        (TOURNAMENT, ["z > y − x (x − y + 1)/2"]),
    ],
)
def test_the_notes_show_the_step(text, phrases):
    printed = notes(symgame.parse(text))
    assert [phrase for phrase in phrases if phrase not in printed] == []


def test_constant_bids_are_among_the_linear_equilibria():
    rows = symgame.parse(WALLETS).solve().json()["equilibria"]
    constant = [row for row in rows if "s" not in row["actions"]["x"]]
    assert len(constant) == 2
    assert sum(eval(row["when"], {"α_1": 2, "α_2": 0}) for row in constant) == 1


def test_exclusion_is_compared_where_staying_out_pays_more_than_an_empty_deal():
    assert "could instead leave a type out" in notes(symgame.parse(PROCUREMENT.replace("refuse: 0, 0", "refuse: 0, 1")))


def test_an_average_of_two_costs_is_shown_as_one():
    assert "x = (a − 2c + ph + (1 − p)l)/3" in notes(symgame.load("private_cost"))


def test_a_parameter_decides_the_slope_in_the_market_for_lemons():
    printed = notes(symgame.load("lemons"))
    assert "rises with p if k > 2, falls if k < 2" in printed
    assert "first-order" not in printed


def test_steps_are_plain_data_where_only_one_mover_has_a_type():
    text = TASTES.replace("nature picks t from uniform(0, x), seen by Pat\n", "").replace("2 + t", "2")
    assert symgame.parse(text.replace("2 + s", "s - 1")).notes().json()["steps"]
