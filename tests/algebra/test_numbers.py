import pickle

import pytest

from symgame.algebra import Formula, compare, parameter, real_roots, reduced, sign, simplest, square_root
from symgame.algebra.roots import between, floor

P, Q = parameter("p", 0), parameter("δ", 1)
p, q = Formula(P), Formula(Q)


def sqrt(number):
    return square_root(Formula(number))


def test_equal_formulas_have_one_form():
    assert (p * p - q * q) / (p - q) == p + q
    assert hash((p + q) - q) == hash(p)
    assert (p - p).number == 0


def test_formulas_pickle():
    for formula in (Formula(-3, 4), (p - 1) / (2 * q), sqrt(8) * p):
        assert pickle.loads(pickle.dumps(formula)) == formula


def test_substitution_is_simultaneous():
    assert (p / (1 + q)).substitute({P: 1 / q, Q: p}) == 1 / (q * (1 + p))
    with pytest.raises(ZeroDivisionError):
        (1 / (p - q)).substitute({P: q})


def test_dependent_radicals_cancel_exactly():
    assert sign(sqrt(2) * sqrt(3) - sqrt(6)) == 0
    assert sign(sqrt(2) * sqrt(3) - sqrt(6) + Formula(1, 10**80)) == 1
    assert simplest(sqrt(2) * sqrt(3)) == sqrt(6)


def test_radicals_leave_denominators():
    assert reduced(1 / (sqrt(2) + 1)) == sqrt(2) - 1
    assert reduced(sqrt(8) ** 2) == 8


def test_roots_come_in_order_and_without_their_conjugates():
    assert real_roots((p * p - 2) * (p - 1) * (p * p + 1), P) == (-sqrt(2), Formula(1), sqrt(2))
    (cube,) = real_roots(p**3 - sqrt(2), P)
    assert sign(cube**6 - 2) == 0 < sign(cube)


def test_between_is_the_simplest_fraction():
    assert between(Formula(1, 3), Formula(1, 2)) == Formula(2, 5)
    assert between(sqrt(2), Formula(3, 2)) == Formula(10, 7)
    assert between(None, Formula(-2)) == -3
    assert between(Formula(-1), Formula(0)) == Formula(-1, 2)
    assert floor(-sqrt(2)) == -2
    assert compare(sqrt(10**40 + 1), Formula(10**20)) == 1
