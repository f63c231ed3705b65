"""Emptiness and simplification, held against plain evaluation on a grid."""

import itertools
import random

import pytest

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    greatest,
    holds_at,
    intersection,
    is_empty,
    parameter,
    sample,
    signs_on,
    simplify,
    square_root,
    union,
    where,
)

REALS = [parameter(name, i) for i, name in enumerate("pqr")]
WHOLES = [parameter(name, i, whole=True) for i, name in enumerate("jkn")]
p, q, r = map(Formula, REALS)
j, k, n = map(Formula, WHOLES)
COMPARISONS = [Signs.LT, Signs.LE, Signs.EQ, Signs.NE, Signs.GE, Signs.GT, Signs.GE, Signs.LE]


def random_region(rng, variables, degree):
    def polynomial():
        result = Formula(rng.randint(-2, 2))
        for _ in range(rng.randint(1, 3)):
            term = Formula(rng.choice([-2, -1, 1, 2]))
            for _ in range(rng.randint(1, degree)):
                term *= Formula(rng.choice(variables))
            result += term
        return result

    def cell():
        return intersection(where(polynomial(), rng.choice(COMPARISONS)) for _ in range(rng.randint(2, 4)))

    return union(cell() for _ in range(rng.randint(1, 2)))


def grid(variables):
    values = [Formula(i, 1 if variables[0] in WHOLES else 2) for i in range(-4, 5)]
    return [dict(zip(variables, point)) for point in itertools.product(values, repeat=len(variables))]


@pytest.mark.parametrize(
    ("variables", "degree"), [(REALS[:1], 3), (REALS[:2], 2), (REALS, 1), (REALS, 2), (WHOLES[:1], 2), (WHOLES[:2], 1)]
)
def test_random_regions_agree_with_a_grid(variables, degree):
    rng, points = random.Random(len(variables) + degree), grid(variables)
    for _ in range(25):
        region = random_region(rng, variables, degree)
        inside = [holds_at(region, point) for point in points]
        if is_empty(region):
            assert not any(inside), region
        else:
            assert holds_at(region, sample(region)), region
        short = simplify(region)
        assert [holds_at(short, point) for point in points] == inside, (region, short)


def test_a_cell_that_is_one_irrational_point_is_found():
    region = where(p * p - 2, Signs.EQ) & where(q * q - p, Signs.EQ) & where(q - 1, Signs.GT)
    assert holds_at(region, sample(region))
    assert is_empty(region & where(q - Formula(6, 5), Signs.GT))


def test_touching_curves_meet_only_when_closed():
    disc = p * p + q * q - 2
    assert sample(where(disc, Signs.LE) & where(p * q - 1, Signs.GE) & where(p, Signs.GT)) == dict.fromkeys(
        REALS[:2], 1
    )
    assert is_empty(where(disc, Signs.LT) & where(p * q - 1, Signs.GE))


def test_whole_numbers_leave_gaps():
    assert is_empty(where(j - k, Signs.GT) & where(j - k - 1, Signs.LT))
    assert is_empty(where(j * j - 2, Signs.EQ))
    assert signs_on(j * (j - 1), Region.EVERYWHERE) is Signs.GE


def test_the_domain_is_not_repeated():
    domain = where(p, Signs.GT) & where(p - 1, Signs.LT)
    assert simplify(where(p * (1 - p) * (4 * p - 1), Signs.GE) & domain, domain) == where(4 * p - 1, Signs.GE)


def test_an_irrational_threshold_is_a_bound():
    assert simplify(where(p * p - 6, Signs.LE), where(p, Signs.GE)) == where(p - square_root(Formula(6)), Signs.LE)


def test_neighbours_are_joined():
    halves = where(p - q, Signs.GT) & where(r, Signs.GT) | where(p - q, Signs.EQ) & where(r, Signs.GT)
    assert simplify(halves) == where(p - q, Signs.GE) & where(r, Signs.GT)


def test_greatest_splits_without_overlap():
    cases = greatest([p, 1 - p, Formula(0)], Region.EVERYWHERE)
    assert [(simplify(part), i) for part, i in cases] == [
        (where(2 * p - 1, Signs.GE), 0),
        (where(2 * p - 1, Signs.LT), 1),
    ]
