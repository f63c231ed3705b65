"""Auctions, against known answers, against the same game at a fixed size, and against numerical integration."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pytest
import sympy

import symgame
from symgame.diagnostics import GameError, LimitError

pytestmark = pytest.mark.filterwarnings("ignore:The answer is incomplete")

RULES = """players n of Bidder
integer param n >= 2
{parameters}
nature picks v for each Bidder from {draw}
each Bidder picks b from {bids}
let wins = {counts}*(b == {best}(b))/count(b == {best}(b))
let pays = {pays}
report revenue = sum(pays)
payoff {payoff}
"""
NAMED = """players Ann, Bob
nature picks v from uniform(0, 1), seen by Ann
nature picks w from uniform(0, {top}), seen by Bob
simultaneously:
    Ann picks x from [0, inf)
    Bob picks y from [0, inf)
report paid = x if x > y else 0
if x > y: payoff v - x, 0
else: payoff 0, w - y
"""
SECOND = "max(others(b))"
EXPONENTIAL = "[0, inf) with cdf 1 - exp(-v)"


def rules(pays="wins*b", draw="uniform(0, 1)", parameters="", **changes):
    parts = {"bids": "[0, inf)", "counts": "1", "best": "max", "payoff": "wins*v - pays"} | changes
    return RULES.format(pays=pays, draw=draw, parameters=parameters, **parts)


class Variant(NamedTuple):
    """The rules, and the same again in numbers. `y` is the best rival bid."""

    text: str
    pays: object  # (b, y, wins)
    quantile: object = lambda u: u
    values: str = ""
    counts: object = lambda b: True
    payoff: object = lambda v, wins, pays: wins * v - pays
    side: int = 1
    sizes: tuple = (2, 3, 4)


def first(b, y, wins):
    return wins * b


def second(b, y, wins):
    return wins * y


def all_pay(b, y, wins):
    return b


def selling(v, wins, pays):
    return pays - wins * v


def exponential(u):
    return -np.log1p(-u)


RESERVE = {"parameters": "param r >= 0", "counts": "(b >= r)"}
FEE = {"parameters": "param c in [0, 1)", "counts": "(b > 0)"}
BUYING = {"best": "min", "payoff": "pays - wins*v"}
VARIANTS = {
    "first price": Variant(rules(), first),
    "second price": Variant(rules(f"wins*{SECOND}"), second),
    "all pay": Variant(rules("b"), all_pay),
    "shifted": Variant(
        rules(draw="uniform(a, c)", parameters="param a >= 0\nparam c > a"), first, lambda u: 1 + 2 * u, "a=1,c=3"
    ),
    "shifted all pay": Variant(rules("b", "uniform(1, 2)"), all_pay, lambda u: 1 + u),
    "power": Variant(
        rules(draw="[0, m] with cdf (v/m)^k", parameters="param k, m > 0"),
        first,
        lambda u: 2 * u ** (2 / 3),
        "k=3/2,m=2",
    ),
    "exponential": Variant(rules(draw=EXPONENTIAL), first, exponential),
    "reserve": Variant(rules(**RESERVE), first, values="r=2/5", counts=lambda b: b >= 0.4),
    "low reserve": Variant(
        rules(draw="uniform(1, 2)", **RESERVE), first, lambda u: 1 + u, "r=1/2", counts=lambda b: b >= 0.5
    ),
    "high reserve": Variant(
        rules(draw="uniform(1, 2)", **RESERVE), first, lambda u: 1 + u, "r=3/2", counts=lambda b: b >= 1.5
    ),
    "second price with a reserve": Variant(
        rules(f"wins*max(r, {SECOND})", **RESERVE),
        lambda b, y, wins: wins * np.maximum(y, 0.4),
        values="r=2/5",
        counts=lambda b: b >= 0.4,
    ),
    "all pay with a reserve": Variant(rules("b", **RESERVE), all_pay, values="r=1/5", counts=lambda b: b >= 0.2),
    "fee": Variant(
        rules("wins*b + c*(b > 0)", **FEE),
        lambda b, y, wins: wins * b + 0.1 * (b > 0),
        values="c=1/10",
        counts=lambda b: b > 0,
    ),
    "second price with a fee": Variant(
        rules(f"wins*{SECOND} + c*(b > 0)", **FEE),
        lambda b, y, wins: wins * y + 0.1 * (b > 0),
        values="c=1/10",
        counts=lambda b: b > 0,
    ),
    "procurement": Variant(rules(**BUYING), first, payoff=selling, side=-1),
    "exponential costs": Variant(rules(draw=EXPONENTIAL, **BUYING), first, exponential, payoff=selling, side=-1),
    "demand": Variant(
        rules(best="min", bids="[0, 1]", payoff="(pays - wins*v)*(1 - b)"),
        first,
        payoff=lambda v, wins, pays: (pays - wins * v) * (1 - pays),
        side=-1,
    ),
    "ceiling": Variant(
        rules(counts="(b <= 3/4)", **BUYING), first, counts=lambda b: b <= 0.75, payoff=selling, side=-1
    ),
    "mixed price": Variant(
        rules(f"wins*(a*b + (1 - a)*{SECOND})", parameters="param a in [0, 1]"),
        lambda b, y, wins: wins * (b + 2 * y) / 3,
        values="a=1/3",
    ),
    "attrition": Variant(rules(f"min(b, {SECOND})"), lambda b, y, wins: np.minimum(b, y), sizes=(2,)),
    "losers pay half": Variant(rules("(1 + wins)*b/2"), lambda b, y, wins: (1 + wins) * b / 2, sizes=(2,)),
    "risk aversion": Variant(
        rules(parameters="param a in (0, 1]", payoff="wins*max(v - b, 0)^a"),
        first,
        values="a=1/2",
        payoff=lambda v, wins, pays: wins * np.maximum(v - pays, 0) ** 0.5,
    ),
}
IN_N = [name for name, variant in VARIANTS.items() if variant.sizes[1:] and name != "exponential"]


@cache
def solved(text, values=""):
    game = symgame.parse(text)
    return (game.set(values) if values else game).solve()


def at(found, values):
    """The bid in v, a bidder's payoff and the revenue, in the one family that holds at these values."""
    numbers = {name: sympy.Rational(x) for name, x in (pair.split("=") for pair in values.split(",") if pair)}

    def put(formula):
        return formula.subs({s: numbers.get(s.name, sympy.Symbol("v")) for s in formula.free_symbols})

    [family] = [family for family in found.families if put(sympy.sympify(family.when))]
    bid, payoff, revenue = (put(next(iter(part.values()))) for part in (family.actions, family.payoffs, family.reports))
    bid = bid.replace(lambda part: isinstance(part, sympy.CRootOf), lambda root: root.evalf())
    return sympy.lambdify(sympy.Symbol("v"), bid), float(payoff), float(revenue)


