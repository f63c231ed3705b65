"""The notes on repeated games and bargaining make a course's arguments, and reach its results."""

import pytest

import symgame

FOREVER = "param d in (0, 1)\nrepeat forever, discounted by d:\n"
DILEMMA = "    table A, B:\n          | C    | D\n        C | 4, 4 | 0, 6\n        D | 6, 0 | 1, 1\n"
CHICKEN = DILEMMA.replace("4, 4", "3, 3").replace("0, 6", "1, 4").replace("6, 0 | 1, 1", "4, 1 | 0, 0")
TURN = "{} picks x from [0, 1]\n        {} picks reply from accept, reject\n"
OFFER = f"    if turn == 1:\n        {TURN.format(*'AB')}    else:\n        {TURN.format(*'BA')}"
AGREE = "    if reply == accept: payoff x, 1 - x\n"
TURNS = "players A, B\nparam d in (0, 1)\nlet turn = 1\nrepeat {}, discounted by d:\n"
TURNS += f"{OFFER}{AGREE}    let turn = 3 - turn\n"


def notes(text, **options):
    game = symgame.parse(text) if "\n" in text else symgame.load(text)
    return " ".join(str(game.notes(**options)).split())


def assert_says(said, *parts):
    assert [part for part in parts if part not in said] == []


def test_n_firms_collude_on_the_monopoly_output():
    rules = "    each Firm picks q from [0, inf)\n    gain (1 - sum(q)) q\n"
    said = notes(f"players n of Firm\ninteger param n >= 2\n{FOREVER}{rules}")
    assert_says(said, "q = 1/(2n)", "(n + 1)/(4n)", "d ≥ (n + 1)²/(n² + 6n + 1)")


def test_a_price_is_undercut():
    rules = "    each Firm picks p from [0, 1]\n    gain p(1 - p) * (p == min(p))/count(p == min(p))\n"
    said = notes(f"players n of Firm\ninteger param n >= 2\n{FOREVER}{rules}")
    assert_says(
        said,
        "If all the others choose p, the payoff of Firm i is",
        "just below 1/2, which pays almost 1/4",
        "d ≥ (n − 1)/n",
        "with 0 < p < 1, anyone gains by going just below",
        "every common choice except p = 0",
    )


def test_expectations_must_be_right_before_inflation_is_chosen():
    rules = "    Public picks e from [0, inf)\n    Bank picks x from [0, inf)\n    gain -(x - e)^2, x - e - x^2/2\n"
    said = notes(f"players Public, Bank\n{FOREVER}{rules}")
    assert_says(said, "Unless e = x, Public gains", "choose e = x = 0", "if and only if d ≥ 1/2")
    assert "sees nothing" not in said


def test_a_mixed_threat_is_tried_if_the_pure_ones_sustain_nothing():
    (trigger,) = symgame.parse(f"players A, B\n{FOREVER}{CHICKEN}").solve().triggers
    assert (str(trigger.actions), str(trigger.when)) == ("{'A': C, 'B': C}", "d >= 1/2")


@pytest.mark.parametrize(("discount", "verdict"), [("1/3", "fails"), ("2/5", "holds")])
def test_a_number_is_held_against_the_threshold(discount, verdict):
    said = notes(f"players A, B\nrepeat forever, discounted by {discount}:\n{DILEMMA}")
    assert_says(said, "δ ≥ 2/5", f"Here δ = {discount}, so the condition {verdict}.")


@pytest.mark.parametrize(
    ("length", "parts"),
    [
        ("2", ["1 + d + d²·V_peace", "V_peace − V_war = 3 + 3d", "d ≥ (√33 − 3)/6"]),
        ("k", ["d^k·V_peace", "d^k ≤ (5d − 2)/(3d)"]),
    ],
)
def test_a_short_punishment_is_summed_to_its_end(length, parts):
    war = f"    war for {length} rounds, then peace:\n        play D\n"
    strategy = f"strategy mild:\n    peace:\n        play C\n        if own == D or other == D: next war\n{war}"
    assert_says(notes(f"players A, B\ninteger param k >= 1\n{FOREVER}{DILEMMA}{strategy}"), *parts)


