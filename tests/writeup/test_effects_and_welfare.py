"""The closing sections of the notes: comparative statics, Pareto efficiency and the joint optimum."""

import pytest

import symgame

STAG = "players A, B\nparam s > 2\ntable A, B:\n | Stag | Hare\n Stag | s, s | 0, 2\n Hare | 2, 0 | 2, 2"
TABLE = "players A, B\n{}\ntable A, B:\n | C | D\n C | {}\n D | {}"
PAIR = "players A, B\n{}\nsimultaneously:\n A picks x from {range}\n B picks y from {range}\npayoff {}"
GROUP = "players n of Member\ninteger param n >= 2\neach Member picks x from {}\npayoff {}"


def pair(payoffs, letters="", within="[0, inf)"):
    return PAIR.format(letters, payoffs, range=within)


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
    assert "As n grows without bound, q and each Firm's payoff tend to 0" in notes("many_firms")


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


@pytest.mark.parametrize("name", ["football", "gunfight", "stackelberg", "contest"])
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
    assert (
        "In equilibrium x + y = 2L/(L + 1), which is too low compared with the joint optimum: 4L/(2L + 1) − 2L/(L + 1)"
        in said
    )


@pytest.mark.parametrize(
    ("game", "phrases"),
    [
        (
            pair("(x - 2)*max(0, 24 - x - y), (y - 4)*max(0, 24 - x - y)"),
            [
                "If x + y ≤ 24, the sum is",
                "S = 15",
                "In the equilibrium that pays most, S = 18, which is too high",
                "only if x ≥ 20, but the reply x = 13 − y/2 always has x ≤ 13",
            ],
        ),
        (
            pair("x(21 - x - y), y(18 - x - y)"),
            ["we try the corner y = 0", "x = 21/2", "the derivative for y is −3 < 0", "B would lose"],
        ),
        (
            pair("x^2 + x*y - 21x + y^2/2, x*y + y^2/2 - 12y", "costs"),
            ["we try the corner y = 0", "for y is 9 > 0, so raising it does not help", "this is the minimum"],
        ),
        (pair("x(12 - x - y), y(12 - x - y)"), ["negative externality", "With equal shares, x = 3 and y = 3"]),
        (pair("12x - x^2, 10y - y^2 - x*y"), ["A ignores the harm that a higher x does", "A would lose"]),
        (
            pair("2sqrt(x + y) - x, 2sqrt(x + y) - y"),
            ["S = 4", "In every equilibrium, S = 1, which is too low", "−1/(2(x + y)√(x + y))", "is covered above"],
        ),
        (
            pair("8x/(x + y) - x if x + y > 0 else 4, 8y/(x + y) - y if x + y > 0 else 4"),
            ["as low as possible: S = 0", "In equilibrium S = 4"],
        ),
        (pair("x(12 - x - y), y(12 - x - y)", "param k > 0", "[0, k]"), ["Take the case k > 4"]),
        (pair("a(x + y) - x, a(x + y) - y", "param a in (1/2, 1)", "[0, 1]"), ["the sum is S(2a − 1)"]),
        (GROUP.format("[0, inf)", "2sqrt(sum(x)) - x"), ["⇔ x = n ", "In equilibrium x = 1/n, which is too low"]),
        (
            GROUP.format("[0, 1]", "min(x) - x/3"),
            [
                "min(x_j) is the lowest choice",
                "For x_i < x it is 2/3 > 0",
                "everyone chooses the same x, with 0 ≤ x ≤ 1",
                "Pareto ranked. The best of them has x = 1",
            ],
        ),
    ],
)
def test_efficiency_in_standard_games(game, phrases):
    said = notes(game)
    assert [phrase for phrase in phrases if phrase not in said] == []


