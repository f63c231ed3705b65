"""Equations with cases, shadows, and radicals."""

import itertools
import random

from symgame.algebra import (
    Formula,
    Signs,
    exists,
    holds_at,
    intersection,
    is_empty,
    parameter,
    sample,
    sign_at,
    simplify,
    total,
    unknown,
    where,
)
from symgame.algebra.radicals import closed_forms, value_at
from symgame.algebra.subdivision import is_ruled_out
from symgame.algebra.systems import solve_cell

P, Q, X, Y, R = parameter("p", 0), parameter("q", 1), unknown("x", 0), unknown("y", 1), unknown("r", 2)
p, q, x, y = map(Formula, (P, Q, X, Y))
VALUES = [Formula(n, 2) for n in range(-2, 4)]


def cases(*equations):
    return list(solve_cell(intersection(where(f, Signs.EQ) for f in equations).cells[0], [X, Y], lambda _: None))


def test_a_pivot_that_can_vanish_gets_its_own_case():
    assert [(case.values, case.region) for case in cases(p * x - q, y)] == [
        ({Y: 0, X: q / p}, where(p, Signs.NE)),
        ({Y: 0, P: 0, Q: 0}, where(p, Signs.EQ) & where(q, Signs.EQ)),
    ]


def test_curves_meet_in_all_their_real_points():
    equations = (x * x + y * y - 4, x * x * y * y - x - 1)
    found = cases(*equations)
    assert len(found) == 6
    assert all(sign_at(equation, case.values) == 0 for case in found for equation in equations)


def test_the_cases_hold_exactly_the_solutions():
    rng = random.Random(0)
    for _ in range(25):
        terms = [Formula(1), p, x, y, x * y, p * x, p * y, x * x]
        equations = [total(term * rng.choice([-1, 1, 2]) for term in rng.sample(terms, 3)) for _ in range(2)]
        found = cases(*equations)
        for point in (dict(zip((P, X, Y), values)) for values in itertools.product(VALUES, repeat=3)):
            inside = [case for case in found if holds_at(case.region, point)]
            listed = any(all(sign_at(Formula(v) - f, point) == 0 for v, f in case.values.items()) for case in inside)
            assert listed == all(sign_at(equation, point) == 0 for equation in equations), (equations, point)


def test_a_shadow_is_where_some_value_fits():
    rng = random.Random(1)
    for _ in range(25):
        forms = [total(t * rng.randint(-2, 2) for t in (Formula(1), p, q, x, p * x)) for _ in range(3)]
        region = intersection(where(form, rng.choice(list(Signs)[1:7])) for form in forms)
        shadow = exists(region, [X])
        for point in (dict(zip((P, Q), values)) for values in itertools.product(VALUES, repeat=2)):
            assert holds_at(shadow, point) != is_empty(region.substitute(point)), (region, point)


def test_a_shadow_on_a_line_needs_no_linearity():
    assert simplify(exists(where(x * x + p * p - 1, Signs.LT), [X])) == where(p + 1, Signs.GT) & where(p - 1, Signs.LT)


def test_closed_forms_give_every_root_in_range():
    for equation in (p * x * x + q * x - 1, x * x - p * q, (x - 1) ** 3 * q * q - p, p * x**2 + x - p):
        region = where(equation, Signs.EQ) & where(x, Signs.GE) & where(x - 1, Signs.LE) & where(q, Signs.GT)
        (cell,) = region.cells
        forms = closed_forms(cell, next(f for f, signs in cell if signs is Signs.EQ), X, R)
        for point in (dict(zip((P, Q), values)) for values in itertools.product(VALUES, repeat=2)):
            rest = region.substitute(point)
            for form in (form for form in forms if holds_at(form.region, point)):
                value = form.value.substitute(point | ({R: value_at(form.radical, point)} if form.radical else {}))
                assert holds_at(region, point | {X: value})
                rest &= where(x - value, Signs.NE)
            assert sample(rest) is None, (equation, point)


def test_halving_rules_out_only_what_is_empty():
    rng, verdicts = random.Random(2), set()
    square = intersection(where(side, Signs.GE) for side in (x, 1 - x, y, 1 - y))
    for _ in range(60):
        forms = [total(t * rng.randint(-3, 3) for t in (Formula(1), x, y, x * y)) for _ in range(3)]
        region = intersection([square, *(where(form, rng.choice(list(Signs)[1:7])) for form in forms)])
        for cell in region.cells:
            verdicts.add((is_ruled_out(cell), is_empty(region)))
    assert verdicts >= {(True, True), (False, False)}
    assert (True, False) not in verdicts
