"""The two quick verdicts on a cell, against its points and against the covering."""

import itertools
import random

import pytest

from symgame.algebra import Formula, Region, Signs, holds_at, intersection, parameter, total, where
from symgame.algebra.box import box_of
from symgame.algebra.combination import is_contradictory
from symgame.algebra.witness import sampled_witness


def letters(count, whole):
    return [Formula(parameter(name, position, whole=whole)) for position, name in enumerate("abcd"[:count])]


def verdicts(conditions):
    (cell,) = intersection(conditions).cells
    return cell, sampled_witness(cell, box_of(cell)), is_contradictory(cell, box_of(cell))


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("count", [2, 3, 4])
def test_random_cells(count, whole):
    rng, xs, outcomes = random.Random(count), letters(count, whole), set()
    monomials = [x * y for x, y in itertools.combinations_with_replacement([Formula(1), *xs], 2)]
    for _ in range(25):
        polynomials = [total(m * rng.choice([-2, -1, 1, 2]) for m in rng.sample(monomials, 3)) for _ in range(3)]
        conditions = [where(f, rng.choice(list(Signs)[1:7])) for f in polynomials]
        conditions += [where(x - 1, Signs.GE) if i else where(x - 2, Signs.LE) for i, x in enumerate(xs)]
        if not intersection(conditions).cells or box_of(intersection(conditions).cells[0]) is None:
            continue
        cell, point, is_empty = verdicts(conditions)
        assert point is None or (holds_at(Region((cell,)), point) and not is_empty)
        outcomes.add((point is not None, is_empty))
    assert {(True, False), (False, True)} <= outcomes


def test_a_product_of_two_conditions():
    a, b, c, d = xs = letters(4, whole=False)
    positive, first, second = [where(x, Signs.GE) for x in xs], a * b - c, c * d - a
    given = [*positive, where(first, Signs.GT), where(second, Signs.GT)]
    assert verdicts([*given, where(first * second + a, Signs.LE)])[1:] == (None, True)


def test_whole_numbers_leave_no_room_between_neighbours():
    for whole in (False, True):
        a, b = letters(2, whole)
        between = [where(a * b - a - 1, Signs.GT), where(a * b - a - 2, Signs.LT)]
        assert verdicts([where(a, Signs.GE), where(b, Signs.GE), *between])[2] == whole


def test_values_too_large_for_their_fields_give_no_witness():
    a, b = letters(2, whole=False)
    assert verdicts([where(a - 10**50 * b - 1, Signs.EQ), where(a * b - 10**60, Signs.GT)])[1] is None
