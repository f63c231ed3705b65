"""Handouts on games of taking counters, on symmetric play by stages, and on forward induction."""

import pytest

import symgame

TAKING = """
players Ann, Bob
zero-sum
let left = {start}
repeat forever:
    Ann picks x from 1..min(3, left)
    let left = left - x
    if left == 0: payoff {last}
    Bob picks y from 1..min(3, left)
    let left = left - y
    if left == 0: payoff -({last})
"""
UNEVEN = """
players Ann, Bob
let total = 0
repeat forever:
    Ann picks x from 1, 2
    let total = total + x
    if total >= 5: payoff 1, 0
    Bob picks y from 1, 3
    let total = total + y
    if total >= 5: payoff 0, 1
"""
POT = """
story "The pot doubles."
players Ann, Bob
let pot = 4
repeat 2 times:
    Ann picks a from Take, Pass
    if a == Take: payoff 3*pot/4, pot/4
    Bob picks b from Take, Pass
    if b == Take: payoff pot/2, 3*pot/2
    let pot = 4*pot
payoff pot/3, pot/3
"""
SECOND_CHANCE = """
players Ann, Bob
simultaneously:
    Ann picks x from A, B
    Bob picks y from A, B
if x == A and y == A: payoff 3, 2
elif x == B and y == B: payoff 2, 3
else:
    table Ann, Bob:
          | A      | B
        A | 3/2, 1 | 0, 0
        B | 0, 0   | 1, 3/2
"""
OUTSIDE = """
players Ann, Bob
Ann moves:
    Home: {home}, 2
    Out:
        table Ann, Bob:
                  | Opera | Match
            Opera | 3, 1  | 0, 0
            Match | 0, 0  | 1, 3
"""
OPTING_OUT = """
players Ann, Bob
let turn = 1
repeat 2 times, discounted by 1/2:
    if turn == 1:
        Ann picks x from [0, 1]
        Bob picks reply from accept, reject, out
    else:
        Bob picks x from [0, 1]
        Ann picks reply from accept, reject
    if reply == accept: payoff x, 1 - x
    if reply == out: payoff 0, 3/4
    let turn = 3 - turn
"""


def notes(text, **options):
    return " ".join(str(symgame.parse(text).notes(**options)).split())


@pytest.mark.parametrize(
    ("start", "last", "pattern", "verdict"),
    [
        (20, 1, "left is a multiple of 4", "so Bob wins"),
        (22, 1, "left is a multiple of 4", "so Ann wins. Ann begins by moving to 20"),
        (20, -1, "left leaves a remainder of 1 on division by 4", "so Ann wins. Ann begins by moving to 17"),
        (6, -1, "the losing positions are 1 and 5", "so Ann wins. Ann begins by moving to 5"),
    ],
)
def test_counters_are_worked_by_positions(start, last, pattern, verdict):
    said = notes(TAKING.format(start=start, last=last))
    assert pattern in said and verdict in said and "at the same time" not in said


def test_a_position_names_its_mover_if_the_moves_differ():
    said = notes(UNEVEN)
    assert "and by whose turn it is" in said
    assert ("so Ann wins" in said) == (symgame.parse(UNEVEN).solve(one=True)[0].payoffs["Ann"] == 1)


def test_a_short_centipede_is_one_tree():
    said = notes(POT)
    assert "The pot doubles." in said and "(Take/Take, Take/Take)" in said


def test_symmetric_play_is_found_stage_by_stage():
    said = notes(SECOND_CHANCE, symmetric=True, exercise=True)
    assert "with A and B exchanged" in said and "keeping to symmetric play" in said
    assert said.index("x = 3/5") < said.index("x = 12/19")
    assert "In summary only" not in said and "moves are in bold" not in said


@pytest.mark.parametrize(("home", "is_told"), [(2, True), ("1/2", False), (4, False)])
def test_forward_induction_needs_an_outside_option_that_tells(home, is_told):
    verdict = "selects the equilibrium outcome in which Ann plays Out, then Ann plays Opera"
    said = notes(OUTSIDE.format(home=home))
    assert (verdict in said) == ("Forward induction" in said) == is_told


def test_the_strategies_say_when_a_responder_opts_out():
    assert "x ≤ 1/4 opt out" in notes(OPTING_OUT)


def test_a_sheet_does_not_ask_for_working_that_is_left_out():
    said = notes(OUTSIDE.format(home=2), one=True, exercise=True)
    assert "(b) Find an equilibrium" in said and "In summary only" not in said


def test_trees_stand_apart_from_the_words_on_several_outcomes():
    assert "The play on the tree" in str(symgame.load("beer_quiche").notes(concept="pbe"))
