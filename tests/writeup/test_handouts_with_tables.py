"""Sentences that the notes on standard games in tables must have, so that no number comes from nowhere."""

import random

import pytest

from symgame.cli import main
from symgame.solve.work import Work
from symgame.working.finite.equilibria import explain_equilibria
from symgame.working.finite.records.payoff_tables import Equalising
from symgame.working.finite.records.results import Complete
from symgame.working.steps import Subcase, every
from tests.solve.oracle import build, example, solved
from tests.working.finite.rechecking import recheck

TRAVELLERS = """players Ann, Bob
param R > 1
simultaneously:
    Ann picks a from 2..4
    Bob picks b from 2..4
if a < b: payoff a + R, a - R
elif a > b: payoff b - R, b + R
else: payoff a, b
"""
ARMS = """players East, West
param p in (0, 1)
nature picks e from greedy with p, peaceful with 1 - p, seen by East
nature picks w from greedy with p, peaceful with 1 - p, seen by West
simultaneously:
    East picks x from Arm, Refrain
    West picks y from Arm, Refrain
if x == Arm and y == Arm: payoff 2, 2
elif x == Refrain and y == Refrain: payoff 4, 4
elif x == Arm: payoff (5 if e == greedy else 3), 0
else: payoff 0, (5 if w == greedy else 3)
"""
PRICES = """players A, B
simultaneously:
    A picks p from 0..4
    B picks q from 0..4
if p < q: payoff p*(6 - p), 0
elif p > q: payoff 0, q*(6 - q)
else: payoff p*(6 - p)/2, p*(6 - p)/2
"""
VOTE = """players A, B, C
simultaneously:
    A picks a from Yes, No
    B picks b from Yes, No
    C picks c from Yes, No
let passed = ((a == Yes) + (b == Yes) + (c == Yes) >= 2)
payoff passed, passed, 1 - passed
"""


def zero_sum(rows):
    header = " | ".join(["", *(f"c{j}" for j in range(len(rows[0])))])
    lines = (" | ".join([f"r{i}", *map(str, row)]) for i, row in enumerate(rows))
    return "\n    ".join(["players A, B\nzero-sum\ntable A, B:", header.strip(), *lines]) + "\n"


BLOTTO = zero_sum([[4, 2, 1, 0], [1, 3, 0, -1], [-2, 2, 2, -2], [-1, 0, 3, 1], [0, 1, 2, 4]])
BEATEN_BY_A_MIX = zero_sum([[3, 0], [0, 3], [1, 1]])


@pytest.fixture
def notes(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "a.game").write_text(text, encoding="utf-8")
        assert main(["notes", str(tmp_path / "a.game"), *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        (TRAVELLERS, ["So “3”, mixed with a small enough chance of “2”, does better in every case."]),
        (BEATEN_BY_A_MIX, ["> 1 ⇔ w > 1/3", "> 1 ⇔ w < 2/3", "w = 1/2 meets both conditions"]),
        (BLOTTO, ["17/9 − 10y₁ ≤ 14/9 ⇔ y₁ ≥ 1/30", "10y₁ + 7/9 ≤ 14/9 ⇔ y₁ ≤ 7/90", "no other equilibrium"]),
        (PRICES, ["“1” is better than “4” unless the opponent is sure to play “0”", "so there is no mixed one"]),
        (VOTE, ["A can use No only if such play has probability 0: that is, if y = 1 and z = 1, or if y = 0 and z"]),
        (
            ARMS,
            [
                "Nature draws the types of East and West, independently.",
                "East's type is greedy and West's is peaceful, with probability p(1 − p)",
                "(2 > 0 against Arm; 5 > 4 against Refrain)",
                "West's peaceful type replies with Refrain, against which Refrain is indeed best",
                "each gets 2p² + 5p(1 − p) + 4(1 − p)² = p² − 3p + 4",
                "p < 1/3 Arm Arm with (1 − 3p)/(3(1 − p))",
                "each player's peaceful type plays Arm is (1 − 3p)/(3(1 − p)), which falls with p",
            ],
        ),
    ],
    ids=["travellers", "mix", "blotto", "prices", "vote", "arms"],
)
def test_the_argument_is_on_the_page(notes, text, sentences):
    said = notes(text)
    assert [sentence for sentence in sentences if sentence not in said] == []


