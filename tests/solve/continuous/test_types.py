"""Games with continuous types, against known answers and against deviations found by numerical integration."""

import numpy as np
import pytest
import sympy

import symgame
from symgame.diagnostics import GameError, LimitError
from symgame.verbs.files import example_text

GOOD = """players A, B
{}
nature picks c from {}, seen by A
nature picks d from {}, seen by B
simultaneously:
    A picks x from give, keep
    B picks y from give, keep
let good = x == give or y == give
payoff good - c*(x == give), good - d*(y == give)
"""
PAIR = """players A, B
nature picks s from uniform(0, 1), seen by A
nature picks t from uniform(0, 1), seen by B
simultaneously:
    A picks x from {0}
    B picks y from {0}
payoff {1}, {2}
"""
NOISE = "players A\nparam m > 0\nA picks q from [0, inf)\nnature picks v from {}, secretly\npayoff min(q, v) - q/4\n"
POKER = """players A, B
zero-sum
nature picks x from uniform(0, 1), seen by A
nature picks y from uniform(0, 1), seen by B
A moves:
    fold: -1
    bet:
        B moves:
            fold: 1
            call: 3 if x > y else -3
"""
OFFER = """players Seller, Buyer
nature picks c from uniform(0, 1), seen by Seller
nature picks v from uniform(0, 1), seen by Buyer
Seller picks p from [0, inf)
Buyer moves:
    buy: p - c, v - p
    leave: 0, 0
"""


def game(text):
    return symgame.parse(text)


def rows(answer):
    found = answer.json()
    assert found["complete"]
    return found["equilibria"]


def same(text, expected):
    return sympy.simplify(sympy.sympify(text) - sympy.sympify(expected)) == 0


def test_cut_offs_are_all_the_equilibria_where_the_gain_is_monotone():
    found = symgame.load("private_costs").solve().json()
    assert (found["scope"], found["others_ruled_out"]) == ("pure", True)
    assert [row["actions"]["x"] for row in found["equilibria"]] == ["'give' if c < m/(m + 1) else 'keep'"]


def test_asymmetric_equilibria_and_the_continuum_between_them():
    loaded = game(GOOD.format("param m > 0", "uniform(0, m)", "uniform(0, m)"))
    assert sorted(row["when"] for row in rows(loaded.solve()) if not row["free"]) == ["True", "m <= 1", "m <= 1"]
    assert len([row for row in rows(loaded.solve()) if row["free"]]) == 1
    assert len(rows(loaded.solve(symmetric=True))) == 1
    assert len(rows(loaded.solve(generic=True))) == 3


@pytest.mark.parametrize(
    ("distribution", "paid"),
    [
        ("[0, 1] with cdf c^a", "1/(a + 1)"),
        ("[0, 2] with cdf (c/2)^a", "(1 - a)/(a + 1)"),
        ("[0, 1] with cdf 1 - (1 - c)^a", "a/(a + 1)"),
        ("[1, inf) with cdf 1 - c^(-a - 1)", "-1/a"),
    ],
)
def test_powers_are_integrated_up_to_the_ends(distribution, paid):
    text = f"players A\nparam a > 0\nnature picks c from {distribution}, seen by A\nA picks x from [0, 1]\n"
    (row,) = rows(game(text + "payoff 1 - c - x").solve())
    assert same(row["payoffs"]["A"], paid)


def test_a_group_with_types_needs_a_size():
    text = "players n of W\ninteger param n >= 2\nnature picks c for each W from uniform(0, 2)\n"
    loaded = text + "each W picks x from call, wait\npayoff (count(x == call) > 0) - c*(x == call)"
    with pytest.raises(LimitError, match="size"):
        game(loaded).solve()
    assert [row["payoffs"]["W 1"] for row in rows(game(loaded).set(n=3).solve())] == ["4 - 2*sqrt(3)"]


def test_a_draw_whose_odds_depend_on_a_type_changes_beliefs():
    text = """players A, B
nature picks v from uniform(0, 1), seen by B
nature picks coin from heads with v, tails with 1 - v, publicly
A picks x from (-inf, inf)
payoff -(x - v)^2, 0
"""
    (row,) = rows(game(text).solve())
    assert (row["actions"]["x"], row["payoffs"]["A"]) == ("2/3 if coin == 'heads' else 1/3", "-1/18")
    with pytest.raises(LimitError, match="nobody sees `v`"):
        game(text.replace("seen by B", "secretly")).solve()


def test_lemons():
    found = {row["when"]: row["actions"] for row in rows(symgame.load("lemons").solve())}
    assert (found["k >= 2"], found["k <= 2"]["p"]) == ({"p": "1", "Seller": "'sell'"}, "0")