def settings(variant, size):
    return ",".join(filter(None, [f"n={size}", variant.values]))


def outcome(variant, v, b, y):
    wins = ((b - y) * variant.side > 0) & variant.counts(b)
    pays = variant.pays(b, y, wins)
    return variant.payoff(v, wins, pays), pays


@pytest.mark.parametrize(("name", "size"), [(name, n) for name, each in VARIANTS.items() for n in each.sizes])
def test_no_type_gains_by_any_bid_and_the_expected_values_are_right(name, size):
    variant = VARIANTS[name]
    found = solved(variant.text, settings(variant, size))
    assert found.complete == (name != "exponential costs")
    bid, payoff, revenue = at(found, "")
    shares = (np.arange(4000) + 0.5) / 4000
    ranks = shares ** (1 / (size - 1))
    rivals = bid(variant.quantile(ranks if variant.side > 0 else 1 - ranks))
    types = variant.quantile((np.arange(400) + 0.5) / 400)
    assert all(np.diff(bid(types)) >= 0)
    kept, paid = (x.mean(axis=1) for x in outcome(variant, types[:, None], bid(types)[:, None], rivals))
    assert kept.mean() == pytest.approx(payoff, abs=3e-3)
    assert size * paid.mean() == pytest.approx(revenue, abs=1e-2)
    tries = np.linspace(0, 1.5 * rivals.max(), 301)[:, None]
    for kind, earned in zip(types[10::38], kept[10::38]):
        assert outcome(variant, kind, tries, rivals)[0].mean(axis=1).max() <= earned + 1e-3