def test_a_files_own_grim_trigger_is_not_worked_twice():
    said = notes("trust")
    assert "Grim trigger" not in said
    assert_says(said, "if Investor plays out or Trustee plays steal", "form a Nash equilibrium if and only if d ≥ 1/2")


def test_the_folk_theorem_is_not_claimed_for_secret_moves():
    said = notes("noisy_signal")
    assert "folk theorem" not in said and "all that is public is the value of news" in said


def test_offers_are_worked_back():
    assert_says(notes(TURNS.format("3 times")), "In rounds 1 and 3, A", "x ≥ d", "A proposes x = 1 − d + d² in round 1")


def test_only_a_pie_that_can_be_split_at_will_is_proved_to_have_one_split():
    assert_says(notes(TURNS.format("forever")), "In even rounds, B", "1/(1 + d) in round 1", "the two bounds meet")
    said = notes(TURNS.format("forever").replace("payoff x, 1 - x", "payoff 2x, 1 - x"))
    assert "The agreement" in said and "bounds" not in said


def test_a_random_proposer_keeps_what_delay_would_cost():
    draw = "    nature picks turn from 1 with p, 2 with 1 - p, publicly\n"
    said = notes(f"players A, B\nparam p in (0, 1)\n{FOREVER}{draw}{OFFER}{AGREE}")
    assert_says(said, "V_A = p(1 − d·V_B) + (1 − p)d·V_A", "A expects p and B expects 1 − p", "less by 1 − d")


def test_an_outside_option_matters_only_where_it_beats_waiting():
    text = TURNS.format("forever").replace("accept, reject\n    else", "accept, reject, quit\n    else")
    text = text.replace(AGREE, f"{AGREE}    if reply == quit: payoff 0, b\n")
    said = notes(text.replace("let turn = 1", "param b in (0, 1)\nlet turn = 1"))
    assert_says(said, "If B would opt out", "A gets 1 − b and B gets b", "If B would wait", "b ≤ d/(1 + d)")


def test_equations_for_different_values_are_not_called_equivalent():
    end = "    nature picks z from on with p, off with 1 - p, publicly\n    if z == off: payoff 0, 0\n"
    said = notes(f"players A, B\nparam p in (0, 1)\nrepeat forever:\n{DILEMMA.replace('1, 1', '1, 2')}{end}")
    assert "V_A = 1/(1 − p) V_B = 2 + p·V_B ⇔" in said


def test_a_risk_of_breakdown_takes_the_place_of_a_discount():
    risk = "    nature picks talks from off with q, on with 1 - q, publicly\n    if talks == off: payoff 0, w\n"
    start = "players A, B\nparam q in (0, 1), w in (0, 1)\nlet turn = 1\nrepeat forever:\n"
    said = notes(f"{start}{OFFER}{AGREE}{risk}    let turn = 3 - turn\n")
    assert_says(said, "w if the talks break down", "A gets (1 − w)/(2 − q)", "less by q(1 − w)")


def test_a_deviation_that_is_seen_is_answered_in_its_own_round():
    moves = "    F picks pay from high, low\n    W picks effort from work, shirk\n"
    gains = "    gain 4*(effort == work) - 2*(pay == high), 2*(pay == high) - (effort == work)\n"
    said = notes(f"players F, W\n{FOREVER}{moves}{gains}")
    assert_says(said, "F plays low and W always plays shirk", "in that very round W plays shirk", "(low, shirk) in")
    assert "seen at once" not in notes("cartel")


