"""What `solve`, `table` and `check` print."""

import re

import pytest

import symgame


def rows(result):
    return [re.split(r"\s{2,}", line.strip()) for line in str(result).splitlines()]


def words(result):
    return " ".join(str(result).split())


def table_game(declarations, cells):
    (a, b), (c, d) = cells
    return symgame.parse(f"players A, B\n{declarations}\ntable A, B:\n  | L | R\n  U | {a} | {b}\n  D | {c} | {d}\n")


def test_the_gunfight_reads_as_a_lecturer_would_write_it():
    answer = symgame.load("gunfight").solve()
    assert str(answer).startswith("Wyatt Earp and the stranger, for 0 < p < 1\nEarp sees nothing.\n")
    assert ["Bayes-Nash equilibria"] in rows(answer)
    assert ["1/2 ≤ p ≤ 4/5", "Draw with 1/2", "Draw with (4 − 5p)/(3 − 3p)", "(16 − 11p)/3", "p + 5/2"] in rows(answer)
    assert ["p = 1/2", "Draw with x ∈ [1/2, 1]", "Draw", "7/2", "7/2 − x"] in rows(answer)
    assert "In every row Stranger plays Draw at “gunslinger”." in str(answer)


@pytest.mark.parametrize(
    ("name", "options", "heading"),
    [
        ("chicken", {}, "Nash equilibria"),
        ("three_players", {"pure": True}, "Pure Nash equilibria"),
        ("tree_to_table", {}, "Subgame-perfect equilibria"),
        ("tree_to_table", {"concept": "nash"}, "Nash equilibria"),
        ("loves_me", {"one": True}, "One Bayes-Nash equilibrium for each value of the parameters"),
        ("beer_quiche", {"concept": "pbe"}, "Perfect Bayesian equilibria"),
    ],
)
def test_the_heading_is_the_textbooks(name, options, heading):
    assert [heading] in rows(symgame.load(name).solve(**options))


def test_a_signalling_game_names_pbe():
    assert "--concept pbe" in words(symgame.load("beer_quiche").solve())
    assert "pbe" not in str(symgame.load("gunfight").solve())


def test_play_that_nothing_constrains_is_any():
    assert ["any", "any", "0", "0"] in rows(table_game("", [["0, 0"] * 2] * 2).solve())
    paid = table_game("", [["0, 1", "0, 0"], ["0, 2", "0, 0"]]).solve()
    assert ["U with x ∈ [0, 1]", "L", "0", "2 − x"] in rows(paid)


def test_letters_that_share_a_set_get_no_range_that_they_could_not_all_reach():
    answer = symgame.from_arrays([[0], [0], [0]], [[1], [2], [4]]).solve()
    assert "R1 with x, R2 with y, R3 with 1 − x − y" in str(answer)


def test_when_shows_where_a_continuum_has_members():
    text = (
        "players A, B\nparam c\nA moves:\n  out: c, 2\n  enter:\n    B moves:\n      fight: 0, 0\n      share: 1, 1\n"
    )
    answer = symgame.parse(text).solve(concept="nash")
    assert ["c ≥ 0", "out", "fight with x", "x ≥ 1 − c", "c", "2"] in rows(answer)


def test_pure_equilibria_that_differ_off_the_path_share_a_row():
    answer = symgame.load("centipede").solve(concept="nash", pure=True)
    assert ["g ≤ 3", "take", "any", "take", "any", "3/4", "1/4"] in rows(answer)


def test_pure_says_where_there_is_none():
    assert "There is none for p < 1/4." in str(symgame.load("loves_me").solve(pure=True))
    assert "There is none." in str(symgame.load("scorned").solve(pure=True))


def test_outcomes_join_equilibria_with_one_course_of_play():
    answer = symgame.load("centipede").set(g=2).solve(concept="nash", outcomes=True)
    assert ["take", "–", "–", "–", "3/4", "1/4"] in rows(answer)
    assert {"Ann": [{"take": "1", "pass": "0"}, None], "Beth": [None, None]} in [
        outcome["play"] for outcome in answer.json()["outcomes"]
    ]


def test_a_common_factor_comes_out_of_a_table():
    table = symgame.load("mini_le_her_2").table(truncated=True)
    assert "Payoffs to Ann, in units of qk/(N(N − 1)):" in str(table)
    assert "Here N = q + k." in str(table)
    assert ["ED", "│ 1*", "(q − 1)/(N − 2)*°", "(q + 2k − 3)/(N − 2)*", "1*"] in rows(table)
    assert "−(3q + 2k − 5)/(N − 2)" in str(table)


def test_tables_for_different_equilibria_of_the_subgames_are_numbered():
    text = str(symgame.load("indifferent_mover").table(truncated=True))
    assert re.findall(r"(?m)^Case (\d), for .* ≤ x ≤ 1:$", text) == ["1", "2"]


def test_long_polynomials_get_letters_that_name_nothing_else():
    text = str(symgame.load("mini_le_her_3").solve(one=True))
    defined = re.findall(r"(?m)^  (\w) = ", text)
    assert defined[:2] == ["N", "F"]
    assert len(defined) == len(set(defined) - set("EDJQK"))
    assert "F = 2j² + 2jq − 2jk − 3qk − k² − 4j + 4k" in text


def test_best_replies_are_marked_and_costs_reverse_them():
    cells = [["1, 1", "2, 2"], ["3, 4", "4, 3"]]
    assert ["D │ 3*, 4*", "4*, 3"] in rows(table_game("", cells).table())
    assert ["U │ 1*, 1*", "2*, 2"] in rows(table_game("costs", cells).table())


def test_a_reply_that_is_only_sometimes_best_has_its_condition():
    table = symgame.load("hawk_dove").table()
    assert ["Dove │ 0(*), V*", "V/2, V/2"] in rows(table)
    assert ["Row", "Dove", "Hawk", "V ≤ C"] in rows(table)


def test_check_gives_the_verdict_and_the_deviation():
    text = str(symgame.load("loves_me").check(Bob="B", Alice="B/A"))
    assert "It is a Bayes-Nash equilibrium for p ≥ 1/4, and a strict one for p > 1/4." in text
    assert "For p < 1/4, Bob gains 1 − 4p by changing to A." in text
    assert "It is not a Nash equilibrium." in str(symgame.load("scorned").check(Bob="A", Alice="A"))


def test_the_title_states_the_narrowed_domain_once():
    assert str(symgame.load("gunfight").assume("p < 1/2").table()).startswith(
        "Wyatt Earp and the stranger, for 0 < p < 1/2\n"
    )