@pytest.mark.parametrize("name", IN_N)
def test_formulas_in_letters_agree_with_the_game_at_each_size(name):
    variant = VARIANTS[name]
    types = variant.quantile(np.linspace(0.03, 0.97, 12))
    for size in variant.sizes:
        values = settings(variant, size)
        (bid, *amounts), (fixed, *numbers) = at(solved(variant.text), values), at(solved(variant.text, values), "")
        assert bid(types) == pytest.approx(fixed(types))
        assert amounts == pytest.approx(numbers)


@pytest.mark.parametrize(
    ("name", "bid"), [("first_price", "(n - 1)*v/n"), ("second_price", "v"), ("all_pay", "(n - 1)*v**n/n")]
)
def test_revenue_equivalence(name, bid):
    found = symgame.load(name).solve().json()
    [family] = found["equilibria"]
    assert family["actions"] == {"b": bid}
    assert (family["payoffs"], family["reports"]) == ({"Bidder": "1/(n*(n + 1))"}, {"revenue": "(n - 1)/(n + 1)"})
    assert (found["scope"], found["others_ruled_out"]) == ("pure symmetric", False)


def test_without_a_worst_type_other_solutions_are_equilibria_too():
    variant, types = VARIANTS["exponential costs"], np.array([[0.5], [1.0], [3.0]])
    assert "no boundary value" in solved(variant.text, "n=2").json()["missing"]
    like = np.linspace(0, 6, 601)
    payoffs = (like + 1 + np.exp(like) - types) * np.exp(-like)  # against the bid v + 1 + exp(v)
    assert like[payoffs.argmax(axis=1)] == pytest.approx(types.ravel())


def test_a_cap_that_nobody_would_pay_leaves_one_equilibrium():
    assert solved(rules("b", bids="[0, 1]")).json()["scope"] == "pure symmetric"


def test_statics_follow_the_payoffs_and_reports():
    assert "revenue" in str(symgame.load("first_price").statics())


def test_a_seller_and_a_report_on_types():
    text = rules(payoff="max(b), wins*v - pays").replace("players ", "players Seller, ").replace("sum(pays)", "max(v)")
    [family] = solved(text).json()["equilibria"]
    assert family["payoffs"] == {"Seller": "(n - 1)/(n + 1)", "Bidder": "1/(n*(n + 1))"}
    assert family["reports"] == {"revenue": "n/(n + 1)"}


def test_bidders_with_names_need_the_same_rules_except_in_a_tie():
    found = solved(NAMED.format(top=1)).json()
    [family] = found["equilibria"]
    assert (family["actions"], family["reports"]) == ({"x": "v/2", "y": "w/2"}, {"paid": "1/6"})
    assert found["scope"] == "pure symmetric increasing"
    assert "increasing" not in solved(NAMED.format(top=2)).json()["scope"]


@pytest.mark.parametrize(
    "text", [rules(payoff="(b == max(b))*(v - b)"), VARIANTS["risk aversion"].text, rules(bids="[0, 9/10]")]
)
def test_others_are_not_ruled_out_where_bidders_may_pool_or_overbid_freely(text):
    assert "increasing" in solved(text, "n=2").json()["scope"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rules(draw=EXPONENTIAL), "no closed form"),
        (rules(bids="[0, 1/3]"), "bids that are allowed"),
        (rules(bids="[1/2, 1]"), "bids that are allowed"),
        (rules(payoff="wins - v*b"), "higher type"),
        (rules(f"wins*b*{SECOND}"), "rivals' bids"),
    ],
)
def test_what_is_not_proved_is_not_listed(text, cause):
    found = solved(text).json()
    assert (found["complete"], found["equilibria"]) == (False, [])
    assert cause in found["missing"]