def test_a_zero_sum_sheet_asks_for_the_diagram_and_the_value(notes):
    said = notes(zero_sum([[1, 3, 7], [8, 4, 2]]), "--exercise")
    assert "Use the diagram to find the optimal strategies and the value of the game." in said
    assert "The lower envelope is in bold" in said and "the value of the game is 11/3" in said


def test_what_a_mix_leaves_is_called_rationalisable(notes):
    text = "players A, B\ntable A, B:\n | L | R\n T | 3, 1 | 0, 0\n M | 0, 0 | 3, 2\n D | 1, 4 | 1, 1"
    assert "the strategies that survive are the rationalisable ones" in notes(text)


def test_a_negative_label_has_a_minus_sign(notes):
    said = notes("players A, B\ntable A, B:\n | -1 | 1\n -1 | 2, 1 | 0, 0\n 1 | 0, 0 | 1, 2")
    assert "“−1”" in said and "-1" not in said


def test_a_profile_is_in_the_order_of_the_players(notes):
    picks = "simultaneously:\n    B picks b from L, R\n    A picks a from U, D"
    said = notes(f"players A, B\n{picks}\npayoff (a == D) + 2*(b == L), (b == R) + 2*(a == U)")
    assert "is dominated by (U, L)" in said


def test_the_lead_of_a_mixed_resident_is_derived(notes):
    said = notes(example("hawk_dove"), "--concept", "ess")
    assert "the advantage of Dove over Hawk moves from 0 to Cd/2" in said
    assert "Against Dove, Hawk pays V and Dove pays V/2, so the condition holds." in said


def test_correlated_types_are_not_called_independent(notes):
    alike = "w from greedy with (3/4 if e == greedy else 1/4), peaceful with (1/4 if e == greedy else 3/4)"
    said = notes(ARMS.replace("w from greedy with p, peaceful with 1 - p", alike), "--only", "game")
    assert "Nature draws the types of East and West. Each" in said


def test_equalising_mixes_find_what_the_solver_does():
    rng, used = random.Random(0), 0
    for _ in range(25):
        rows = [[rng.randint(-2, 2) for _ in range(4)] for _ in range(4)]
        steps = explain_equilibria(solved(build(zero_sum(rows))), Work())
        if any(every(Equalising, steps)):
            used += 1
            assert next(every(Complete, steps)).compared
            recheck(steps)
    assert used >= 5


BOOMS = """players A, B
param h > 1
nature picks demand from boom with 1/2, slump with 1/2, publicly
let M = h if demand == boom else 1
table A, B:
             | Collude  | Undercut
    Collude  | M/2, M/2 | 0, M
    Undercut | M, 0     | 0, 0
"""
PRIVATE_COSTS = """players Ann, Bob
param p in (0, 1)
nature picks s from low with p, high with 1 - p, seen by Ann
nature picks t from low with p, high with 1 - p, seen by Bob
simultaneously:
    Ann picks x from Give, Keep
    Bob picks y from Give, Keep
let g = (x == Give or y == Give)
payoff 4*g - (x == Give)*(1 if s == low else 3), 4*g - (y == Give)*(1 if t == low else 3)
"""
CANAL = """players 4 of Farmer
param b in (1/4, 1)
each Farmer picks a from work, shirk
payoff b*count(a == work) - (a == work)
"""
WITNESSES = """players 4 of Witness
param v > 1
each Witness picks a from call, wait
payoff v*(count(a == call) >= 1) - (a == call)
"""
OUTPUTS = """players A, B
param c in [0, 3)
simultaneously:
    A picks x from 3, 4, 6
    B picks y from 3, 4, 6
payoff x*(12 - x - y - c), y*(12 - x - y - c)
"""
EFFORTS = """players A, B
param c in (0, 1)
simultaneously:
    A picks a from 1..3
    B picks b from 1..3
payoff min(a, b) - c*a, min(a, b) - c*b
"""
BIDS = """players Ann, Bob
simultaneously:
    Ann picks x from 0..3
    Bob picks y from 0..3
payoff (3 - y)*(x >= y), (2 - x)*(y > x)
"""


