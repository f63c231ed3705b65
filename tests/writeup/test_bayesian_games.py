"""The notes on simultaneous games with finitely many types."""

import random

import pytest

from symgame.algebra import ONE
from symgame.cli import main
from symgame.render.latex.maths import name_parts
from symgame.solve.answers import Question, Selection
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work
from symgame.working.finite.routes.pure_replies import by_replies
from tests.solve.oracle import build

ENVELOPES = """
players Ann, Bob
nature picks a from 10, 20, 40, seen by Ann
nature picks b from 10, 20, 40, seen by Bob
simultaneously:
    Ann picks x from Swap, Keep
    Bob picks y from Swap, Keep
if x == Swap and y == Swap: payoff b - 1, a - 1
else: payoff a, b
"""
PUBLIC_GOOD = """
players Ann, Bob
nature picks c from 1, 3, 5, seen by Ann
nature picks d from 1, 3, 5, seen by Bob
simultaneously:
    Ann picks x from Give, Not
    Bob picks y from Give, Not
let g = 7 if x == Give or y == Give else 0
payoff g - (c if x == Give else 0), g - (d if y == Give else 0)
"""
DRAWN_IN_TURN = """
players Ann, Bob
nature picks s from High with 0.5, Low with 0.5, seen by Ann
if s == High:
    nature picks t from High with 0.8, Low with 0.2, seen by Bob
else:
    nature picks t from High with 0.2, Low with 0.8, seen by Bob
simultaneously:
    Ann picks x from Invest, Wait
    Bob picks y from Invest, Wait
let u(own, other, type) = 0 if own == Wait else (-2 if other == Wait else (3 if type == High else 1))
payoff u(x, y, s), u(y, x, t)
"""
COURNOT = """
players Firm 1, Firm 2
nature picks c from 2 with 1/2, 6 with 1/2, seen by Firm 2
simultaneously:
    Firm 1 picks q1 from [0, inf)
    Firm 2 picks q2 from [0, inf)
payoff q1*(22 - q1 - q2 - 4), q2*(22 - q1 - q2 - c)
"""
ENTRY = """
players Incumbent, Entrant
nature picks cost from High with 1/3, Low with 2/3, seen by Incumbent
simultaneously:
    Incumbent picks x from Build, Wait
    Entrant picks y from Enter, Out
if x == Build: payoff (0 if cost == High else 3) + (2 if y == Out else 0), (-1 if y == Enter else 0)
else: payoff 2 + (1 if y == Out else 0), (1 if y == Enter else 0)
"""
JURY = """
players A, B, C
nature picks state from guilty, innocent, secretly
nature picks s1 from g with (3/4 if state == guilty else 1/4), i with (1/4 if state == guilty else 3/4), seen by A
nature picks s2 from g with (3/4 if state == guilty else 1/4), i with (1/4 if state == guilty else 3/4), seen by B
nature picks s3 from g with (3/4 if state == guilty else 1/4), i with (1/4 if state == guilty else 3/4), seen by C
simultaneously:
    A picks x from Convict, Acquit
    B picks y from Convict, Acquit
    C picks z from Convict, Acquit
let c = x == Convict and y == Convict and z == Convict
let u = 1 if (c and state == guilty) or (not c and state == innocent) else 0
payoff u, u, u
"""


