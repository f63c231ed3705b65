"""Chooses plain values of the parameters, well inside a region, at which a picture is not lopsided."""

from collections.abc import Sequence
from math import isfinite, log
from random import Random

from symgame.algebra import Formula, Kind, Region, Signs, Undecided, Variable, approximate, sample
from symgame.writeup.plots.floats import Floats, evaluate

PLAIN = (
    *map(Formula, (1, 2, 3, 4)),
    Formula(1, 2),
    *map(Formula, (6, 5, 10, 8, 12)),
    *(Formula(*pair) for pair in ((1, 4), (3, 4), (0, 1), (-1, 1), (20, 1), (1, 10), (100, 1), (1, 3), (2, 3))),
)
TRIES = 3000


def plain_values(
    parameters: Sequence[Variable], region: Region, sizes: Sequence[Formula], marks: Sequence[Formula] = ()
) -> dict[Variable, Formula] | None:
    """Values, if any are found, at which the sizes are of one order and no parameters or marks meet by chance."""
    random, floats = Random(0), list(map(approximate, PLAIN))
    options = [[i for i, x in enumerate(floats) if v.kind is not Kind.WHOLE or x.is_integer()] for v in parameters]
    tried = dict.fromkeys(tuple(own[int(len(own) * random.random() ** 2)] for own in options) for _ in range(TRIES))
    scored = []
    for ranks in tried:
        point = {parameter: floats[rank] for parameter, rank in zip(parameters, ranks)}
        if _is_well_inside(region, point):
            found = [x for size in sizes if isfinite(x := abs(evaluate(size, point))) and x > 1e-9] or [1]
            repeats = len(ranks) - len({*ranks}) + len({*marks}) - len({round(evaluate(x, point), 9) for x in marks})
            scored.append((sum(ranks) + 30 * repeats + 10 * log(max(found) / min(found)), ranks))
    if scored:
        return {parameter: PLAIN[rank] for parameter, rank in zip(parameters, min(scored)[1])}
    try:
        exact = None if any(letter.call for letter in region.variables) else sample(region)
    except Undecided:
        return None
    return None if exact is None else {parameter: exact.get(parameter, PLAIN[0]) for parameter in parameters}


def _is_well_inside(region: Region, point: Floats) -> bool:
    def holds(value: float, signs: Signs) -> bool:
        return abs(value) > 1e-9 and signs.allows(1 if value > 0 else -1)

    return any(all(holds(evaluate(f, point), signs) for f, signs in cell) for cell in region.cells)
