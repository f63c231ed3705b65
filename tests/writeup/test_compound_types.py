"""A sentence speaks of all a player's types only if it covers them all."""

from symgame.algebra import ONE, ZERO
from symgame.working.steps import Distribution, Mover
from symgame.writeup.narration.voice import Voice
from symgame.writeup.shorthand import Shorthand
from tests.solve.oracle import build

THREE_TYPES = """players Ann, Bob
nature picks s from a, b, seen by Ann
let k = 0
if s == b:
    nature picks m from none, some, secretly
    if m == some:
        nature picks n from 1..1, seen by Ann
        let k = 1
simultaneously:
    Ann picks x from L, R
    Bob picks y from L, R
payoff (1 + k if x == y else 0) + (x == L) * (s == a) / 2, (2 if x == y else 0) - (y == L) * k
"""


def test_two_of_three_types_are_not_both():
    game = build(THREE_TYPES)
    plays = [Distribution(Mover("Ann", kind), ("L", "R"), (ONE, ZERO)) for kind in "ab"]
    assert "both types" not in str(Voice(game, Shorthand(game.domain)).all_use(plays))
