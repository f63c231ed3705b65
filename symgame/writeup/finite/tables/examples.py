"""Plain values of the parameters inside a region, at which a picture is drawn."""

import itertools
from collections.abc import Iterable

from symgame.algebra import Formula, Kind, Point, Region, Signs, Undecided, factors_of, holds_at, sample, sign_at
from symgame.algebra.roots import floor
from symgame.algebra.writing.notation import Letter, relation
from symgame.algebra.writing.tidy import tidy
from symgame.model.game import Game
from symgame.render.document import Inline, Math, joined

PLAIN = tuple(Formula(*pair) for pair in ((1, 1), (2, 1), (3, 1), (1, 2), (4, 1), (-1, 1), (1, 4), (3, 4), (0, 1)))
MOST_TRIED = 2_000


def example_in(region: Region, game: Game, avoiding: Iterable[Region] = ()) -> Point | None:
    """If it can, off the boundaries of the region and of those to avoid. None if no point is known."""
    cells = (cell for each in (region, *avoiding) for cell in each.cells)
    equations = {f for cell in region.cells for c in cell if c.signs is Signs.EQ for f in factors_of(c.polynomial)}
    edges = {f for cell in cells for c in cell for f in factors_of(c.polynomial)} - equations
    edges = {edge for edge in edges if {*edge.letters} <= {*game.parameters}}
    ranges = ([v for v in PLAIN if p.kind is Kind.REAL or v == floor(v)] for p in game.parameters)
    for values in itertools.islice(itertools.product(*ranges), MOST_TRIED):
        point = dict(zip(game.parameters, values))
        if holds_at(region & game.domain, point) and all(sign_at(edge, point) for edge in edges):
            return point
    try:
        found = sample(region & game.domain)
    except Undecided:
        return None
    return None if found is None else {parameter: found.get(parameter, Formula(0)) for parameter in game.parameters}


def values_of(point: Point) -> Inline:
    return joined(Math(relation(Letter(letter.name), "=", tidy(value))) for letter, value in point.items())
