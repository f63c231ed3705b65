"""Handouts on signals that are numbers: beliefs, existence, the least-cost equilibrium and the criterion."""

import json

import pytest

from symgame.cli import main

SHARES = """players Owner, Investor
param p in (0, 1)
nature picks v from 20 with p, 4 with 1 - p, seen by Owner
Owner picks s from [0, 1]
Investor moves:
    accept: (1 - s)*(v + 5), s*(v + 5) - 4
    reject: v, 0
"""
WARRANTY = """players Seller, Buyer
nature picks quality from high with 1/2, low with 1/2, seen by Seller
Seller picks y from [0, 10]
Buyer picks r from buy, pass
if r == pass: payoff 0, 0
elif quality == high: payoff 6 - y, 4
else: payoff 6 - 3*y, -2
"""
GIFT = """players Newcomer, Neighbour
nature picks kind from sincere with 1/2, greedy with 1/2, seen by Newcomer
Newcomer picks m from gift, nothing
Neighbour picks r from befriend, reject
let c = 3*(m == gift)
if r == reject: payoff -c, 0
elif kind == sincere: payoff 5 - c, 2
else: payoff 2 - c, -4
"""


def school(cost, product="t", types="1 with 1/2, 3 with 1/2", signals="[0, inf)"):
    return f"""players Worker, Firm
nature picks t from {types}, seen by Worker
Worker picks e from {signals}
Firm picks w from (-inf, inf)
payoff w - {cost}, -(w - {product})^2
"""


