"""A claim cannot be made unless it is true, and a relation is solved in the lines that a person would write."""

import pytest

from symgame.algebra import Formula, Region, Signs, parameter, square_root, unknown, where
from symgame.working.claims import Fact, FalseClaim, Rearrangement, Relation, sharpest
from symgame.working.rearrange import rearranged
from symgame.working.roots import completed_power

P, X = parameter("p", 0), unknown("x", 0)
p, x = Formula(P), Formula(X)
UNIT = where(p, Signs.GT) & where(1 - p, Signs.GT)


def test_a_fact_must_hold_everywhere():
    assert sharpest(p, p * p, UNIT).relation.signs is Signs.GT
    with pytest.raises(FalseClaim):
        Fact(UNIT, Relation(2 * p, Signs.GT, Formula(1)))


@pytest.mark.parametrize(
    "following",
    [
        Relation(p, Signs.LT, Formula(1, 2)),  # the sign was turned
        Relation(p, Signs.GE, Formula(1, 2)),  # the tie was added
        Relation(p, Signs.GT, Formula(1, 3)),
    ],
)
def test_a_chain_must_keep_its_meaning(following):
    with pytest.raises(FalseClaim):
        Rearrangement(UNIT, (Relation(5 - 3 * p, Signs.GT, 6 - 5 * p), following))


def test_an_inequality_is_not_divided_by_what_may_be_negative():
    with pytest.raises(FalseClaim):
        Rearrangement(Region.EVERYWHERE, (Relation(p * x, Signs.GT, p), Relation(x, Signs.GT, Formula(1))))


def test_an_equation_is_not_divided_by_what_may_be_zero():
    with pytest.raises(FalseClaim):
        Rearrangement(Region.EVERYWHERE, (Relation(p * x, Signs.EQ, p), Relation(x, Signs.EQ, Formula(1))))


def test_an_inequality_line_by_line():
    chain = rearranged(Relation(8 - 7 * p, Signs.GT, 4 - 2 * p), UNIT)
    assert chain.lines[1:] == (Relation(5 * p, Signs.LT, Formula(4)), Relation(p, Signs.LT, Formula(4, 5)))
    assert chain.tie == where(5 * p - 4, Signs.EQ)
    assert chain.otherwise == where(5 * p - 4, Signs.GT)


def test_a_probability_is_solved_for_before_a_parameter():
    chain = rearranged(Relation(4 - 2 * p + (1 - p) * x, Signs.EQ, 8 - 7 * p - 2 * (1 - p) * x), UNIT)
    assert chain.lines[-1] == Relation(x, Signs.EQ, (4 - 5 * p) / (3 - 3 * p))


def test_an_irrational_coefficient():
    root, y = square_root(Formula(113)), Formula(unknown("y", 1))
    chain = rearranged(Relation((74 - 6 * root) * y, Signs.EQ, (4 * root - 64) * x + 25 - root), Region.EVERYWHERE)
    assert chain.lines[-1].left == y


def test_a_power_gives_a_root():
    chain = rearranged(Relation(1 - x**3, Signs.EQ, 1 - p), UNIT & where(x, Signs.GT))
    assert completed_power(chain.lines[-1].gap, chain.given) == (X, 0, 3, p, 1, 1)
