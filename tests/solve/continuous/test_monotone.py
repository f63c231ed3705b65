"""The proof of existence holds only where the families do cover the domain."""

import pytest

from symgame.algebra import is_empty
from symgame.elaborate import Source
from symgame.solve.answers import Question
from symgame.solve.continuous.equilibria import solve
from symgame.solve.continuous.induction import without_equilibrium
from symgame.solve.continuous.monotone import is_strongly_monotone
from symgame.solve.work import Work


@pytest.mark.parametrize(
    ("interval", "cross", "exists"),
    [
        ("[0, inf)", "-1", True),
        ("[0, inf)", "1", True),
        ("[0, inf)", "2", False),
        ("[0, inf)", "a", False),
        ("(0, inf)", "-1", False),
    ],
)
def test_a_duopoly(interval, cross, exists):
    picks = f"simultaneously:\n    A picks x from {interval}\n    B picks y from {interval}\n"
    payoffs = f"payoff x (a - x + ({cross}) y), y (1 - y + ({cross}) x)\n"
    whole = solve(Source.read(f"players A, B\nparam a > 0\n{picks}{payoffs}").build(), Question(), Work()).whole
    assert is_strongly_monotone(whole.stage, 1) == is_empty(without_equilibrium(whole)) == exists
