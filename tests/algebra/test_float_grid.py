"""What the floats claim of signs, against exact values."""

import random

import pytest
from flint import fmpq

from symgame.algebra import Formula, Region, Signs, intersection, parameter, product, sign_at, where
from symgame.algebra.box_signs import SignBoxes
from symgame.algebra.float_grid import FloatGrid


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("bounded", [False, True])
@pytest.mark.parametrize("scale", [1, 10**40])
def test_some_box_allows_the_signs_at_a_point(count, bounded, scale):
    """The polynomials have double roots and near misses at the point, so a margin too small would lose it."""
    rng, letters = random.Random(count), tuple(parameter(name, i) for i, name in enumerate("pqr"[:count]))
    bounds = [where(side * Formula(v) + 5 * scale, Signs.GE) for v in letters for side in (1, -1)]
    for _ in range(5):
        point = {v: Formula(fmpq(rng.randint(-35, 35) * scale, 7)) for v in letters}

        def through(point=point):
            return sum((Formula(v) - value) * rng.choice([-3, -1, 2, 5]) for v, value in point.items())

        near = [through() ** 2 * product([through()] * n) + shift for n in (0, 2) for shift in (0, Formula(-1, 10**30))]
        polynomials = [f.numerator for f in (*near, through(), through() + scale, through() - scale)]
        flints = [f.top_in(letters) for f in polynomials]
        boxes = -1
        sign_boxes = FloatGrid(flints, letters, intersection(bounds) if bounded else Region.EVERYWHERE).sign_boxes(
            flints
        )
        for polynomial, found in zip(polynomials, sign_boxes):
            boxes &= SignBoxes(*found).allowing(Signs.of(sign_at(polynomial, point)))
        assert 0 < boxes.bit_count() < 3000


def test_a_curve_crosses_boxes_only_if_it_exists():
    p, q = letters = parameter("p", 0), parameter("q", 1)
    circles = [(Formula(p) ** 2 + Formula(q) ** 2 + n).top_in(letters) for n in (-1, 0, 1)]
    grid = FloatGrid(circles, letters, Region.EVERYWHERE)
    assert [bool(grid.crossings(circle)) for circle in circles] == [True, False, False]
