"""A proof that a cell has no point in its box, by halving the box, for polynomials of degree one in each variable.

Such a polynomial takes its least and its greatest value at corners, and its value in the middle of an
edge is the mean of those at the ends. So the corners' values rule out a part of the box exactly.
"""

import itertools
import math

from symgame.algebra.box import box_of
from symgame.algebra.formula import Formula
from symgame.algebra.meter import report
from symgame.algebra.region import Cell, Region, Signs

MOST_VARIABLES = 8
MOST_CORNERS = 600_000  # over all the parts that are looked at
DEEPEST = 12  # halvings along each variable


def is_ruled_out(cell: Cell) -> bool:
    """True only if the cell is proved empty. Conditions of higher degree are left out, which only enlarges it."""
    variables, box = Region((cell,)).variables, box_of(cell) or {}
    ends = [[bound.value for bound in box.get(variable, ()) if bound] for variable in variables]
    if len(variables) > MOST_VARIABLES or any(len(pair) < 2 for pair in ends):
        return False
    corners = [dict(zip(variables, values)) for values in itertools.product(*ends)]
    usable = [(f, signs) for f, signs in cell if len(f.variables) > 1 and all(f.degree(v) < 2 for v in variables)]
    pending = [(0, [(_whole([f.substitute(corner) for corner in corners]), signs) for f, signs in usable])]
    for _ in range(MOST_CORNERS // len(corners)):
        if not pending:
            return True
        depth, conditions = pending.pop()
        report(1 + len(corners) * len(conditions) // 200)
        ranges = [_signs_among(values) for values, _ in conditions]
        if all(possible & signs for possible, (_, signs) in zip(ranges, conditions)):
            if depth > DEEPEST * len(variables):
                return False  # a point of the cell is near, or in, this part
            undecided = [pair for possible, pair in zip(ranges, conditions) if not possible.within(pair[1])]
            bit = 1 << depth % len(variables)
            pending += [(depth + 1, [(_half(values, bit, side), s) for values, s in undecided]) for side in (0, bit)]
    return False


def _whole(constants: list[Formula]) -> list[int]:
    """Only signs matter, so the values are scaled to whole numbers, which are much quicker than fractions."""
    numbers = [constant.number for constant in constants if constant.number is not None]
    scale = math.lcm(*(int(number.q) for number in numbers))
    return [int((number * scale).p) for number in numbers]


def _signs_among(values: list[int]) -> Signs:
    low, high = min(values), max(values)
    return Signs((low < 0) + 2 * (low <= 0 <= high) + 4 * (high > 0))


def _half(values: list[int], bit: int, side: int) -> list[int]:
    """Twice the values at the corners of the half on one side; corner i ^ bit is across the cut from corner i."""
    return [value + (value if i & bit == side else values[i ^ bit]) for i, value in enumerate(values)]