def test_a_round_that_nature_opens_has_its_expected_payoff_written_out():
    fed = "        {0} is fed with 1/2:\n            {0} moves:\n"
    fed += "                Share: gain {1}\n                Keep: gain 0, 0\n"
    draw = f"    nature moves, publicly:\n{fed.format('A', '-1, 3')}{fed.format('B', '3, -1')}"
    said = notes(f"players A, B\n{FOREVER}{draw}")
    assert_says(said, "−(1/2)·1 + (1/2)·3 = 1", "nature draws A is fed", "for B if nature draws B is fed", "d ≥ 1/2")


def test_a_mixed_threat_is_derived():
    assert_says(notes(f"players A, B\n{FOREVER}{CHICKEN}"), "2y + 1 = 4y", "punished by the mixed equilibrium")


def test_the_plan_that_beats_tit_for_tat_is_summed():
    nice = "    nice:\n        play C\n        if other == D: next cross\n"
    cross = "    cross:\n        play D\n        if other == C: next nice\n"
    said = notes(f"players A, B\n{FOREVER}{DILEMMA}strategy copy:\n{nice}{cross}")
    assert_says(said, "6 + 0 + 6d² + 0 + … = 6/(1 − d²) if d ≥ 1/2", "= (6 − 5d)/(1 − d) if d ≥ 2/5")
    assert_says(said, "These conditions cannot all hold at once", "Nash equilibrium if and only if d ≥ 1/2")


def test_a_game_played_twice_keeps_to_pure_strategies():
    assert_says(notes("played_twice"), "Pure subgame-perfect equilibria", "5 + 1 instead of 4 + 3", "(M, M) (1, 1) yes")


def test_a_stationary_mix_comes_from_indifference():
    assert "(d·V_A − c)q + v(1 − q) = 0" in notes("war_of_attrition")


def test_an_outcome_that_sometimes_needs_no_threat_is_not_said_to_fail_there():
    said = notes(f"players A, B\nparam g\n{FOREVER}{DILEMMA.replace('6', 'g')}")
    assert "where the agreement is not an equilibrium of the stage game, these strategies form" in said


def test_a_public_draw_is_solved_table_by_table_and_the_binding_condition_is_named():
    demand = "    nature picks demand from boom with 1/2, slump with 1/2, publicly\n"
    demand += "    let M = 4 if demand == boom else 2\n"
    prices = DILEMMA.replace("4, 4", "M/2, M/2").replace("6", "M").replace("1, 1", "0, 0")
    said = notes(f"players A, B\n{FOREVER}{demand}{prices}", symmetric=True, solutions=True)
    assert_says(
        said, "after each draw of nature", "(C, D), (D, C) and (D, D)", "after the draw boom is the one that binds"
    )
    assert "Some equilibria, checked" not in said


ENDLESS = f"players A, B\n{FOREVER}"
SWITCHING = ENDLESS.replace("repeat", "let k = 0\nrepeat") + DILEMMA.replace("4", "4 + k") + "    let k = 1 - k\n"
TWICE = f"players A, B\nparam d in (0, 1)\nrepeat 2 times, discounted by d:\n{DILEMMA}"


@pytest.mark.parametrize(
    ("text", "option", "parts"),
    [
        (ENDLESS + CHICKEN, "pure", ["Pure equilibria of the stage game"]),
        (ENDLESS + CHICKEN, "one", ["the same equilibrium of the stage game", "Only one stationary equilibrium"]),
        (ENDLESS + CHICKEN, "generic", ["need an equation among the parameters are left out"]),
        (SWITCHING, "pure", ["No other pure stationary play"]),
        (SWITCHING, "one", ["Give one stationary equilibrium"]),
        (SWITCHING, "generic", ["List the stationary equilibria for generic values"]),
        (TWICE, "pure", ["Only pure strategies are considered"]),
        (TWICE, "generic", ["taken to be generic", "equilibria for generic values"]),
    ],
)
def test_an_option_that_narrows_the_answer_is_stated(text, option, parts):
    assert_says(notes(text, solutions=True, **{option: True}), *parts)


VILLAGE = "players n of Farmer\ninteger param n >= 2\nparam b in (0, 1)\nassume n*b > 1\n"
VILLAGE += f"{FOREVER}    each Farmer picks a from work, shirk\n    gain b*count(a == work) - (a == work)\n"


