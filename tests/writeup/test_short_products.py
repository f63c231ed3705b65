"""Products of powers with letters in their exponents are short, and keep their values."""

from itertools import product

import pytest

from symgame.algebra import ONE, Formula, Kind, Signs, Variable, where
from symgame.algebra.writing.spelling import typeset
from symgame.algebra.writing.symbolic import to_sympy
from symgame.calculus.functions import power
from symgame.writeup.continuous.types.auction.formulas import spelled
from symgame.writeup.plots.floats import evaluate
from symgame.writeup.textbook.short_products import short_products

LETTERS = Variable(Kind.REAL, 0, "a"), Variable(Kind.REAL, 1, "t"), Variable(Kind.FREE, 0, "v")
a, t, v = map(Formula, LETTERS)
GIVEN = where(a, Signs.GT) & where(a - 1, Signs.LT) & where(v, Signs.GE)
POINTS = [dict(zip(LETTERS, values)) for values in ((0.3, -1.7, 0.6), (0.85, 2.5, 7.0))]


def assert_same_value(formula):
    ways, printed = list(short_products(formula, GIVEN)), to_sympy(spelled(formula, GIVEN))
    for point in POINTS:
        expected = pytest.approx(evaluate(formula, point))
        for size, powers in ways:
            value = evaluate(size, point)
            for base, exponent in powers:
                value *= evaluate(base, point) ** evaluate(exponent, point)
            assert value == expected
        named = {letter.name: value for letter, value in point.items()}
        assert float(printed.subs({x: named[x.name] for x in printed.free_symbols})) == expected


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ((a + 1) * power(a, a) * power(v, a + 1) / power(a + 1, a + 1), "(a/(a + 1))^a·v^(a + 1)"),
        (power(a / (a + 1), a + 1) * (a + 1) / (a * (a + 2)), "(a/(a + 1))^a/(a + 2)"),
        (power(a, a) * power(v, a) / power(a + 1, a), "(av/(a + 1))^a"),
        (power(1 - a, 1 - a) * power(2 - a, a - 1) / (3 - a), "((1 - a)/(2 - a))^(1 - a)/(3 - a)"),
        (power(a / (a + 1), a) * power(Formula(100), a + 2) / 10000, "(100a/(a + 1))^a"),
    ],
)
def test_like_exponents_are_joined(formula, text):
    assert typeset(spelled(formula, GIVEN)).replace("−", "-") == text
    assert_same_value(formula)


def test_every_rewriting_keeps_the_value():
    bases = [a / (a + 1), 12 * v * (a - 1) / (a - 2), t * t / 6]
    seconds = [power(a + 1, -a - 2), power(v, a + 1), power(Formula(6), 2 * a), power(1 - a, 1 / a)]
    for base, exponent, second, size in product(bases, (a, a - 1, 1 / a), seconds, (ONE, (a - 1) * t / (4 * a))):
        assert_same_value(size * power(base, exponent) * second)
