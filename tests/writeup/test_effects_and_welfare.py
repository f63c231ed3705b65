"""The closing sections of the notes: comparative statics, Pareto efficiency and the joint optimum."""

import pytest

import symgame

STAG = "players A, B\nparam s > 2\ntable A, B:\n | Stag | Hare\n Stag | s, s | 0, 2\n Hare | 2, 0 | 2, 2"
TABLE = "players A, B\n{}\ntable A, B:\n | C | D\n C | {}\n D | {}"


def notes(game):
    return " ".join(str((symgame.parse if "\n" in game else symgame.load)(game).notes()).split())


def test_one_parameter_gets_its_derivative():
    assert "each player plays Stag is 2/s, which falls with s (its derivative is −2/s² < 0)" in notes(STAG)


def test_an_effect_that_turns_says_where():
    assert "rises with w if v > w but falls if v < w" in notes("contest")


def test_a_mix_that_does_not_move_is_named():
    text = TABLE.format("param c in (0, 4)", "-6, 6 - c | 0, 0", "-4, 4 - c | -4, 4")
    assert "the probability that B plays C is 2/3, which does not depend on c" in notes(text)


def test_a_growing_group_has_its_limits():
    assert "As n grows without bound, q tends to 0" in notes("many_firms")


def test_dominated_equilibria_share_a_sentence():
    assert "and the mixed equilibrium, which pays 2 each, are dominated by (Stag, Stag)" in notes(STAG)


def test_an_equilibrium_that_is_dominated_for_some_values_only():
    text = TABLE.format("param r in (0, 3)", "r, r | -1, 4", "4, -1 | 1, 1")
    assert "For r > 1, the equilibrium outcome (D, D), which pays 1 each, is dominated by (C, C)" in notes(text)


def test_lower_costs_dominate():
    said = notes(TABLE.format("costs", "1, 1 | 9, 0", "0, 9 | 6, 6"))
    assert "(D, D), which costs 6 each, is dominated by (C, C), which costs 1 each" in said


def test_the_joint_optimum_is_set_beside_the_equilibrium():
    said = notes("commons")
    assert "x = K/4 Each term of the sum is concave" in said
    assert "x = y = K/3, which is too high" in said


@pytest.mark.parametrize("name", ["football", "gunfight", "cournot", "contest"])
def test_no_sum_of_payoffs_where_not_everyone_could_gain(name):
    said = notes(name)
    assert "joint optimum" not in said and "Pareto" not in said


def test_the_total_is_compared_where_one_pick_may_be_too_high_or_too_low():
    said = notes(
        "players A, B\nparam L > 0\nparam s in [0, 1]\n"
        "simultaneously:\n A picks x from [0, 1]\n B picks y from [0, 1]\n"
        "payoff -x^2 - s*L*(2 - x - y)^2, -y^2 - (1 - s)*L*(2 - x - y)^2"
    )
    assert "Take the case (L − 1)/(2L) < s < (L + 1)/(2L)" in said
    assert "In equilibrium x + y = 2L/(L + 1), which is too low: 4L/(2L + 1) − 2L/(L + 1)" in said