def test_a_group_of_any_size_may_pick_among_labels():
    assert_says(notes(VILLAGE), "each player plays work", "d ≥ (1 − b)/(b(n − 1))")
    assert "d ≥ (1 − b)/(3b)" in notes(
        VILLAGE.replace("integer param n >= 2\n", "").replace("n of", "4 of").replace("n*b", "4b")
    )


def test_a_responder_who_would_take_anything_is_offered_nothing():
    said = notes(
        TURNS.format("3 times")
        .replace(", discounted by d", "")
        .replace("    let turn = 3", "    gain -1/8, -1/8\n    let turn = 3")
        .replace("param d in (0, 1)\n", "")
    )
    assert_says(said, "Every feasible offer meets this, and the best for A is x = 1", "x = 7/8")


def test_an_outside_option_counts_only_if_it_beats_waiting():
    rules = TURNS.format("2 times").replace("reject", "reject, quit", 1).replace("param d", "param w, d")
    said = notes(rules.replace(AGREE, f"{AGREE}    if reply == quit: payoff 0, w\n"))
    assert_says(said, "no more than the d that waiting is worth", "proposes x = 1 − d in", "proposes x = 1 − w in")


def test_a_drawn_proposer_is_averaged_over_in_each_round():
    draw = "    nature picks turn from 1 with p, 2 with 1 - p, publicly\n"
    said = notes(f"players A, B\nparam d, p in (0, 1)\nrepeat 2 times, discounted by d:\n{draw}{OFFER}{AGREE}")
    assert_says(said, "Suppose that B proposes", "A expects p and B expects 1 − p")


def test_a_reward_for_one_player_holds_up_no_outcome_that_tempts_both():
    assert_says(notes(f"players A, B\nrepeat 2 times:\n{CHICKEN}"), "(C, D) gives (0, 3)", "(C, C) (1, 1) no")


def test_outputs_are_agreed_for_each_draw_of_demand():
    draw = "    nature picks a from 6 with 1/2, 12 with 1/2, publicly\n"
    rules = "    simultaneously:\n        A picks x from [0, inf)\n        B picks y from [0, inf)\n"
    said = notes(f"players A, B\n{FOREVER}{draw}{rules}    gain x(a - x - y), y(a - x - y)\n")
    assert_says(said, "3/2 after a = 6 and 3 after a = 12", "3 − x_L/2 = 9/4", "if and only if d ≥ 9/14")


def test_a_stick_is_weighed_by_what_it_costs():
    rules = "    simultaneously:\n        A picks x from [0, inf)\n        B picks y from [0, inf)\n"
    rules += "    gain x(1 - x - y), y(1 - x - y)\nstrategy both:\n    carrot:\n        play 1/4\n"
    rules += "        if own != 1/4 or other != 1/4: next stick\n    stick:\n        play s\n"
    rules += "        if own == s and other == s: next carrot\n"
    said = notes(f"players A, B\nparam s in (1/3, 1/2]\n{FOREVER}{rules}")
    assert_says(said, "V_carrot − V_stick = (4s − 1)²/8", "if each player plays s")
    assert "As a Nash equilibrium" not in said


def test_a_pick_that_ends_the_game_is_stated():
    rules = "    A picks r from [0, 1]\n    gain r, 1 - r\n    if r > s: payoff 0, 0\n"
    said = notes(f"players A, B\nparam s in (0, 1)\n{FOREVER}{rules}")
    assert_says(said, "If r > s, the game ends", "If r ≤ s, play goes on")


def test_a_course_that_a_later_game_holds_up_is_checked_round_by_round():
    later = "table A, B:\n      | G | H\n    G | x, x | 0, 0\n    H | 0, 0 | 1, 1\n"
    said = notes(f"players A, B\nparam x > 1\nrepeat 1 times:\n{DILEMMA}{later}")
    assert_says(said, "round 1 A or B plays D 6 + 1 4 + x x ≥ 3")


