"""The notes on symmetric play, cut-offs, dominant bids and the value of information in games with types."""

import pytest

from symgame.cli import main
from symgame.solve.answers import Question, Selection
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work
from symgame.working.finite.routes.pure_replies import by_common_plan
from tests.solve.oracle import build
from tests.writeup.test_bayesian_games import ENVELOPES, JURY, PUBLIC_GOOD

FIRST_PRICE = """
players Ann, Bea
nature picks v from 2 with 1/2, 5 with 1/2, seen by Ann
nature picks w from 2 with 1/2, 5 with 1/2, seen by Bea
simultaneously:
    Ann picks a from 0..2
    Bea picks b from 0..2
if a > b: payoff v - a, 0
elif a < b: payoff 0, w - b
else: payoff (v - a)/2, (w - b)/2
"""
SECOND_PRICE = """
players Ann, Bob
nature picks v from 1, 3, seen by Ann
nature picks w from 1, 3, seen by Bob
simultaneously:
    Ann picks a from 1..3
    Bob picks b from 1..3
if a > b: payoff v - b, 0
elif a < b: payoff 0, w - a
else: payoff (v - a)/2, (w - b)/2
"""
TWO_COSTS = """
players Ann, Bob
param p in (0,1) "the chance of a low cost"
nature picks c from 1/4 with p, 3/2 with 1-p, seen by Ann
nature picks d from 1/4 with p, 3/2 with 1-p, seen by Bob
table Ann, Bob:
       | Pay | Wait
  Pay  | 1-c, 1-d | 1-c, 1
  Wait | 1, 1-d | 0, 0
"""
USED_CAR = """
players Seller, Buyer
param q in (0,1) "the share of good cars"
param p in (0,6) "the price"
nature moves, seen by Seller:
    good with q:
        table Seller, Buyer:
                 | Buy | Pass
            Sell | p, 6-p | 5, 0
            Keep | 5, 0 | 5, 0
    bad with 1-q:
        table Seller, Buyer:
                 | Buy | Pass
            Sell | p, 4-p | 0, 0
            Keep | 0, 0 | 0, 0
"""
HURTS = """
players Row, Col
nature moves, seen by Col:
    one with 1/2:
        table Row, Col:
              | L | M | R
            T | 4, 2 | 4, 0 | 4, 3
            B | 8, 8 | 0, 0 | 0, 12
    two with 1/2:
        table Row, Col:
              | L | M | R
            T | 4, 2 | 4, 3 | 4, 0
            B | 8, 8 | 0, 12 | 0, 0
"""
TWO_PRICES = """
players Seller, Buyer
nature picks v from 10 with 0.4, 6 with 0.6, seen by Buyer
Seller picks p from [0, inf)
Buyer moves:
    buy: p, v - p
    refuse: pass
Seller picks q from [0, inf)
Buyer moves:
    buy: q/2, (v - q)/2
    refuse: 0, 0
"""
POSTED_PRICE = """
players Seller, Buyer
param q in (0,1) "the chance of a high value"
nature picks v from 10 with q, 4 with 1-q, seen by Buyer
Seller picks p from [0, inf)
Buyer moves:
    buy: p, v - p
    refuse: 0, 0
"""


@pytest.fixture
def notes(tmp_path, capsys):
    def run(text, *options):
        (path := tmp_path / "types.game").write_text(text)
        assert main(["notes", str(path), *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize("text", [FIRST_PRICE, SECOND_PRICE, ENVELOPES, PUBLIC_GOOD])
def test_common_strategies_agree_with_the_solver(text):
    game = build(text)
    families = solve(game, Question(selection=Selection.PURE, symmetric=True), Work()).families
    types = game.shape.information_sets(0)
    plans = {tuple(at.actions[family.play[at].index(1)] for at in types) for family in families}
    assert {one.plan for one in by_common_plan(game)[-1].equilibria} == plans


def test_pure_symmetric_bids_need_no_probabilities(notes):
    text = notes(FIRST_PRICE, "--pure", "--symmetric")
    assert "0 2 1/2 1/2 0 5/4 2 9/4 yes" in text and "1 1 0 1/2 0 0 2 3 no" in text
    assert "probabilities" not in text and "Round 1" not in text


def test_it_says_where_no_pure_equilibrium_exists(notes):
    assert "There is none for p > 3/4." in notes(TWO_COSTS, "--pure", "--symmetric")


def test_a_symmetric_case_is_named_once_and_a_sure_gain_is_not_solved(notes):
    text = notes(TWO_COSTS, "--symmetric")
    assert "Each player mixes Pay and Wait if of type 1/4." in text
    assert "1/2 + px + (1 − p)y, which is always positive" in text


@pytest.mark.parametrize("options", [(), ("--symmetric",)])
def test_three_types_use_a_cut_off(notes, options):
    text = notes(PUBLIC_GOOD, *options)
    assert "At most one type mixes." in text and "y = 5/7" in text
    assert "In summary only" not in text and "We look only" not in text


def test_a_jury_keeps_to_symmetric_equilibria(notes):
    text = notes(JURY)
    assert "We look only for symmetric equilibria:" in text and "y = (4√3 − 3)/13" in text
    assert "Nature draws the state, guilty or innocent, which no one sees." in text


def test_the_route_by_types_has_a_section_on_parameters(notes):
    text = notes(USED_CAR, "--pure")
    assert "Take each remaining strategy of Buyer" in text and "How the equilibria change with the parameters" in text


def test_weakly_dominant_bids(notes):
    assert "Ann v = 3 3 2 0 1/2 0" in notes(SECOND_PRICE).split("Weakly dominant actions")[1]
    assert "Weakly dominant" not in notes(FIRST_PRICE, "--pure")


def test_the_truthful_bids_stand_among_the_ties(notes):
    assert "1 3 1 3 1/2 1/2" in notes(SECOND_PRICE, "--pure").split("Pure Bayes-Nash equilibria")[1]


def test_information_can_hurt(notes):
    assert "The only equilibrium is (B, L), where each gets 8. When informed, Col gets 3." in notes(HURTS)


def test_types_that_choose_twice_are_told_turn_by_turn(notes):
    text = notes(TWO_PRICES)
    assert "Buyer chooses refuse for both types; Seller chooses q = 6; Buyer chooses buy for both types." in text
    assert "Buyer and Seller choose q" not in text and text.count("the equilibrium needs") == 1


def test_a_posted_price_names_the_types(notes):
    text = notes(POSTED_PRICE)
    assert "p = 10, then buy for v = 10 and refuse for v = 4" in text and "Buyer with v = 4 is indifferent" in text
