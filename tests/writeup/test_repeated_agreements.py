"""Which agreements and punishments the notes on a repeated game work out, and how they name them."""

import symgame

FOREVER = "players A, B\nparam d in (0, 1)\nrepeat forever, discounted by d:\n"
ROUTES = (
    "let one(s, t) = (4 if t == C else 0) if s == C else (5 if t == C else 1)\n"
    "let two(s, t) = (3 if t == C else 0) if s == C else (8 if t == C else 1)\n"
)
PICKS = (
    "    simultaneously:\n"
    + "".join(f"        {each} from C, U\n" for each in ("A picks x1", "A picks x2", "B picks y1", "B picks y2"))
    + "    gain one(x1, y1) + two(x2, y2), one(y1, x1) + two(y2, x2)\n"
)
TWO_MARKETS = FOREVER.replace("repeat", f"{ROUTES}repeat") + PICKS


def table(*rows):
    return FOREVER + "    table A, B:\n" + "".join(f"        {row}\n" for row in rows)


def trigger(name, action, test=""):
    test = test or f"own != {action} or other != {action}"
    return (
        f"strategy {name}:\n    peace:\n        play {action}\n        if {test}: next war\n    war:\n        play L\n"
    )


PRICES = table("| H | M | L", "H | 6, 6 | 1, 9 | 0, 7", "M | 9, 1 | 5, 5 | 1, 6", "L | 7, 0 | 6, 1 | 2, 2")


def notes(text, **options):
    return " ".join(str(symgame.parse(text).notes(**options)).split())


def assert_says(said, *parts):
    assert [part for part in parts if part not in said] == []


def test_two_markets_are_one_table_and_the_agreement_treats_both_alike():
    said = notes(TWO_MARKETS)
    assert_says(said, "an action of A lists x1 and x2", "for (CC, CC) d ≥ 6/11 7 7", "for (CU, CU) d ≥ 1/4 5 5")
    assert "(CC, CU)" not in said


def test_several_picks_are_one_table_in_a_fixed_number_of_rounds():
    assert "must play (UU, UU)" in notes(TWO_MARKETS.replace("forever", "2 times"))


def test_an_even_outcome_gives_way_to_one_that_is_better_for_both():
    said = notes(table("| H | M | L", "H | 7, 6 | 0, 0 | 0, 8", "M | 0, 0 | 3, 3 | 0, 4", "L | 9, 0 | 4, 0 | 1, 1"))
    assert "grim trigger for (H, H) d ≥ 2/7" in said


def test_named_strategies_are_ranked_and_no_trigger_is_added():
    said = notes(PRICES + trigger("high", "H") + trigger("middle", "M"))
    assert_says(said, "middle is easier to sustain than high", "a deviation pays at best 1 instead of 2")
    assert "rim trigger" not in said


def test_the_conditions_of_a_strategy_are_words():
    said = notes(PRICES + trigger("high", "H", "own in {M, L} or (own == H and other == L)"))
    assert "if the player plays M or L, or if the player plays H and the other plays L" in said


def test_a_player_who_moves_twice_is_named_once():
    rules = (
        "    A picks h from hire, pass\n    if h == pass: gain 0, 0\n    else:\n"
        "        B picks e from work, shirk\n        A picks b from bonus, none\n"
        "        gain 8(e == work) - 1 - 4(b == bonus), 1 + 4(b == bonus) - 3(e == work)\n"
    )
    assert_says(notes(FOREVER + rules), "A plays hire and later plays bonus;", "(hire, work, bonus) d ≥ 4/7")


def test_the_same_comparison_is_made_once():
    said = notes(table("| L | R", "T | 4, 4 | 0, 6", "U | 6, 0 | 1, 1"))
    assert "The amounts are the same for B, whose best deviation is R. So we need d ≥ 2/5." in said


def test_a_small_chance_to_go_on_leaves_no_discount_high_enough():
    text = table("| C | D", "C | 4, 3 | 0, 6", "D | 5, 0 | 1, 1").replace("by d", "by d*p")
    assert "Some d meets this if and only if p > 3/5." in notes(text.replace("repeat", "param p in (0, 1)\nrepeat"))


def test_minmax_values_are_derived():
    said = notes(table("| L | R", "U | -2, 2 | 1, -2", "M | 1, -2 | -2, 2", "D | 0, 1 | 0, 1"))
    assert_says(said, "the best replies of B pay 2, 2 and 1", "L: 4q − 2 R: 2 − 4q", "at q = 1/2, where it is 0")


def test_each_equilibrium_of_the_stage_game_is_tried_as_the_threat():
    said = notes(table("| H | M | L", "H | 5, 5 | 0, 7 | 0, 0", "M | 7, 0 | 3, 3 | 0, 0", "L | 0, 0 | 0, 0 | 1, 1"))
    assert_says(said, "punished by (L, L) d ≥ 1/3", "A milder punishment", "punished by (M, M) d ≥ 1/2")


def test_less_patient_firms_lower_the_price_in_a_boom():
    rules = (
        "    nature picks s from boom with 1/2, slump with 1/2, publicly\n    let size = 6 if s == boom else 2\n"
        "    simultaneously:\n        A picks p1 from [0, 1]\n        B picks p2 from [0, 1]\n"
        "    gain size * p1 * ((p1 < p2) + (p1 == p2)/2), size * p2 * ((p2 < p1) + (p1 == p2)/2)\n"
    )
    said = notes(FOREVER + rules)
    assert_says(said, "(1/2)·3 + (1/2)·1 = 2", "d ≥ 3/5", "p_boom ≤ d/(3(2 − 3d))", "conditions if and only if d ≥ 1/2")
