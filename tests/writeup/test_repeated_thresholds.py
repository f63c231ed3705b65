"""The last step of an exercise on a repeated game: the notes answer it, and the sheet asks it."""

from fractions import Fraction
from itertools import product

import pytest

import symgame

PATIENCE = "param d in (0, 1)\n"
FORGIVING = (
    "strategy forgiving:\n    peace:\n        play C\n        if own == D or other == D: next war\n"
    "    war for T rounds, then peace:\n        play D\n"
)
WAGE = (
    f"players Firm, Worker\n{PATIENCE}param w >= 0\nrepeat forever, discounted by d:\n"
    "    Firm picks offer from employ, dismiss\n    if offer == employ:\n        Worker picks effort from work, shirk\n"
    "        if effort == work: gain 8 - w, w - 2\n        else: gain -w, w\n    else: gain 0, 1\n"
)


def dilemma(letters, discount, both="6, 6"):
    rows = f"        | C | D\n        C | {both} | 0, 9\n        D | 9, 0 | 2, 2\n"
    return f"players A, B\n{letters}repeat forever, discounted by {discount}:\n    table A, B:\n{rows}"


def bertrand(letters, discount):
    return (
        f"integer param n >= 2\n{letters}players n of Firm\nrepeat forever, discounted by {discount}:\n"
        "    each Firm picks p from [0, 10]\n    gain p*(10 - p)/count(p == min(p)) if p == min(p) else 0\n"
    )


def assert_sheet(text, *parts, **options):
    said = " ".join(str(symgame.parse(text).notes(exercise=True, **options)).split())
    assert [part for part in parts if part not in said] == []


@pytest.mark.parametrize(("discount", "least"), [("0.6", 2), ("0.5", 2), ("0.45", 4)])
def test_the_shortest_punishment(discount, least):
    text = dilemma("integer param T >= 1\n", discount) + FORGIVING
    assert_sheet(text, "Find the smallest such T.", f"the smallest such T is {least}.", f"forgiving T ≥ {least} 6 6")


def test_a_long_punishment_needs_more_patience_than_grim_trigger():
    assert_sheet(dilemma(f"{PATIENCE}integer param T >= 1\n", "d") + FORGIVING, "T works if and only if d > 3/7")


def test_the_most_firms():
    assert_sheet(bertrand("", "0.78"), "Find the largest such n.", "The largest such n is 4.")


def test_more_firms_need_more_patience():
    assert_sheet(bertrand(PATIENCE, "d"), "change with n?", "increasing in n, and tends to 1")


def test_the_lowest_wage_and_when_it_is_paid():
    assert_sheet(WAGE, "The smallest such w is then (2 + d)/d", "Some w meets this if and only if d ≥ 2/7", for_="w")


def test_an_interest_rate_stays_out_of_the_sums():
    assert_sheet(dilemma("param r > 0\n", "1/(1 + r)"), "values of r", "δ ≥ 3/7", "The largest such r is 4/3.")


def test_the_share_that_needs_least_patience():
    text = dilemma(f"{PATIENCE}param s in (1/4, 3/4)\n", "d", "12 s, 12 - 12 s")
    assert_sheet(text, "least patience is needed at s = 1/2", "There d ≥ 3/7 is enough")


def test_the_best_quota_for_impatient_firms():
    text = (
        "players A, B\nrepeat forever, discounted by 1/3:\n    simultaneously:\n        A picks x from [0, inf)\n"
        "        B picks y from [0, inf)\n    gain x*(12 - x - y), y*(12 - x - y)\n"
    )
    assert_sheet(text, "Which other values of x can be sustained", "the smallest x, namely 44/13")


def test_a_punishment_that_is_its_own_best_reply_is_no_separate_case():
    text = (
        "players A, B\nparam x in [3, 12]\nrepeat forever, discounted by 1/2:\n    simultaneously:\n"
        "        A picks a from [0, inf)\n        B picks b from [0, inf)\n    gain a*(12 - a - b), b*(12 - a - b)\n"
        "strategy stick:\n    peace:\n        play 3\n        if own != 3 or other != 3: next war\n"
        "    war:\n        play x\n        if own == x and other == x: next peace\n"
    )
    assert_sheet(text, "In the phase war. For A or B", "The smallest such x is 9/2, and the largest is 6.")


def test_the_first_of_two_rounds_is_asked_for_by_name():
    rows = "| A | B | C", "A | 5, 5 | 0, 7 | 0, 0", "B | 7, 0 | 1, 1 | 0, 0", "C | 0, 0 | 0, 0 | x, x"
    text = "players P, Q\nparam x > 1\nrepeat 2 times:\n    table P, Q:\n" + "".join(f"        {x}\n" for x in rows)
    assert_sheet(text, "Which action pairs", "Can (A, A) be played in round 1", "such x is 3.", pure=True)


def farms(head="d"):
    rows = "        | R | P\n        R | 4, 3 | 0, 5\n        P | t, 0 | 1, 1\n"
    return f"players A, B\nparam t > 4\n{PATIENCE}repeat forever, discounted by {head}:\n    table A, B:\n{rows}"


def test_whose_condition_binds_and_no_best_value_where_a_range_does_as_well():
    assert_sheet(farms(), "Whose condition binds, and when?", "for A if t > 7, and that for B if t < 7. For t = 7")
    assert "least patience" not in str(symgame.parse(farms()).notes(exercise=True))


def test_a_deviation_that_is_seen_late_gains_twice():
    assert_sheet(bertrand(PATIENCE, "d, seen after 2 rounds"), "start of round t + 2", "25(1 + d)", "d² ≥ (n − 1)/n")


@pytest.mark.parametrize("lag", [1, 2, 3])
@pytest.mark.parametrize("d", [Fraction(tenths, 10) for tenths in (4, 6, 7, 8)])
def test_a_lag_against_every_plan_of_deviation(lag, d):
    def worth(plan):  # of defecting in just these of the first rounds, and from the punishment on
        seen = plan.index(True) + lag
        return sum(d**t * (9 if plan[t] else 6) for t in range(seen)) + 2 * d**seen / (1 - d)

    plans = (plan for plan in product((False, True), repeat=lag + 2) if any(plan[:3]))
    triggers = symgame.parse(dilemma("", f"{d}, seen after {lag} rounds")).solve().triggers
    is_sustained = any({*map(str, each.actions.values())} == {"C"} for each in triggers)
    assert is_sustained == (max(map(worth, plans)) <= 6 / (1 - d))


@pytest.mark.parametrize(
    "text",
    [
        dilemma(PATIENCE, "d, seen after 0 rounds"),
        dilemma(f"{PATIENCE}integer param T >= 1\n", "d, seen after 2 rounds") + FORGIVING,
        dilemma(PATIENCE, "d, seen after 2 rounds").replace("forever", "3 times"),
        WAGE.replace("by d", "by d, seen after 2 rounds"),
    ],
)
def test_a_lag_is_refused_where_it_is_not_modelled(text):
    with pytest.raises(symgame.GameError, match=r"the lag is 0|`seen after` needs"):
        symgame.parse(text).solve()


def test_three_price_setters_threaten_with_one_common_price():
    text = bertrand(PATIENCE, "d").replace("integer param n >= 2\n", "").replace("n of", "3 of")
    assert_sheet(text, "the players choose p₁ = p₂ = p₃ = 0", "if and only if d ≥ 2/3.")


def test_a_short_lived_player_looks_at_one_round():
    text = farms("d, 0").replace("0, 5", "0, 2")
    assert_sheet(text, "For B, only the current round counts.", "B cares only about the current round.")
