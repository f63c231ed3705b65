"""Moving factors under a root keeps the value, whatever their signs."""

from itertools import product

import pytest

from symgame.algebra import ONE, Formula, Kind, Signs, Variable, where
from symgame.calculus.functions import root
from symgame.writeup.plots.floats import evaluate
from symgame.writeup.textbook.powers import under_one_root


def test_a_term_under_one_root_has_the_same_value():
    point = {Variable(Kind.REAL, 0, "s"): 0.3, Variable(Kind.REAL, 1, "t"): -1.7}
    s, t = map(Formula, point)
    given = where(s, Signs.GT) & where(s - 1, Signs.LT) & where(t, Signs.LT)
    radicands = [3 * s, -2 * t / s, (s - 1) ** 2 / s, t * t * s, (s - 1) * t / 4]
    for radicand, degree, power, factor in product(radicands, (2, 3), (1, -1), (ONE, t, 3 / (s - 1), s * s / 2, 6 / t)):
        term = factor * root(radicand, degree) ** power
        outside, inside, found = under_one_root(term, given)
        assert evaluate(outside, point) * evaluate(inside, point) ** (1 / found) == pytest.approx(evaluate(term, point))