@pytest.fixture
def notes(tmp_path, capsys):
    def run(text, *options):
        (path := tmp_path / "types.game").write_text(text)
        assert main(["notes", str(path), *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize("seed", range(24))
def test_type_by_type_finds_the_solvers_pure_equilibria(seed):
    chance = random.Random(seed)

    def paid():
        return f"{chance.randint(-4, 4)} + {chance.randint(-2, 2)}*a + {chance.randint(-2, 2)}*b"

    otherwise = "0, 0" if seed % 3 else f"({paid()} if x == In else 0), ({paid()} if y == In else 0)"
    game = build(
        f"players Ann, Bob\n{'costs' if seed % 2 else ''}\nnature picks a from 0, 1, 2, seen by Ann\n"
        "nature picks b from 0 with (a + 1)/4, 1 with (3 - a)/4, seen by Bob\n"
        "simultaneously:\n    Ann picks x from In, Out\n    Bob picks y from In, Out\n"
        f"if x == In and y == In: payoff {paid()}, {paid()}\nelse: payoff {otherwise}"
    )
    sets = [*game.shape.information_sets(0), *game.shape.information_sets(1)]
    families = solve(game, Question(selection=Selection.PURE), Work()).families
    expected = {tuple(at.actions[family.play[at].index(ONE)] for at in sets) for family in families}
    assert {one.plan + one.reply for one in by_replies(game, in_full=True)[-1].equilibria} == expected


def test_an_exchange_unravels_from_the_top(notes):
    said = notes(ENVELOPES, "--pure")
    assert "Round 2. Ann with a = 20 does not play Swap. Against Swap, a switch to Keep gains 11 if b = 10" in said
    assert "(Swap, Swap) is never played" in said
    assert "Let Ann" not in said


def test_ordered_types_use_cut_offs(notes):
    assert "falls from each type to the next, by 2. So Ann uses a cut-off strategy" in notes(PUBLIC_GOOD, "--pure")
    assert "Show that Ann uses a cut-off strategy" in notes(PUBLIC_GOOD, "--pure", "--questions")


def test_types_drawn_in_turn_give_both_players_beliefs(notes):
    said = notes(DRAWN_IN_TURN, "--pure")
    assert "Ann's Low type assigns probability 0.2 to Bob's High type" in said
    assert "= 0.8 to Ann's High type" in said
    assert "with probability x" not in said


def test_a_numbered_pick_keeps_its_number_as_a_subscript():
    assert name_parts("p1_L") == name_parts("p_1_L") == ["p", "1", "L"]


def test_quantities_are_compared_with_complete_information(notes):
    said = notes(COURNOT, "--only", "benchmark")
    assert "c = 2 q1 16/3 6 2/3 q2 22/3 7 −1/3" in said
    assert "Firm 1 gets 328/9 and Firm 2 gets 340/9" in said


def test_a_type_is_drawn_before_the_picks_even_if_the_first_player_has_none(notes):
    assert "1. Nature draws c = 2 with probability 1/2 or c = 6 with probability 1/2. Only Firm 2" in notes(COURNOT)


def test_tables_are_compared_with_complete_information(notes):
    said = notes(ENTRY, "--only", "benchmark")
    assert "High Wait Enter 2 1 Low Build Out 5 0" in said
    assert "leaves Incumbent worse off and Entrant better off" in said


def test_a_juror_conditions_on_being_pivotal(notes):
    said = notes(JURY, "--symmetric")
    assert "A, B and C each get an independent draw: g with probability 3/4" in said
    assert "A's type i: (1/4)((3x + y)/4)² − (3/4)((x + 3y)/4)²" in said


TWO_JURORS = """
players Ann, Bob
param z in (0, 1) "the cost of convicting an innocent defendant"

nature picks truth from guilty, innocent, secretly
let damning = 1/4
if truth == guilty: let damning = 3/4
nature picks s_A from G with damning, I with 1 - damning, seen by Ann
nature picks s_B from G with damning, I with 1 - damning, seen by Bob
simultaneously:
    Ann picks a from convict, acquit
    Bob picks b from convict, acquit
let loss = 0
if a == convict and b == convict:
    if truth == innocent: let loss = z
elif truth == guilty: let loss = 1 - z
payoff -loss, -loss
"""
CLAIM = """
players Plaintiff, Defendant

nature picks case from strong with 1/4, weak with 3/4, seen by Plaintiff
Plaintiff picks demand from high, low
Defendant picks reply from pay, trial
let amount = 8 if demand == high else 2
let award = 9 if case == strong else 0
if reply == pay: payoff amount, -amount
else: payoff award - 1, -award - 1
"""


def test_a_common_strategy_that_stands_is_worked_out(notes):
    said = notes(TWO_JURORS, "--pure", "--symmetric")
    assert "convict: (3/4)·0 + (3/16)(z − 1) − (1/16)z = (2z − 3)/16" in said
    assert "if (2z − 3)/16 ≥ 3(z − 1)/4, that is, if z ≤ 9/10" in said
    assert "So this is an equilibrium exactly when 1/2 ≤ z ≤ 9/10" in said


def test_one_of_two_jurors_conditions_on_being_pivotal(notes):
    said = notes(TWO_JURORS, "--pure", "--symmetric")
    assert "only if Ann is pivotal: if Bob plays convict" in said
    assert "makes this 9/10 on guilty and 1/10 on innocent" in said
    assert "(1/2)(1 − z) − (1/2)z = 1/2 − z" in said


def test_the_range_of_a_probability_allows_for_the_bounds_on_another(notes):
    said = notes(CLAIM, "--concept", "pbe")
    assert "with probability x ∈ [35/54, 1)" in said
    assert "room for y exactly when 35/54 ≤ x < 1" in said


def test_play_that_follows_from_an_earlier_value_names_it(notes):
    said = notes(CLAIM, "--concept", "pbe")
    assert "y ≥ 2x/21 Since w = 0, Defendant plays trial after low" in said
    assert "z = 0. It follows that Defendant plays trial after high" in said


def test_a_number_word_is_no_adjective(notes):
    said = notes(CLAIM.replace("strong", "one").replace("weak", "two"), "--concept", "pbe")
    assert "Type two would switch" in said
    assert "high if of type one and low if of type two" in said
    assert "one type" not in said.replace("no one type", "") and "two type " not in said