SOURING = """players Ann, Bob
param d in (0, 1)
let mood = 1
repeat forever, discounted by d:
    if mood == 1:
        table Ann, Bob:
              | C    | D
            C | 4, 4 | 0, 5
            D | 5, 0 | 1, 1
        if Ann == D or Bob == D:
            nature picks z from sour with 1/2, stay with 1/2, publicly
            let mood = 0 if z == sour else 1
    else: gain 0, 0
"""
TWO_EQUILIBRIA = """    table A, B:
          | L    | M    | R
        L | 1, 1 | 5, 0 | 0, 0
        M | 0, 5 | 4, 4 | 0, 0
        R | 0, 0 | 0, 0 | 3, 3
"""


def test_a_chance_of_changing_state_is_averaged_out():
    said = notes(SOURING)
    assert_says(said, "4 + d·V_A ≥ 5 + d(V_A + W_A)/2", "So this play is an equilibrium for d ≥ 1/3")
    assert_says(said, "In the same way, Bob is indifferent if p = 2/(d(V_B − W_B))", "= 16")


def test_a_mix_that_ends_in_a_pure_equilibrium_does_not_repeat_it():
    assert [str(each.when) for each in symgame.parse(SOURING).solve()] == ["d >= 1/3", "True", "d > 1/3"]


def test_an_equilibrium_with_the_roles_exchanged_is_not_worked_again():
    assert "This is equilibrium 1 with the roles exchanged" in notes("war_of_attrition")


def test_a_delay_that_costs_nothing_is_a_remark_on_the_offers():
    pays = "    if reply == accept: payoff x/(1 - d), (1 - x)/(1 - d)\n    if turn == 2: gain 1/2, 1/2\n"
    said = notes(TURNS.format("forever").replace(AGREE, pays))
    assert_says(said, "= (2 + d)/(2(1 + d)) in round 1", "between agreement and delay in even rounds")
    said = notes(TURNS.format("3 times").replace(", discounted by d", "").replace("param d in (0, 1)\n", ""))
    assert_says(said, "A gets 1 and B gets 0", "delay in round 1 and round 2")
    assert "must accept" not in said


def test_of_many_courses_of_play_only_the_best_are_listed():
    said = notes(f"players A, B\nrepeat 3 times:\n{TWO_EQUILIBRIA}")
    assert_says(said, "(M, R) (3, 5)", "(M, M) (M, M) (R, R) 11 11", "(L, M) (L, M) (R, R) 13 3")
    assert "(R, R) (R, R) (R, R)" not in said


def test_a_reward_may_need_more_patience_than_the_first_round():
    said = notes(f"players A, B\nparam d in (0, 1)\nrepeat 3 times, discounted by d:\n{TWO_EQUILIBRIA}")
    assert_says(said, "is an equilibrium for d ≥ (√17 − 3)/4", "are subgame perfect for d ≥ 1/2")


def test_the_chances_of_the_next_states_are_stated():
    cause = "After (C, D), (D, C) or (D, D), with probability 1/2 play goes on with mood = 0, and otherwise"
    assert_says(notes(SOURING), cause, "With mood = 0, nobody moves")


def test_a_state_is_named_without_the_counter_of_the_rounds():
    rules = "    if alone == 1:\n        A moves:\n            stay: gain 3 - t, 0\n            leave: payoff 0, 0\n"
    rules += "    else:\n        table A, B:\n                  | stay   | leave\n"
    rules += "            stay  | -t, -t | 2, 0\n            leave | 0, 0   | 0, 0\n"
    rules += "        let alone = 1 if B == leave else 0\n    let t = t + 1\n"
    said = notes(f"players A, B\nlet t = 1\nlet alone = 0\nrepeat 2 times:\n{rules}")
    assert_says(said, "In round 2, with alone = 1, A chooses stay, which pays (1, 0), or leave, which pays (0, 0).")
    assert "t = 2" not in said
