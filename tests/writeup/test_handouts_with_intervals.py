"""Sentences and formulas in the notes on games with intervals, groups, types and rounds."""

import re

import pytest

import symgame
from symgame.cli import main

HOLD_UP = """players Supplier, Buyer
param v, s > 0
assume s < v
Supplier picks i from [0, inf)
Buyer picks p from [0, inf)
Supplier moves:
    accept: p - i^2/2, v*i - p
    reject: s*i - i^2/2, 0
"""
INFLATION = """players Public, Bank
param b > 0, d in (0, 1)
repeat forever, discounted by d:
    Public picks e from [0, inf)
    Bank picks x from [0, inf)
    gain -(x - e)^2, b(x - e) - x^2/2
"""
QUALITY = """players Customer, Firm
param d in (0, 1), c in (0, 2)
repeat forever, discounted by d:
    table Customer, Firm:
             | High     | Low
        Buy  | 1, 2 - c | -1, 2
        Stay | 0, 0     | 0, 0
"""
WEAKEST_LINK = """players A, B
param d in (0, 1)
repeat forever, discounted by d:
    simultaneously:
        A picks {0} from [0, 1]
        B picks {1} from [0, 1]
    gain min({0}, {1}) - {0}/2, min({0}, {1}) - {1}/2
"""


@pytest.fixture
def printed(tmp_path, capsys):
    def run(verb, text, *options, status=0):
        (tmp_path / "a.game").write_text(text, encoding="utf-8")
        assert main([verb, str(tmp_path / "a.game"), *options]) == status
        return " ".join(capsys.readouterr().out.split())

    return run


def test_a_tie_is_called_forced_only_if_it_is(printed):
    notes = printed("notes", HOLD_UP)
    assert "accept if p ≥ si and reject if p < si" in notes and "unique subgame-perfect outcome" in notes
    assert "p = s²" in notes


def test_a_pick_that_the_planner_leaves_free_is_no_condition(printed):
    said = printed("notes", HOLD_UP)
    assert "Here p drops out" in said and "v − i = 0 ⇔ i = v" in said and "i = s, which is too low" in said


@pytest.mark.parametrize(
    ("rules", "lacks_a_reply"),
    [
        ("A picks i from [0, 1]\nB picks p from [0, 1 + i]\nA moves:\n    yes: p - i, 2 - p\n    no: -i, 0", False),
        ("A picks x from [0, 2]\nif x > 1: payoff 0, 0\nB picks y from [0, 2]\npayoff x, -(y - x)^2", False),
        ("A picks x from [0, 2]\nB picks y from [0, 1)\npayoff x, -(y - x)^2", True),
    ],
)
def test_a_caption_says_that_no_reply_is_best_only_where_one_is_wanted(printed, rules, lacks_a_reply):
    plots = printed("plot", f"players A, B\n{rules}\n", "--latex")
    assert "Best replies of" in plots and ("no reply is best" in plots.replace("~", " ")) == lacks_a_reply


def test_terms_are_gathered_before_a_division(printed):
    prices = """players A, B
param a > 0, b in (0, 1)
simultaneously:
    A picks p from [0, inf)
    B picks q from [0, inf)
payoff p(a - p + b q), q(a - q + b p)
"""
    assert "(4 − b²)p = a(b + 2) ⇔ p = a/(2 − b)" in printed("notes", prices)


def test_a_repeated_round_is_worked_and_a_loss_keeps_its_minus_in_front(printed):
    notes = printed("notes", INFLATION)
    assert "b − x = 0 ⇔ x = b" in notes and "b²/2 − db²/(2(1 − d))" in notes


@pytest.mark.parametrize(("picks", "threat"), [(("p_1", "p_2"), "p₀"), (("p_0", "p_1"), "z₀")])
def test_a_continuum_of_threats_gets_a_plain_new_letter(printed, picks, threat):
    assert f"the threat is the one given by {threat}." in printed("solve", WEAKEST_LINK.format(*picks))