@pytest.mark.parametrize(
    ("text", "options", "present", "absent"),
    [
        (BOOMS, [], "each state is a game of its own", "type plays"),
        (BOOMS, ["--symmetric", "--solutions"], "Find the symmetric equilibria", "In summary only"),
        (PRIVATE_COSTS, [], "then Ann's low type is sure to play Give", "6. "),
        (PRIVATE_COSTS, ["--symmetric"], "then Ann's low type is sure to play Give", "6. "),
        (CANAL, [], "(b − 1 < 0), so shirk is strictly dominant", "If Farmer 3 plays"),
        (WITNESSES, [], "Exchanging the players' roles", "((1/v)^(1/3))²"),
        (OUTPUTS, ["--solutions"], "dominated for all values of the parameters", "Which strategies survive"),
        (EFFORTS, [], "In the equilibrium in which both players mix “2” and “3”", "one of the equilibria"),
        (BIDS, [], "y₂ = 0 and y₃ = 0", "−2y₂"),
    ],
    ids=range(9),
)
def test_standard_games_take_a_short_route(text, options, present, absent, tmp_path, capsys):
    (tmp_path / "a.game").write_text(text)
    assert main(["notes", str(tmp_path / "a.game"), *options]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert present in said and absent not in said


REQUEST = """players Ann, Bob
param B > 0
simultaneously:
    Ann picks a from 2..5
    Bob picks b from 2..5
payoff a + B*(a == b - 1), b + B*(b == a - 1)
"""
WELL = """players Ann, Bob
zero-sum
param w > 0
table Ann, Bob:
             | Rock | Paper | Scissors | Well
    Rock     | 0    | -1    | 1        | -w
    Paper    | 1    | 0     | -1       | 1
    Scissors | -1   | 1     | 0        | -w
    Well     | w    | -1    | w        | 0
"""


@pytest.mark.parametrize(
    ("text", "symmetric", "cases"), [(REQUEST, True, 4), (WELL, False, 3)], ids=["request", "well"]
)
def test_only_the_supports_that_can_occur_are_tried(text, symmetric, cases):
    steps = explain_equilibria(solved(text, symmetric=symmetric), Work())
    assert next(every(Complete, steps)).compared and len(list(every(Subcase, steps))) == cases
    recheck(steps)


def test_the_algebra_does_not_go_in_a_circle(notes):
    text = notes(
        "players 3 of Neighbour\nparam c in (0, 1)\neach Neighbour picks x from pledge, abstain\n"
        "payoff (count(x == pledge) >= 2) * (1 - c*(x == pledge))\n"
    )
    assert "x(2 − 2c + (c − 2)x) = 0 ⇔ x = 0 or x = 2(1 − c)/(2 − c)" in text
    assert "So the expected gain is x(1 − c). That is positive" in text


def test_trembles_are_asked_about_before_the_perfect_equilibria(notes):
    text = notes(zero_sum([[1, 1], [1, 0]]), "--concept", "perfect", "--questions")
    assert text.index("weakly dominated?") < text.index("List all the trembling-hand")


CANDIDATES = """players Left, Centre, Right
param b > 0
param c > 0
simultaneously:
    Left picks l from stand, out
    Centre picks m from stand, out
    Right picks r from stand, out
if l == stand and m == stand and r == stand:
    payoff b/3 - c - 7/3, b/3 - c - 5/3, b/3 - c - 8/3
elif l == stand and m == stand: payoff -2 - c, b - c, -3
elif m == stand and r == stand: payoff -2, b - c, -3 - c
elif l == stand and r == stand: payoff b - c, -2, -5 - c
elif l == stand: payoff b - c, -2, -5
elif m == stand: payoff -2, b - c, -3
elif r == stand: payoff -5, -3, b - c
else: payoff -10, -10, -10
"""


def test_a_threshold_comes_from_a_deviation(notes):
    text = notes(CANDIDATES, "--pure")
    assert "Left to out (b − 3c − 7)/3 ≥ −2, that is, b ≥ 3c + 1" in text
    assert "Centre to stand −2 ≥ b − c, that is, b ≤ c − 2" in text