def test_a_real_parameter_has_its_limit_where_that_is_finite():
    game = pair("-(x - 2)^2 - a(x - y)^2, -(y - 10)^2 - a(x - y)^2", "param a > 0", "[0, 12]")
    sheet = " ".join(str(symgame.parse(game).notes(exercise=True)).split())
    assert "What happens as a grows without bound?" in sheet
    assert "As a grows without bound, x and y tend to 6, and each player's payoff tends to −16." in sheet


@pytest.mark.parametrize("payoffs", ["x(a - x - y), y(a - x - y)", "x(1 - y - x - a*x), y(1 - x - y - a*y)"])
def test_no_limit_where_the_picks_only_explode_or_vanish(payoffs):
    assert "without bound" not in notes(pair(payoffs, "param a > 0"))


def test_a_mixed_outcome_of_a_tree_is_named_by_what_leads_to_it():
    text = """players A, B
A moves:
    North:
        table A, B:
              | L    | R
            U | 5, 2 | 0, 0
            D | 1, 1 | 2, 4
    South:
        table A, B:
              | l    | r
            u | 6, 0 | 0, 3
            d | 2, 2 | 4, 1
"""
    assert "the mixed equilibrium outcome after South, which pays (3, 3/2), is dominated" in notes(text)


CARE = pair("x + 27s/(x*y), y + 27(1 - s)/(x*y)", "param s in (0, 1)\ncosts", "(0, inf)")


def test_factors_go_under_their_root_and_the_working_ends_in_the_stated_form():
    text = notes(CARE)
    assert "A's best reply is x = √(27s/y)" in text and "1 − 27(1 − s)/(xy²) = 0" in text
    assert "x = 3(s²/(1 − s))^(1/3) and y = 3((1 − s)²/s)^(1/3)" in text
    assert "⇔ y = 3((1 − s)²/s)^(1/3)" in text and "² = 3(s²/(1 − s))^(1/3)" in text


def test_a_choice_that_may_be_too_high_or_too_low_gets_its_threshold():
    text = notes(CARE)
    assert "= x + y + 27/(xy)" in text and "1 − 27/x³ = 0 ⇔ x³ = 27 ⇔ x = 3" in text
    assert "too low if s < (√5 − 1)/2 and too high if s > (√5 − 1)/2" in text
    assert "6/(s(1 − s))^(1/3) (in equilibrium)" in text


@pytest.mark.parametrize(
    "payoffs, has_optimum",
    [
        ("(12 - x - y)x - x^2/2, (x + y)^2/2 + (12 - x - y)x - x^2/2 + (12 - x - y)y - y^2/2", False),
        ("(12 - x - y)x - x^2/2, 12(x + y) - (x + y)^2/2 - x^2/2 - y^2/2", False),
        ("(12 - x - y)x - x^2/2, (12 - x - y)y - y^2/2", True),
        ("(x + y)/2 - x^2, (x + y)/2 - y^2", True),
    ],
)
def test_no_joint_optimum_counts_a_payoff_twice(payoffs, has_optimum):
    assert ("The joint optimum" in notes(pair(payoffs))) == has_optimum


def test_the_figure_of_a_subgame_keeps_the_letter_of_the_earlier_pick():
    text = notes(
        "players L, A, B\nparam c in [0, 6)\nL picks q from [0, inf)\nsimultaneously:\n A picks x from [0, inf)\n"
        " B picks y from [0, inf)\nlet p = 20 - q - x - y\npayoff (p - c) q, (p - 4) x, (p - 4) y"
    )
    assert "(16 − q)/3 │" in text and "Best replies of A and B, drawn for q = 6." in text


def test_three_equilibria_of_which_each_dominates_the_next_are_ranked():
    picks = "simultaneously:\n    A picks x from 1..3\n    B picks y from 1..3\n"
    game = symgame.parse(f"players A, B\nparam c in (0, 9)\n{picks}payoff 6*min(x, y) - c*x, 6*min(x, y) - c*y\n")
    text = " ".join(str(game.notes(pure=True)).split())
    assert "For c < 6, the pure equilibria are Pareto ranked" in text and "(3, 3), then (2, 2), then (1, 1)." in text
