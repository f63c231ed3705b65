"""Whether a formula in cases has no jump."""

import itertools
from collections.abc import Sequence

from symgame.algebra import Formula, Region, Signs, Undecided, intersection, union
from symgame.calculus.signs import holds, never


def closure(region: Region) -> Region:
    return union(intersection(holds(f, signs.either(Signs.EQ)) for f, signs in cell) for cell in region.cells)


def is_continuous(cases: Sequence[tuple[Region, Formula]], given: Region) -> bool:
    """Whether it is proved that no formula divides by zero, and that they agree where their regions touch."""
    closed = [(closure(when) & given, value) for when, value in cases]
    joins = (never(x - y, Signs.NE, here & there) for (here, x), (there, y) in itertools.combinations(closed, 2))
    try:
        return all(never(value.denominator, Signs.EQ, when) for when, value in closed) and all(joins)
    except Undecided:
        return False