def test_a_sheet_on_a_repeated_table_marks_best_replies_only_in_its_key(printed):
    questions = printed("notes", QUALITY, "--questions")
    assert "1, 2 − c" in questions and "*" not in questions
    assert "1*, 2 − c" in printed("notes", QUALITY, "--solutions")


def test_the_folk_theorem_is_not_left_out_in_silence(printed):
    assert "feasible payoffs are left out" in printed("notes", QUALITY, "--budget", "1", status=3)
    assert "feasible payoffs are left out" not in printed("notes", QUALITY)


def test_a_sheet_on_a_game_in_stages_asks_for_the_equilibria_that_its_key_lists(printed):
    assert "State the subgame-perfect equilibria in pure strategies" in printed("notes", HOLD_UP, "--questions")


def test_a_discount_that_is_set_keeps_its_letter_until_the_end(printed):
    notes = printed("notes", QUALITY, "--set", "d=2/3,c=1")
    assert "⇔ d ≥ 1/2" in notes and "Here d = 2/3, so the condition holds." in notes


def test_the_planner_of_a_group_counts_every_member():
    game = symgame.parse("players n of A\ninteger param n >= 2\neach A picks x from [0, inf)\npayoff sum(x) - x^2/2\n")
    text = " ".join(repr(game.notes(only="welfare")).split())
    assert "X is the sum of all the" in repr(game.notes(only="game"))
    assert "symmetric outcomes" in text and "x = n" in text and "n³/2 (at the joint optimum)" in text


def test_the_equations_for_cut_offs_are_solved_in_steps():
    game = symgame.parse(
        "players A, B\nnature picks c from uniform(0, 1), seen by A\nnature picks k from uniform(0, 1), seen by B\n"
        "simultaneously:\n    A picks x from enter, out\n    B picks y from enter, out\n"
        "payoff (x == enter)*((y == out)/2 - c), (y == enter)*((x == out)/2 - k)\n"
    )
    working = repr(game.notes()).partition("So we need")[2].partition("The solution is")[0]
    assert "Subtracting" in working and "= 1/3" in working


@pytest.mark.parametrize(("cost", "who"), [("0", {"either player"}), ("y/10", {"A", "B"})])
def test_a_deterrence_is_worked_once_only_for_like_players(cost, who):
    game = symgame.parse(
        "players A, B\nparam d in (0, 1)\nrepeat forever, discounted by d:\n    simultaneously:\n"
        "        A picks x from [0, 2]\n        B picks y from [0, 2]\n"
        f"    gain 2y + x - x^2/2, 2x + y - y^2/2 - {cost}\n"
    )
    text = " ".join(repr(game.notes()).split())
    assert {*re.findall(r"For (A|B|either player), the best deviation", text)} == who


def test_a_zero_is_not_written_as_a_factor():
    game = symgame.parse(
        "players A, B\nA picks w from [0, inf)\nB picks L from [0, inf)\npayoff (w - 1) L, 3L - L^2/2 - w L\n"
    )
    text = " ".join(repr(game.notes()).split())
    assert "If w ≥ 3, B chooses L = 0, and A gets 0, which is worse." in text and "(0)" not in text


def test_the_planner_of_a_group_avoids_ruin():
    game = symgame.parse(
        "players n of A\ninteger param n >= 2\neach A picks x from [0, 1]\npayoff log(x) + log(1 - sum(x))\n"
    )
    assert "1/(2n)" in repr(game.optimum())


def test_a_stage_with_a_move_off_the_path_gets_its_notes():
    game = symgame.parse(
        "players W, F\nparam c > 2\nnature picks t from High with 1/4, Low with 3/4, seen by W\n"
        "W picks e from Degree, No\nF picks w from [0, inf)\nlet y = 10 if t == High else 6\n"
        "payoff w - (1 if t == High else c)*(e == Degree), -(w - y)^2\n"
    )
    assert "27/4" in str(game.notes())