def test_cheap_talk_says_that_it_searched_cut_offs():
    found = symgame.load("two_words").solve(concept="pbe").json()
    assert (found["scope"], found["others_ruled_out"]) == ("pure cut-off", False)
    assert sorted(row["when"] for row in found["equilibria"]) == ["True", "True", "b < 1/4", "b < 1/4"]


def test_three_words_need_a_smaller_bias():
    text = example_text("two_words").content.replace("low, high", "low, mid, high")
    assert {row["when"] for row in rows(game(text).solve())} == {"True", "b < 1/4", "b < 1/12"}
    notes = " ".join(str(game(text).notes()).split())
    assert notes.count("−(288b² + 1)/108") == 1
    assert "k₂ = (a_mid + a_high − 2b)/2" in notes
    assert "For b < 1/4, the solution lies in the range supposed" in notes


def test_a_move_that_no_threat_could_deter_leaves_the_answer_complete():
    assert [row["payoffs"]["A"] for row in rows(game(POKER).solve())] == ["-1/4"]


def test_an_informed_seller_names_a_price():
    (row,) = rows(game(OFFER).solve())
    assert same(row["actions"]["p"], "(1 + c)/2")
    assert row["payoffs"] == {"Seller": "1/12", "Buyer": "1/24"}


GRID = (np.arange(400) + 0.5) / 400


@pytest.mark.parametrize(
    ("options", "first", "second", "count"),
    [
        ("[0, inf)", "(3 - x - y - s)*x", "(3 - x - y - t)*y", 1),
        ("[0, inf)", "(1 - x - y - s)*x", "(1 - x - y - t)*y", 1),
        ("[0, 1]", "(x >= y)*(s - (x + y)/2)", "(x >= y)*((x + y)/2 - t)", 2),
        ("[0, inf)", "(x > y)*(s - x)", "(y >= x)*(t - y)", 1),
        ("0, 1", "x*(5/4 - 3*y/2 - s)", "y*(5/4 - 3*x/2 - t)", 3),
        ("0, 1", "x*y*(s + t - 1)", "x*y*(s + t - 1)", 2),
        ("0, 1, 2", "-(x - 3*s)**2 - (x - y)**2/4", "-(y - 3*t)**2 - (x - y)**2/4", 1),
    ],
)
def test_no_type_gains_by_numerical_integration(options, first, second, count):
    found = rows(game(PAIR.format(options, first, second)).solve())
    assert len(found) == count
    tries = np.linspace(0, 1 if options == "[0, 1]" else 2, 81) if "[" in options else eval(f"[{options}]")
    for row in found:
        x, y = (
            np.array([float(eval(row["actions"][name], {"s": v, "t": v, "sqrt": np.sqrt})) for v in GRID])
            for name in "xy"
        )
        square = {"s": GRID[:, None], "t": GRID[None, :], "x": x[:, None], "y": y[None, :]}
        for player, payoff, name, axis in (("A", first, "x", 1), ("B", second, "y", 0)):
            kept = np.broadcast_to(eval(payoff, dict(square)), (400, 400)).mean(axis)
            best = np.max([np.broadcast_to(eval(payoff, square | {name: a}), (400, 400)).mean(axis) for a in tries], 0)
            assert (best - kept).max() < 5e-3
            assert kept.mean() == pytest.approx(float(sympy.sympify(row["payoffs"][player])), abs=5e-3)


@pytest.mark.parametrize(
    ("example", "profile", "letters", "when"),
    [
        ("double_auction", ["bid=v", "ask=c"], None, "False"),
        ("double_auction", ["bid=k*v + 1/12", "ask=k*c + 1/4"], "k", "k == 2/3"),
        ("double_auction", ["bid=x if v >= x else 0", "ask=x if c <= x else 1"], "x", "0 <= x <= 1"),
        ("private_costs", ["x=give if c < k else keep", "y=give if d < k else keep"], "k", "k == m/(m + 1)"),
        ("lemons", ["p=1", "Seller=sell if q <= p else keep"], None, "k >= 2"),
        ("lemons", ["p=1", "Seller=sell"], None, "False"),
        ("two_words", ["word=low", "a=1/2"], None, "True"),
        ("two_words", ["word=low", "a=1/2 if word == low else -5"], None, "False"),
    ],
)
def test_check(example, profile, letters, when):
    assert symgame.load(example).check(*profile, for_=letters).json()["when"] == when


@pytest.mark.parametrize(
    ("distribution", "best"),
    [
        ("uniform(0, m)", "3*m/4"),
        ("uniform[0, 1]", "3/4"),
        ("(0, inf) with cdf 1 - exp(-v)", "log(4)"),
        ("[1, inf) with cdf 1 - 1/v^2", "2"),
        ("[0, 2] with cdf v^2/2 if v < 1 else 1 - (2 - v)^2/2", "2 - sqrt(2)/2"),
    ],
)
def test_noise_gives_the_critical_fractile(distribution, best):
    (row,) = rows(game(NOISE.format(distribution)).solve())
    assert same(row["actions"]["q"], best)


