"""Virtual substitution, held against a search for a point at each value of the other letters."""

import itertools
import random

import pytest

from symgame.algebra import Formula, Signs, holds_at, intersection, parameter, sample, unknown, where
from symgame.algebra.elimination import eliminate

A, B, X = parameter("a", 0), parameter("b", 1), unknown("x", 0)


@pytest.mark.parametrize("seed", range(30))
def test_the_projection_holds_just_the_values_that_have_a_point(seed):
    rng, (a, b, x) = random.Random(seed), map(Formula, (A, B, X))

    def condition(degree):
        terms = (rng.choice([a, b, Formula(1), Formula(-1), a - 1]) * x**power for power in range(degree + 1))
        return where(sum(terms, Formula(0)), Signs(rng.randint(1, 6)))

    region = intersection(condition(degree) for degree in (2, rng.randint(1, 2), 1)[: rng.randint(1, 3)])
    projected = eliminate(region, [X])
    for values in itertools.product(map(Formula, range(-2, 3)), repeat=2):
        point = dict(zip((A, B), values))
        assert holds_at(projected, point) == (sample(region.substitute(point)) is not None), point
