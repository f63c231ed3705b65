import random

import pytest
import sympy

import symgame
from symgame.algebra import Formula, parameter, product, total
from symgame.algebra.writing.collecting import collected
from symgame.algebra.writing.spelling import python

INSPECTION = """
players Firm, State
param s in (0, 1)
param R1, R2, C1, C2, C3, F, G, H > 0
table Firm, State:
          | check                      | trust
    clean | (1 + s)R1 - C1 + G, -C3    | (1 + s)R1 - C1, 0
    fake  | (1 - s)R2 - C2 - F, F - C3 | (1 - s)R2 - C2, -H
"""
LETTERS = [Formula(parameter(name, i)) for i, name in enumerate("abcdefgh")]


def test_terms_are_collected_by_the_sums_that_matter():
    a, b, c, d, e, f, g, h = LETTERS
    wholes = tuple((whole, None) for whole in (a + b, c + d, e - f, g + h))
    written = python(collected((a + b) * (c + d) + (e - f) * (g + h), wholes))
    assert sorted(written.split(") + (")) in (
        ["(a + b)*(c + d", "e - f)*(g + h)"],
        ["(e - f)*(g + h", "a + b)*(c + d)"],
    )


@pytest.mark.parametrize("seed", range(40))
def test_collecting_keeps_the_value(seed):
    rng = random.Random(seed)
    sums = [
        total(rng.choice([1, -1, 2]) * letter for letter in rng.sample([*LETTERS, Formula(1)], 3)) for _ in range(4)
    ]
    top = total(rng.choice([1, -1, 3]) * product(rng.choices([*sums, *LETTERS], k=2)) for _ in range(3))
    formula = top / rng.choice([Formula(1), Formula(-2), sums[0], sums[1] ** 2])
    written = python(collected(formula, tuple((whole, None) for whole in sums)))
    point = {letter.variables[0]: rng.randrange(10**6) for letter in LETTERS}
    value = formula.substitute({variable: Formula(number) for variable, number in point.items()}).number
    names = {variable.name: sympy.Integer(number) for variable, number in point.items()}
    assert sympy.parse_expr(written, names) == sympy.Rational(int(value.p), int(value.q))


def test_the_deciding_difference_is_named_unlike_any_parameter():
    text = str(symgame.parse(INSPECTION).solve())
    assert "Here Δ₁ = " in text
    assert "−Δ₁/(F + G)" in text
    assert "R1·(s + 1)" in text
    assert "Γ₁" in str(symgame.parse(INSPECTION.replace("H", "Delta")).solve())


def test_an_equation_in_a_row_is_used_in_its_payoffs():
    game = "players A\nparam a, b, c, d\nA moves:\n    l: a - b - c + d\n    r: d"
    (tie,) = (line for line in str(symgame.parse(game).solve()).splitlines() if "a = b + c" in line)
    assert tie.split()[-1] == "d"
    assert "−" not in tie