@pytest.mark.parametrize(
    ("distribution", "cause"),
    [
        ("[0, 1] with cdf v/2", "it is 1/2 at the upper end"),
        ("[1, 2] with cdf v/2", "it is 1/2 at the lower end"),
        ("[0, inf) with cdf v", "no bound at the upper end"),
        ("[0, 1] with cdf 3v - 2v^2", "it falls when v ="),
        ("[0, 1] with cdf v/2 if v < 1/2 else v", "jumps when v = 1/2"),
        ("uniform(1, 0)", "no length"),
        ("uniform(0, inf)", "unbounded"),
        ("uniform(0, q)", "independent"),
        ("normal(0, 1)", "no distribution `normal`"),
        ("[0, 1]", "has no distribution"),
    ],
)
def test_what_is_no_distribution_is_refused(distribution, cause):
    with pytest.raises(GameError, match=cause) as raised:
        game(NOISE.format(distribution)).solve()
    assert raised.value.diagnostics[0].place.line == 4


def test_an_integral_with_no_closed_form_stops_the_work():
    with pytest.raises(LimitError, match="no closed form"):
        game(NOISE.format("uniform(0, 1)").replace("min(q, v)", "q*exp(-v^2)")).solve()


@pytest.mark.parametrize(
    ("example", "words"),
    [("private_costs", "1 − k₁ = k₂/m"), ("lemons", "p²(k − 2)/2"), ("double_auction", "bid = α₂/3 + 2v/3")],
)
def test_the_notes_have_the_working_and_a_picture(example, words):
    notes = symgame.load(example).notes()
    assert words in str(notes)
    assert "tikzpicture" in notes.latex()
    assert notes.json()["steps"]


ENTRY_WITH_ANY_PROFIT = """players A, B
param m > 0
nature picks c from uniform(0, 1), seen by A
nature picks d from uniform(0, 1), seen by B
simultaneously:
    A picks x from enter, out
    B picks y from enter, out
payoff (x == enter)*(m*(y == out) - c), (y == enter)*(m*(x == out) - d)
"""


def test_a_follower_with_a_private_cost_gets_a_first_order_condition():
    text = """players A, B
nature picks c from uniform(0, 1), seen by B
A picks x from [0, 2]
B picks y from [0, inf)
payoff (4 - x - y)*x, (4 - x - y - c)*y
"""
    notes = str(game(text).notes())
    assert "4 − c − x − 2y = 0" in notes
    assert "\n. " not in notes


def test_the_working_has_every_solution_of_the_indifference_equations():
    notes = str(game(ENTRY_WITH_ANY_PROFIT).notes())
    assert "k₂ = 1 − k₁, for m = 1" in " ".join(notes.split())
    assert "A would deviate if c < m(1 − m)" in " ".join(notes.split())


@pytest.mark.parametrize(("power", "cost"), [(2, "1/8"), (3, "1/16")])
def test_a_cut_off_may_be_a_higher_root(power, cost):
    text = ENTRY_WITH_ANY_PROFIT.replace("m > 0", "m in (0, 1)").partition("payoff")[0]
    text += f"let done = (x == enter or y == enter)\npayoff done*c^{power} - m*(x == enter), "
    text += f"done*d^{power} - m*(y == enter)\n"
    [general], [special] = game(text).solve(), game(text).set(f"m={cost}").solve()
    payoff = general.payoffs["A"]
    assert payoff.subs({letter: sympy.Rational(cost) for letter in payoff.free_symbols}) == special.payoffs["A"]


def said_in_notes(text):
    return " ".join(str(symgame.parse(text).notes()).split())


def test_an_informed_reply_is_told_as_a_cut_off_with_its_probability():
    said = said_in_notes(
        "players P, D\nparam c in (0, 1/2)\nnature picks x from uniform(1, 2), seen by D\nP picks s from [0, inf)\n"
        "D moves:\n    settle: s, -s\n    refuse: x - c, -x - c\n"
    )
    assert "D then plays settle if x ≥ 2 − 2c, which has probability 2c" in said
    assert said.index("s ≤ c + 1") < said.index("c + 1 < s < c + 2") < said.index("s ≥ c + 2")


def test_the_double_auction_gives_its_chance_of_trade():
    assert "v ≥ c + 1/4, which has probability 9/32" in " ".join(str(symgame.load("double_auction").notes()).split())


def test_alike_cut_offs_are_proved_equal_by_subtraction():
    said = said_in_notes(
        "players A, B\nparam m in (0, 1)\nnature picks a from uniform(0, 1), seen by A\n"
        "nature picks b from uniform(0, 1), seen by B\n"
        "table A, B:\n      | go | out\n  go | -a, -b | m - a, 0\n  out | 0, m - b | 0, 0\n"
    )
    assert "As 1 − m > 0" in said and "first-order" not in said