@pytest.mark.parametrize("report", ["sum(b)^2", "min(b)", "max(b)*sum(v)"])
def test_a_report_that_is_no_sum_of_parts_is_left_out(report):
    found = solved(rules().replace("sum(pays)", report)).json()
    assert not found["complete"]
    assert [family["reports"] for family in found["equilibria"] if family["when"] != "n == 2"] == [{}]


@pytest.mark.parametrize(
    ("name", "values", "guess", "letters", "when"),
    [
        ("first_price", "", ["b=k*v"], "k", "k == (n - 1)/n"),
        ("first_price", "", ["b=v/2"], "", "n == 2"),
        ("first_price", "", ["b=v"], "", "False"),
        ("first_price", "", ["b=0"], "", "False"),
        ("first_price", "n=5", ["b=k*v"], "k", "k == 4/5"),
        ("all_pay", "n=3", ["b=k*v^j"], "k,j", "k == 2/3 and j == 3"),
        ("second_price", "", ["b=v"], "", "True"),
        ("second_price", "n=2", ["b_1=1", "b_2=0"], "", "True"),
        ("reserve_price", "n=2,r=1/2", ["b=v/2 + 1/(8v) if v >= x else 0"], "x", "x == 1/2"),
    ],
)
def test_check_takes_a_guessed_form(name, values, guess, letters, when):
    game = symgame.load(name)
    found = (game.set(values) if values else game).check(*guess, **({"for_": letters} if letters else {}))
    assert set(found.json()["when"].split(" and ")) == set(when.split(" and "))


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        (rules(draw="[0, 1] with cdf v/2"), GameError, "cdf"),
        (rules().replace("n >= 2", "n >= 1"), GameError, "at least 2"),
        (rules(payoff="wins*(sum(v^2) - b)"), LimitError, "only an auction"),
        (rules("wins*min(others(b))"), LimitError, "only an auction"),
    ],
)
def test_what_is_refused(text, error, cause):
    with pytest.raises(error, match=cause):
        solved(text)


@pytest.mark.parametrize("name", ["first price", "reserve", "exponential costs", "attrition", "risk aversion"])
def test_notes_and_pictures(name):
    variant = VARIANTS[name]
    game = symgame.parse(variant.text)
    game = game if name in IN_N else game.set("n=2")
    notes = game.notes()
    assert "The first-order condition" in str(notes)
    assert [step["step"] for step in notes.json()["steps"]][:3] == [
        "chance_of_winning",
        "first_order_condition",
        "bid_function",
    ]
    assert len(game.plot().json()["plots"]) == (2 if name in IN_N else 1)


def test_a_second_price_is_solved_by_dominance_unless_bidding_has_a_fee():
    notes = str(symgame.load("second_price").notes())
    assert "weakly dominant" in notes
    assert "g(v) = n(n − 1)(1 − v)v^(n − 2)" in notes
    with_fee = symgame.parse("""players 2 of Bidder
param c in [0, 1)
nature picks v for each Bidder from uniform(0, 1)
each Bidder picks b from [0, inf)
payoff (b > 0)*(b == max(b))/count(b == max(b))*(v - min(b)) - c*(b > 0)
""")
    assert "dominant" not in str(with_fee.set("c=1/4").notes())
    assert "Fix the rivals' bids" not in str(with_fee.notes())  # without a condition, it would be false


def test_a_report_is_defined_and_averaged_over_its_own_rank():
    game = symgame.parse(rules().replace("sum(pays)", "max(b)/2")).set("n=2")
    notes = " ".join(str(game.notes()).split())
    assert "The revenue is b_w/2, where b_w is the higher bid." in notes
    assert "We average β(v)/2 over the higher type" in notes
    assert "its density is g(v) = 2v" in notes


def test_a_report_that_tells_the_bidders_apart_is_defined_for_each_winner():
    assert "When Bob wins, the paid is 0." in str(symgame.parse(NAMED.format(top=1)).notes())
