"""The value of a formula as a float, with roots, logarithms and powers worked out. It only ever places ink."""

import math
from collections.abc import Mapping
from functools import lru_cache

from symgame.algebra import Formula, Kind, Variable, approximate

Floats = Mapping[Variable, float]


def evaluate(formula: Formula, point: Floats) -> float:
    """Not a number where the formula has no value, or holds a letter that the point lacks."""
    try:
        values = [_letter(letter, point) for letter in formula.variables]
        top, bottom = (
            sum(number * math.prod(map(pow, values, powers)) for powers, number in part) for part in _terms(formula)
        )
        return top / bottom
    except (ArithmeticError, ValueError):
        return math.nan


@lru_cache(maxsize=1 << 10)
def _terms(formula: Formula) -> list[list[tuple[list[int], float]]]:
    return [
        [(list(map(int, powers)), float(number)) for powers, number in part.terms(formula.variables)]
        for part in (formula.numerator, formula.denominator)
    ]


def _letter(letter: Variable, point: Floats) -> float:
    if not letter.call:
        return approximate(Formula(letter)) if letter.kind is Kind.ROOT else point.get(letter, math.nan)
    function, (first, *rest) = letter.call[0], [evaluate(argument, point) for argument in letter.call[1:]]
    if function in ("log", "exp"):
        return math.log(first) if function == "log" else math.exp(first)
    base = 0 if -1e-12 < first < 0 else first  # rounding may take a zero just below itself
    return math.pow(base, 1 / rest[0] if function == "root" else rest[0])