@pytest.fixture
def notes(tmp_path, capsys):
    def run(text, *options):
        (path := tmp_path / "signal.game").write_text(text)
        assert main(["notes", str(path), "--concept", "pbe", *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


def test_one_belief_supports_every_equilibrium_though_none_is_the_worst(notes):
    text = notes(SHARES)
    assert "type 4, with the reply accept for s ≥ 4/9 and reject for s < 4/9, supports every equilibrium" in text
    assert "the worst" not in text


def test_a_range_that_may_be_empty_says_when_it_is_not(notes):
    text = notes(SHARES, "--exercise")
    assert "for which values of the parameters" in text
    assert "exists if and only if 4/(16p + 9) ≤ 1/5, that is, p ≥ 11/16." in text
    assert "25(1 − s) p ≥ 11/16" in text


def test_each_pair_of_replies_is_a_named_case_with_one_plain_conclusion(notes):
    assert "3. Let the reply be reject after s_H and accept after s_L." in (text := notes(SHARES))
    assert "if and only if s_L = 4/9 and 0 ≤ s_H ≤ 4/25." in text
    assert "if and only if 2 ≤ y_high ≤ 6, 0 ≤ y_low ≤ 10, y_low ≠ y_high." in notes(WARRANTY)


def test_the_least_cost_signal_may_lie_inside_the_range(notes):
    text = notes(school("e^2/t", "t*(1 + e)"))
    assert "is highest at e_H = 9/2" in text and "causes no distortion" in text
    assert "Both hold at e′ = 9/2, unless e_H = 9/2." in text


def test_the_benchmark_measures_the_distortion_and_can_be_skipped(notes):
    assert "type 3 raises e from 0 to 2 and loses 2/3" in notes(school("e/t"))
    assert "Full information" not in notes(school("e/t"), "--skip", "benchmark")
    assert json.loads(notes(school("e/t"), "--json"))


def test_no_equilibrium_is_called_the_separating_one_if_two_pay_alike(notes):
    assert "In the separating" not in notes(school("e^2/2", "t*e", "3 with 1/2, 2 with 1/2"))


def test_a_deviation_without_a_plain_formula_is_found_where_the_low_type_breaks_even(notes):
    text = notes("param p in (0, 1)\n" + school("e^2/t", types="4 with p, 1 with 1 - p"))
    assert "just breaks even, type 4 gains 9(1 − p)/4." in text
    assert "if and only if 0 ≤ e ≤ √(3p)." in text


def test_the_criterion_is_worked_for_an_unsent_label(notes):
    text = notes(school("(e == degree)*2/t", signals="degree, none"))
    assert "A deviation to degree is equilibrium-dominated for type 1" in text


def test_a_dominated_signal_stays_in_the_game_for_the_beliefs(notes):
    text = notes(GIFT, "--pure", "--exercise")
    assert "strictly worse than another" in text and "game that remains" not in text


def test_cheap_talk_with_a_number_for_a_reply_is_worked_for_one_naming(notes):
    talk = school("0", types="0 with 1/2, 1 with 1/2", signals="low, high").replace("w - 0", "-(w - t - b)^2")
    text = notes("param b > 0\n" + talk)
    assert text.count("if and only if b ≤ 1/2") == 1 and "babbling" in text
    assert "the worst" not in text and "criterion" not in text


def test_no_belief_is_the_worst_where_no_one_replies(notes):
    text = notes("""players Seller, Buyer
nature picks q from 1 with 1/2, 2 with 1/2, seen by Seller
Seller picks m from show, hide
if m == show: payoff q - 1/4, 0
else:
    Buyer picks x from [0, inf)
    payoff x, -(x - q)^2
""")
    assert "After show, no one replies, so the belief does not matter." in text


CERTIFICATE = """players Seller, Buyer
param c in (0, 6)
nature picks q from 5, 2, 8, seen by Seller
Seller picks m from certify, silent
if m == certify: show q to Buyer
Buyer picks w from (-inf, inf)
payoff w - c*(m == certify), -(w - q)^2
"""


def test_a_certificate_shows_the_type_only_once_it_is_chosen(notes):
    text = notes(CERTIFICATE)
    assert "Only Seller sees it." in text and "After certify, Buyer also sees the type." in text
    assert "after certify The type is then known, so the best reply is w = q." in text
    assert "After certify, Bayes" not in text and "after certify, the belief" not in text


def test_disclosure_tries_only_the_cut_offs(notes):
    text = notes(CERTIFICATE)
    assert "rises along types 2, 5 and 8" in text and text.count("Suppose that") == 4
    assert all(f"if and only if {when}." in text for when in ("c ≥ 3", "3/2 ≤ c ≤ 9/2", "c ≤ 3"))
    assert "fully revealing" in text and "mimic" not in text and "criterion" not in text


def test_types_that_certify_are_separated(tmp_path, capsys):
    (path := tmp_path / "signal.game").write_text(CERTIFICATE)
    assert main(["solve", str(path), "--concept", "pbe", "--set", "c=1"]) == 0
    assert "Row 1 (separating)" in capsys.readouterr().out


def test_free_disclosure_unravels(notes):
    assert "This is unravelling." in notes(CERTIFICATE, "--set", "c=0.5")
    assert "unravelling" not in notes(CERTIFICATE)


def test_a_square_loss_is_least_at_the_expected_type(notes):
    assert "the expected value of t: w = mu + 3(1 − mu) = 3 − 2mu" in notes(school("e/t"))
    assert "expected value" not in notes(school("e/t").replace("-(w - t)^2", "-t*(w - t)^2"))


def test_a_ban_helps_the_high_type_if_such_types_are_common(notes):
    text = notes("param p in (0, 1)\n" + school("e/t", types="2 with p, 1 with 1 - p"))
    assert "Type 2 gets p + 1 under the ban, and 3/2 with the signal." in text
    assert "The ban helps this type if and only if p > 1/2." in text
    assert "ban" not in notes(school("e^2/t", "t*(1 + e)"))


def test_both_players_gain_from_talk_before_the_type_is_drawn(notes):
    talk = school("0", types="0, 1", signals="low, high").replace("w - 0", "-(w - t - b)^2")
    text = notes("param b > 0\n" + talk)
    assert "pooling −b² − 1/4 −1/4 So both players prefer the separating equilibrium" in text


def test_each_type_of_sender_has_its_own_payoff(notes):
    text = notes("""players Plaintiff, Defendant
nature picks k from strong with 1/3, weak with 2/3, seen by Plaintiff
Plaintiff picks d from 8, 2
Defendant picks a from settle, trial
if a == settle: payoff d, -d
elif k == strong: payoff 9, -11
else: payoff 0, -3
""")
    assert "By type, Plaintiff gets 35/4 if strong and 2 if weak." in text


def test_quantities_chosen_after_a_disclosure_are_one_move(notes):
    text = notes("""players A, B
nature picks c from 0, 3, seen by A
A picks m from reveal, hide
if m == reveal: show c to B
simultaneously:
    A picks x from [0, inf)
    B picks y from [0, inf)
payoff x*(12 - x - y - c), y*(12 - x - y)
""")
    assert "Then A chooses x ∈ [0, ∞) and B chooses y ∈ [0, ∞), at the same time." in text
    assert "mu x y A's payoff" in text


def test_a_signal_between_two_roots_is_one_range(notes):
    text = notes("param k > 0\n" + school("e^2/(k*t)", types="10, 4"))
    assert "e_L = 0 and 2√(6k) ≤ e_H ≤ 2√(15k)." in text


def test_a_subgame_perfect_equilibrium_may_have_no_belief_to_support_it(notes):
    text = notes("""players Ann, Bob
Ann picks x from R, L, M, secretly
if x == R: payoff 1, 3
else:
    Bob picks y from l, r
    payoff 2*(x == L and y == l), (y == l) + (x == M)
""")
    assert "(R, r) 1, 3 yes no (L, l) 2, 1 yes yes" in text
    assert "with l than with r at each node (1 > 0 and 2 > 1)" in text
