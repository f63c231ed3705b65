"""Continuous distributions, and exact expected values of piecewise formulas."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, Variable, intersection
from symgame.calculus.functions import depends_on, derivative
from symgame.calculus.integration import Piece, integral
from symgame.calculus.signs import holds


class Distribution(NamedTuple):
    """Of the variable, between two ends. None is an infinite end."""

    variable: Variable
    low: Formula | None
    high: Formula | None
    cdf: tuple[tuple[Region, Formula], ...]  # in cases that divide the support; most often there is one

    @property
    def support(self) -> Region:
        return self._between(Formula(self.variable), Signs.GE)

    def strictly_around(self, value: Formula) -> Region:
        return self._between(value, Signs.GT)

    def _between(self, value: Formula, signs: Signs) -> Region:
        ends = ((self.low, 1), (self.high, -1))
        return intersection(holds((value - end) * side, signs) for end, side in ends if end is not None)

    @property
    def is_uniform(self) -> bool:
        return len(self.cdf) == 1 and not depends_on(derivative(self.cdf[0][1], self.variable), [self.variable])


def supports(distributions: Iterable[Distribution]) -> Region:
    return intersection(distribution.support for distribution in distributions)


def expected(pieces: Sequence[Piece], distributions: Sequence[Distribution], given: Region) -> list[Piece]:
    """Over independent draws, in cases that divide `given`, which says nothing of these draws.

    The pieces must not overlap, and the values are zero outside them. Raises NoClosedForm.
    """
    for position, distribution in enumerate(distributions):
        variable = distribution.variable
        weighted = [
            Piece(when & part & distribution.support, tuple(value * derivative(cdf, variable) for value in values))
            for when, values in pieces
            for part, cdf in distribution.cdf
        ]
        pieces = integral(weighted, variable, given & supports(distributions[position + 1 :]))
    return list(pieces)
