"""Later prices, several units, common values and losers who pay, against a simulation of the auction itself."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pytest
import sympy

import symgame
from symgame.diagnostics import GameError, LimitError

pytestmark = pytest.mark.filterwarnings("ignore:The answer is incomplete")

RULES = """players n of Bidder
integer param n >= {least}
nature picks v for each Bidder from {draw}
each Bidder picks b from {bids}
let wins = {wins}
report revenue = {revenue}
payoff wins*({value}) - ({pays})
"""
ONE_UNIT, TWO_UNITS = "(b == max(b))/count(b == max(b))", "b > highest(3, b)"


def rules(pays, revenue="", value="v", least=3, wins=ONE_UNIT, draw="uniform(0, 1)", bids="[0, inf)"):
    parts = {"least": least, "draw": draw, "bids": bids, "wins": wins, "value": value}
    return RULES.format(pays=pays, revenue=revenue or f"sum({pays})", **parts)


class Format(NamedTuple):
    """The rules, and the same again in numbers. `y` has the rivals' bids, from the highest down."""

    text: str
    pays: object  # (b, y, wins)
    units: int = 1
    value: object = lambda v, others: v
    quantile: object = lambda u: u


def own_bid(b, y, wins):
    return wins * b


def rival_bid(rank):
    return lambda b, y, wins: wins * y[rank - 1]


THIRD = "wins*highest(3, b)", "highest(3, b)"
FORMATS = {
    "third price": Format(rules(*THIRD), rival_bid(2)),
    "third price, shifted": Format(rules(*THIRD, draw="uniform(1, 2)"), rival_bid(2), quantile=lambda u: 1 + u),
    "fourth price": Format(
        rules("wins*highest(4, b)", "highest(4, b)", least=4, draw="[0, 1] with cdf v^2"),
        rival_bid(3),
        quantile=np.sqrt,
    ),
    "uniform price": Format(rules(THIRD[0], "2 highest(3, b)", wins=TWO_UNITS), rival_bid(2), 2),
    "pay as bid": Format(rules("wins*b", wins=TWO_UNITS), own_bid, 2),
    "two prizes, all pay": Format(rules("b", wins=TWO_UNITS), lambda b, y, wins: b + 0 * wins, 2),
    "common, first price": Format(rules("wins*b", value="sum(v)", least=2), own_bid, value=lambda v, rest: v + rest),
    "weighted, second price": Format(
        rules("wins*max(others(b))", value="v + sum(others(v))/3", least=2, draw="[0, 1] with cdf v^2"),
        rival_bid(1),
        value=lambda v, rest: v + rest / 3,
        quantile=np.sqrt,
    ),
    "losers pay": Format(rules("(1 - wins)*b", least=2), lambda b, y, wins: (1 - wins) * b),
}


@cache
def game(name):
    return symgame.parse(FORMATS[name].text)


@cache
def solved(name):
    return game(name).solve()


@pytest.mark.parametrize("size", [4, 6])
@pytest.mark.parametrize("name", FORMATS)
def test_no_type_gains_by_any_bid_and_the_expected_values_are_right(name, size):
    form, [family] = FORMATS[name], solved(name).families
    assert solved(name).complete
    v = sympy.Symbol("v")
    bid, payoff, revenue = (
        (x := next(iter(part.values()))).subs({s: size if s.name == "n" else v for s in x.free_symbols})
        for part in (family.actions, family.payoffs, family.reports)
    )
    bid, random = sympy.lambdify(v, bid), np.random.default_rng(1)
    rivals = -np.sort(-form.quantile(random.random((size - 1, 100_000))), axis=0)
    theirs, total = bid(rivals), rivals.sum(axis=0)

    def outcome(kind, b):
        wins = b > theirs[form.units - 1]
        pays = form.pays(b, theirs, wins)
        return (wins * form.value(kind, total) - pays).mean(), pays.mean()

    types = form.quantile(random.random(100_000))
    kept, paid = outcome(types, bid(types))
    assert kept == pytest.approx(float(payoff), abs=4e-3)
    assert size * paid == pytest.approx(float(revenue), rel=3e-2)
    tries = [0, *bid(form.quantile(np.linspace(0.05, 0.9, 18))), 2 * bid(form.quantile(0.9))]
    for kind in form.quantile(np.array([0.2, 0.5, 0.8])):
        assert max(outcome(kind, b)[0] for b in tries) <= outcome(kind, bid(kind))[0] + 2e-3


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("third price", ["P(v) = v", "β(v) = (n − 1)v/(n − 2)", "The revenue is the third-highest bid"]),
        ("uniform price", ["weakly dominant", "The two highest bids win", "twice the third-highest bid"]),
        ("common, first price", ["sum of the rivals' types", "β(v) = (n + 2)(n − 1)v/(2n)"]),
        ("losers pay", ["is unbounded", "the sum of all bids but the highest"]),
    ],
)
def test_the_notes_show_the_step(name, phrases):
    printed = " ".join(str(game(name).notes()).split())
    assert [phrase for phrase in phrases if phrase not in printed] == []


