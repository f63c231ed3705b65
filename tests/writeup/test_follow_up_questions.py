"""Reports as questions of their own in games with continuous types, and the benchmarks of an auction."""

import re

import pytest

from symgame.cli import main

MATCH = """players Outsider, Tenant
nature picks v from uniform(0, 10), seen by Tenant
Outsider picks b from [0, inf)
Tenant picks r from match, decline
report revenue = b
report misallocation = (r == match and v < 8) or (r == decline and v > 8)
if r == match: payoff 0, v - b
else: payoff 8 - b, 0
"""
PAIR = """players A, B
nature picks c from uniform(0, 4), seen by A
nature picks k from uniform(0, 4), seen by B
simultaneously:
    A picks x from {0}
    B picks y from {0}
"""
COURNOT = PAIR.format("[0, inf)") + "report price = 11 - x - y\npayoff (price - c)x, (price - k)y\n"
GIVING = PAIR.format("give, keep") + (
    "report provided = x == give or y == give\nreport givers = (x == give) + (y == give)\n"
    "payoff provided - c*(x == give), provided - k*(y == give)\n"
)
AUCTION = """players {} of Bidder
nature picks v for each Bidder from uniform(0, 60)
each Bidder picks b from [0, {}
let wins = {}
{}
"""
FIRST = "(b == max(b))/count(b == max(b))"
TICKETS = AUCTION.format(3, "inf)", "b > highest(3, b)", "payoff wins (v - highest(3, b))")
RESERVE = AUCTION.format(2, "inf)", f"(b >= 30){FIRST}", "report sale = max(b) >= 30\npayoff wins (v - b)")
AVERSE = AUCTION.format(2, "v]", FIRST, "payoff wins sqrt(v - b)")
COMMON = AUCTION.format(2, "inf)", FIRST, "payoff wins (sum(v) - b)")
WALLETS = AUCTION.format("{}", "inf)", FIRST, "payoff wins (sum(v) - max(others(b)))")
ATTRITION = AUCTION.format(2, "inf)", FIRST, "payoff wins v - min(b)")
INSURANCE = """players Insurer, Driver
nature picks r from uniform(0, 1), seen by Driver
Insurer picks p from [0, 3]
Driver moves:
    insure: p - r, -p
    decline: 0, -2r
"""
FIXED_PRICE = """players Buyer, Seller
param 0 < p < 1
nature picks v from uniform(0, 1), seen by Buyer
nature picks c from uniform(0, 1), seen by Seller
simultaneously:
    Buyer picks b from buy, wait
    Seller picks s from sell, keep
if b == buy and s == sell: payoff v - p, p - c
else: payoff 0, 0
"""


