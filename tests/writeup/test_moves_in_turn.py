"""The notes on leaders and followers, and on chains of offers."""

import pytest

import symgame

IN_TURN = "players A, B\n{}\nA picks x from [0, inf)\nB picks y from [0, inf)\npayoff {}\n"
PRICES = IN_TURN.format("", "x(14 - 2x + y), y(14 - 2y + x)")
INVESTMENT = """players A, B
A picks k from [0, 4]
simultaneously:
    A picks x from [0, inf)
    B picks y from [0, inf)
payoff (10 + k - x - y) x - 2k^2, (10 - x - y) y
"""
BY_A = "A picks {0} from [0, {1}]\nB moves:\n    accept: {1} - {0}, {0}\n    reject: {2}\n"
BY_B = "B picks {0} from [0, {1}]\nA moves:\n    accept: {0}, {1} - {0}\n    reject: {2}\n"
FIRST = "players A, B\n" + BY_A.format("w", 12, "pass")
CAKE = FIRST + BY_B.format("x", 9, "pass") + BY_A.format("y", 5, "pass") + BY_B.format("z", 2, "0, 0")
BREAKDOWN = FIRST + "nature moves, publicly:\n    end: 0, 0\n    more: pass\n" + BY_B.format("x", 12, "0, 0")
COIN = f"""{FIRST}nature moves, publicly:
    heads:
        A picks y from [0, 8]
        B moves:
            accept: 8 - y, y
            reject: 0, 0
    tails:
        B picks z from [0, 8]
        A moves:
            accept: z, 8 - z
            reject: 0, 0
"""
HOLD_UP = """players A, B
A picks e from [0, 4]
B picks p from [0, inf)
A moves:
    accept: p - e^2, 8e - p
    reject: pass
A picks r from [0, inf)
B moves:
    accept: r/2 - e^2, (8e - r)/2
    reject: -e^2, 0
"""


def told(text, **options):
    return " ".join(str(symgame.parse(text).notes(**options)).split())


def test_moves_in_turn_are_compared_with_simultaneous_ones():
    said = told(PRICES)
    assert "14 − 4x + y = 0 ⇔ x = (y + 14)/4 (for A)" in said
    assert "A's payoff 175/4 392/9 7/36" in said and "A and B are better off" in said
    assert "at the same time. Find the Nash equilibrium" in told(PRICES, exercise=True)
    assert "simultaneous" not in told(PRICES, skip="benchmark")


def test_the_comparison_states_its_case():
    said = told(IN_TURN.format("param a, c > 0", "x(a - c - x - y), y(a - c - x - y)"))
    assert "suppose instead" in said and "A is better off, while B is worse off" in said


@pytest.mark.parametrize("payoffs", ["x*y, y(100 - y - x)", "(x - 2)(10 - y), (y - x)(10 - y)"])
def test_a_wage_or_a_wholesale_price_has_no_simultaneous_benchmark(payoffs):
    assert "simultaneous" not in told(IN_TURN.format("", payoffs))


def test_an_investment_is_compared_with_one_that_is_not_seen():
    said = told(INVESTMENT)
    assert "k is not observed" in said and "k = 1, x = 4 and y = 3" in said
    assert "Given k, A chooses x = 2(k + 5)/3" in said


def test_a_chain_of_offers_is_told_in_rounds():
    said = told(CAKE)
    assert "In round 4, B offers z = 0." in said and "(reject, reject)" not in said
    assert all(said.count(f"Round {i}: {name} proposes") == 1 for i, name in enumerate("ABAB", 1))
    assert "So if round 3 is reached, A gets 3 and B gets 2." in said and "2 B x = 3 accept 3 6" in said


def test_a_breakdown_is_told_within_its_round():
    said = told(BREAKDOWN)
    assert "After reject, nature draws end" in said and "play may go on to round 2" in said
    assert "A gets 0 and B gets 12." in said and "In round 1, A offers w = 6." in said


def test_a_draw_is_told_after_the_move_that_led_to_it():
    said = told(COIN)
    assert "After reject, nature draws heads" in said and "After reject, then heads, A chooses y = 0." in said
    assert "for ," not in said


def test_an_offer_that_may_be_anything_does_not_stop_the_working():
    said = told(HOLD_UP)
    assert "too long" not in said and "4 − 2e = 0 ⇔ e = 2" in said


def test_a_share_that_is_left_over_has_one_form_throughout():
    offers = (("Ann", "x", "Bob", "1", "1"), ("Bob", "y", "Ann", "a", "b"), ("Ann", "z", "Bob", "a^2", "b^2"))
    rounds = "".join(
        f"{who} picks {x} from [0, 100]\n{other} moves:\n    accept: {a}*{x}, {b}*(100 - {x})\n    reject: pass\n"
        for who, x, other, a, b in offers
    )
    text = str(symgame.parse(f"players Ann, Bob\nparam a, b in (0, 1)\n{rounds}payoff 0, 0\n").notes())
    assert "x = 100 − 100b(1 − a)" in text and "100ab" not in text and "(a − 1)" not in text