def test_a_third_price_may_be_written_with_counts_and_checked():
    text = rules("wins*third", "third").replace("report", "let third = max(b*(count(others(b) >= b) >= 2))\nreport")
    assert symgame.parse(text).check("b=(n - 1)*v/(n - 2)").json()["when"] == "True"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rules(*THIRD, bids="[0, 1]"), "bids that are allowed"),
        (rules(*THIRD, wins=f"(b >= 1/2)*{ONE_UNIT}").replace("highest(3, b)\npayoff", "0\npayoff"), "reserve price"),
        (rules("wins*b", value="v + max(others(v))"), "some rivals"),
        (rules("wins*b", value="sum(others(v)) - v"), "higher type"),
    ],
)
def test_what_is_not_proved_is_not_listed(text, cause):
    found = symgame.parse(text).solve().json()
    assert (found["complete"], found["equilibria"]) == (False, [])
    assert cause in found["missing"]


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        (rules(*THIRD, least=2), GameError, "at least 3"),
        (rules("wins*highest(0, b)"), GameError, "whole number"),
        (rules("wins*highest(b, 3)"), GameError, "rank|differs"),
        (rules("wins*highest(b)"), GameError, "takes a rank"),
        (rules("wins*highest(k, b)").replace("nature", "integer param k >= 2\nnature"), LimitError, "every k"),
    ],
)
def test_what_is_refused(text, error, cause):
    with pytest.raises(error, match=cause):
        symgame.parse(text).solve()


def test_ranks_count_equal_values_separately_and_leave_labels_alone():
    text = """players 3 of Voter
each Voter picks x from 1, 2, 3
report middle = highest(2, x)
report again = lowest(2, x)
payoff -(highest(2, x) - 2)^2
"""
    assert "highest" in str(symgame.parse("players 2 of A\neach A picks x from lowest, highest\npayoff 1\n").notes())
    for row in symgame.parse(text).solve(pure=True).json()["equilibria"]:
        assert row["reports"]["middle"] == row["reports"]["again"]


def test_a_common_value_with_cases_goes_to_the_search_for_linear_equilibria():
    text = rules("wins*max(others(b))", "0", "max(v)", 2)
    assert "linear" in symgame.parse(text).set("n=2").solve().json()["scope"]


def test_bids_in_shares_have_an_expected_payoff():
    text = rules("wins*v*max(others(b))", "0", "v - 1/2", 2, draw="uniform(1, 2)", bids="[0, 1]")
    [family] = symgame.parse(text).set("n=2").solve().families
    own, rival = np.meshgrid(*[1 + (np.arange(800) + 0.5) / 800] * 2)
    gains = np.maximum(own - 1 / 2 - own * (1 - 1 / (2 * rival)), 0)
    assert float(family.payoffs["Bidder 1"]) == pytest.approx(gains.mean(), abs=1e-4)


TOEHOLD = """players 2 of Bidder
nature picks v for each Bidder from {draw}
each Bidder picks b from {bids}
let wins = (b == max(b))/count(b == max(b))
payoff wins*(v - (1 - {share})*max(others(b))) + (1 - wins)*({share})*b
"""


@pytest.mark.parametrize(
    ("share", "draw", "quantile"),
    [
        ("1/4", "uniform(0, 1)", lambda u: u),
        ("1/2", "uniform(1, 3)", lambda u: 1 + 2 * u),
        ("1/2", "[0, 1] with cdf v^2", np.sqrt),
    ],
)
def test_no_type_gains_by_any_bid_where_the_loser_sells_a_share(share, draw, quantile):
    answer = symgame.parse(TOEHOLD.format(draw=draw, bids="[0, inf)", share=share)).solve()
    [family], t = answer.families, float(sympy.Rational(share))
    formula, payoff = (next(iter(part.values())) for part in (family.actions, family.payoffs))
    bid, types = sympy.lambdify([*formula.free_symbols], formula), quantile((np.arange(20_000) + 0.5) / 20_000)
    theirs = bid(types)

    def expected(kind, b):
        return np.where(b > theirs, kind - (1 - t) * theirs, t * b).mean()

    assert answer.complete
    assert np.mean([expected(v, bid(v)) for v in types[50::100]]) == pytest.approx(float(payoff), abs=1e-3)
    for kind in types[::2499]:
        assert max(expected(kind, b) for b in np.linspace(0, 4, 161)) <= expected(kind, bid(kind)) + 1e-4


def test_a_toehold_bid_that_the_range_does_not_allow_is_not_listed():
    answer = symgame.parse(TOEHOLD.format(draw="uniform(0, 1)", bids="[0, 1/2]", share="1/4")).solve()
    assert not answer.complete and not answer.families