@pytest.fixture
def sheet(tmp_path, capsys):
    def run(game, *options):
        if "\n" in game:
            (path := tmp_path / "g.game").write_text(game, encoding="utf-8")
            game = str(path)
        assert main(["notes", game, "--exercise", "--skip", "pictures", *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize(
    ("game", "said"),
    [
        (MATCH, ["(e) Find the expected revenue. (f) Find the probability of misallocation.", "4 < v < 8", "= 2/5"]),
        (COURNOT, ["Find the expected price.", "the expected price is 5.", "α₁ = (11 − E(y))/2"]),
        (GIVING, ["1 − (4/5)(4/5) = 9/25", "expected number of givers is 2(1/25) + 8/25 = 2/5"]),
        (TICKETS, ["v²(90 − v)/5400", "m(v)/G(v) = 2v(90 − v)/(3(120 − v))", "comes to 30."]),
        (RESERVE, ["the probability of sale is 3/4", "30G(30) + ∫[30,v] tG′(t) dt = (v² + 900)/120", "comes to 25."]),
        ("reserve_price", ["greatest when r = 1/2"]),
        (AVERSE, ["dt = v/2", "either auction, 20.", "revenue equivalence fails"]),
        (COMMON, ["to be worth v + 30.", "worth only 3v/2.", "bid, v, is lower still", "− (v + 30) = v/2 − 30"]),
        (WALLETS.format(2), ["bid, 2v, is what the object is worth if", "(t + 30) = v − 30", "v < 30 loses by every"]),
        (WALLETS.format(3), ["bid, 5v/2, is what the object is expected", "negative if v < 40", "positive if v > 40"]),
        (ATTRITION, ["what is spent on them is wasted", "expected sum of the payments"]),
        (
            "lemons",
            [
                "Find the mean of q, given that Seller plays sell.",
                "conditional mean p/2",
                "The prior mean is 1/2, but the highest types",
            ],
        ),
        (INSURANCE, ["only if r ≥ p/2", "the lowest types, which are the best for Insurer"]),
        (
            FIXED_PRICE,
            ["is either 0 or v − p", "is either 0 or c − p", "Seller plays sell if c < p", "form an equilibrium"],
        ),
    ],
)
def test_a_follow_up_is_asked_and_derived(sheet, game, said):
    text = sheet(game)
    assert [each for each in said if each not in text] == []


def test_a_report_leaves_the_working_as_it_is(sheet):
    assert "∫[0,b] (8 − b)(1/10) dv = b(8 − b)/10" in (text := sheet(MATCH))
    assert "∫[0,8]" not in text
    assert "no other pure equilibria" in sheet(COURNOT.replace("payoff", "report larger = x > y\npayoff"))


def test_a_type_that_does_not_move_the_payoff_is_no_adverse_selection(sheet):
    assert "adverse selection" not in sheet(MATCH)


def test_an_event_is_defined_with_no_needless_condition(sheet):
    unequal = PAIR.format("[0, inf)").replace("4), seen by B", "8), seen by B")
    rules = "report price = min(x, y)\nreport A_wins = x > y\npayoff (x > y)(c - y), (y > x)(k - x)\n"
    assert re.search(r"We say that [^.]* occurs if (x > y|y < x)\.", sheet(unequal + rules))


def test_no_question_repeats_the_working(sheet):
    assert "State the symmetric equilibrium" not in sheet(TICKETS)
    assert "State the symmetric equilibrium" in sheet(TICKETS, "--skip", "working")


@pytest.mark.parametrize("game", [AVERSE, COMMON, AUCTION.format(2, "inf)", FIRST, "payoff wins (v - b) + 1")])
def test_revenue_equivalence_needs_its_assumptions(sheet, game):
    assert "Revenue equivalence" not in sheet(game)


@pytest.mark.parametrize("top", ["1)", "1]", "2]"])
def test_the_comparison_with_risk_neutral_bidders_says_where_it_is_strict(sheet, top):
    text = sheet(f"param a in (0, {top}\n" + AVERSE.replace("sqrt(v - b)", "(v - b)^a"))
    assert "either auction, 20." in text
    assert "(60a/(a + 1))^a/(a + 2)" in text
    assert ("For a < 1, the present auction raises strictly more" in text) == (top != "1)")
    assert ("For a = 1, bidders are risk-neutral" in text) == (top != "1)")
    assert ("For a > 1, bidders are risk-loving" in text) == (top == "2]")


FEE = "param f in (0, 60)\n" + AUCTION.format(
    2, "inf)", f"(b > 0){FIRST}", "payoff wins (v - max(others(b))) - f*(b > 0)"
)
SUBSIDY = "param s in (0, 1)\n" + AUCTION.format(2, "inf)", FIRST, "payoff wins (v - (1 - s)b)")
BOUGHT_OUT = AUCTION.format(2, "inf)", FIRST, "payoff wins (v - max(others(b))/2) + (1 - wins)b/2")
EFFICIENT = "report efficient = sum((b == max(b))v) == max(v)\nreport loss = max(v) - sum(wins*v)\npayoff wins (v - b)"
SUIT = """players Defendant, Plaintiff
nature picks d from uniform(20, 100), seen by Plaintiff
Defendant picks s from [0, inf)
Plaintiff picks reply from accept, reject
if reply == accept: payoff -s, s
else: payoff -d - 5, d - 5
"""
SHOCKS = (
    "param e in (0, 1)\n"
    + PAIR.format("up, down")
    + ("payoff (x == y)(2 + e*c if x == up else 1), (x == y)(1 if y == up else 2 + e*k)\n")
)
TAKEOVER = """players Buyer, Owner
param k in (1, 2)
nature picks v from uniform(20, 100), seen by Owner
Buyer picks p from [0, inf)
Owner picks reply from accept, reject
report sale = reply == accept
if reply == accept: payoff k*v - p, p
else: payoff 0, v
"""


@pytest.mark.parametrize(
    ("game", "said"),
    [
        (TICKETS, "those with the two highest values always win. The allocation is therefore efficient."),
        (RESERVE, "But nobody wins if both values are below 30."),
        (FEE, "Find the lowest type who bids, and solve for the bid function."),
        (FEE, "first-price auction with no fee, but a reserve price that keeps the same types out."),
        (FEE, "that is, at f = 15. The expected revenue is then 25, against 20 if every type bids."),
        (SUBSIDY, "Since m(v) does not depend on s, no bidder gains or loses"),
        (BOUGHT_OUT, "β(v) = 2v/3 + 20"),
        (BOUGHT_OUT, "So every type but the highest bids more than v,"),
        (COURNOT, "a best reply moves by at most 1/2 times that amount"),
        (SHOCKS, "As e goes to 0, the private information vanishes, and these probabilities tend to 1/3."),
        ("first_price", "The expected payoff of each bidder tends to 0. The expected revenue tends to 1."),
        (SUIT, "∫[20,100] (−t − 5)(1/80) dt"),
        (TAKEOVER, "For k ≥ 9/5, a sale occurs whatever the type, so its probability is 1."),
        (MATCH, "The payoffs, with revenue beside them, are:"),
    ],
)
def test_the_last_step_is_taken(sheet, game, said):
    assert said in sheet(game)


def test_a_result_is_not_stated_as_a_rule(sheet):
    text = sheet(AUCTION.format(2, "inf)", FIRST, EFFICIENT))
    assert "“efficient” occurs if the bidder with the higher type wins." in text
    assert "The efficient is" not in text and "The loss is 0" not in text


def test_common_values_raise_no_question_of_efficiency(sheet):
    assert "efficient" not in sheet(COMMON)
