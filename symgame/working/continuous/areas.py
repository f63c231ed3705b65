"""The integrals over an unseen draw that add up to an expected payoff."""

from collections.abc import Sequence
from typing import NamedTuple

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    Variable,
    simplify,
)
from symgame.algebra.projection import bounds_on
from symgame.calculus.distributions import Distribution
from symgame.calculus.functions import calls_in, depends_on, derivative
from symgame.calculus.integration import Piece
from symgame.calculus.signs import possible
from symgame.calculus.volumes import with_volume


class Area(NamedTuple):
    amount: Formula
    density: Formula
    variable: Variable
    low: Formula | None
    high: Formula | None


def areas_of(pieces: Sequence[Piece], draws: Sequence[Distribution], given: Region) -> tuple[Area, ...]:
    """Empty unless there is one draw, and each case is one range of it, but for ties."""
    draw, found = draws[0], []
    if draws[1:] or draw.cdf[1:]:
        return ()
    for when, (value,) in (piece for piece in pieces if piece.values[0]):
        inside = with_volume(when & draw.support & given, [draw.variable])
        for cell in simplify(inside, given).cells:
            if any(f.degree(draw.variable) > 1 or calls_in([f]) or not depends_on(f, [draw.variable]) for f, _ in cell):
                return ()
            (_, bounds), *others = (case for case in bounds_on(cell, draw.variable) if possible(case[0] & given).cells)
            ends = {side: end for end, side in bounds}
            if others or len(ends) < len(bounds):
                return ()
            density = derivative(draw.cdf[0][1], draw.variable)
            found.append(Area(value, density, draw.variable, ends.get(Signs.GT), ends.get(Signs.LT)))
    return tuple(sorted(found, key=lambda area: (area.low not in (None, draw.low), area.high in (None, draw.high))))
