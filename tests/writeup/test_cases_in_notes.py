"""The notes keep the cases of a game with intervals apart, and say which one they speak of."""

import symgame
from symgame.cli import main

GUNS = """players North, South
param R > 0
simultaneously:
    North picks x from [0, R]
    South picks y from [0, R]
let share = x/(x + y) if x + y > 0 else 1/2
report butter = 2R - x - y
payoff share*butter, (1 - share)*butter
"""
LINEAR_CONTRACT = """players Firm, Worker
param c > 0
param r > 0
Firm picks w from (-inf, inf)
Firm picks b from [0, 1]
Worker moves:
    reject: 0, 0
    accept:
        Worker picks e from [0, inf)
        payoff (1 - b)*e - w, w + b*e - c*e^2/2 - r*b^2/2
"""
TOURNAMENT = """players Ann, Bob
param W > 0
param m > 0
assume W < m^2
simultaneously:
    Ann picks x from [0, inf)
    Bob picks y from [0, inf)
nature picks u from uniform(-m, m), secretly
if x + u > y: payoff W - x^2/2, -y^2/2
else: payoff -x^2/2, W - y^2/2
"""


def notes(source):
    return " ".join(repr(symgame.parse(source).notes()).split())


def printed(capsys, *arguments):
    main(["notes", *arguments])
    return " ".join(capsys.readouterr().out.split())


def test_the_payoffs_of_one_case_are_not_shown_as_the_terms_of_the_sum():
    assert "The sum is 2R − x − y Only the total" in notes(GUNS)


def test_each_name_is_defined_once():
    assert "else 1/2 butter = 2R − x − y Best replies" in notes(GUNS)


def test_a_binding_constraint_belongs_to_one_case_and_its_tie_is_argued():
    text = notes(LINEAR_CONTRACT)
    assert "If w < b²(cr − 1)/(2c), Worker chooses reject, and Firm gets 0" in text
    assert "by reject, Firm would get 0, and would do better with a slightly higher w" in text


def test_a_sure_payoff_is_not_integrated_and_a_plain_condition_is_not_solved():
    text = notes(TOURNAMENT)
    assert "If y ≥ m + x, the payoffs do not depend on u" in text and "∫" not in text
    assert "(for y) So x = y = 0." in text


def test_a_sheet_asks_for_the_expected_payoffs(tmp_path, capsys):
    (file := tmp_path / "tournament.game").write_text(TOURNAMENT)
    text = printed(capsys, str(file), "--questions")
    assert "(a) Find the expected payoffs" in text and "Probability" not in text


def test_statics_describe_the_main_case_even_if_its_payoffs_are_long(capsys):
    text = printed(capsys, "private_cost")
    assert "x = (a − 2c + ph + (1 − p)l)/3, which rises with a, h, l and p, and falls with c" in text
