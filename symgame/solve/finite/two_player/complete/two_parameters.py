"""All equilibria of a table with two parameters.

Each support has a family for each pair of the players' charts (see `faces`): typically single equilibria over an area
of the parameters' plane, segments along a curve, and larger sets at a point. A family that has an equilibrium with no
best reply outside its support lies in no other family, so only the rest need merging.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from symgame.algebra import simplify, union
from symgame.model.family import Family
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.two_player.bimatrix import Bimatrix
from symgame.solve.finite.two_player.complete.faces import Chart, Face
from symgame.solve.finite.two_player.complete.possible_supports import possible_supports
from symgame.solve.finite.two_player.complete.stratum import Stratum
from symgame.solve.finite.two_player.parametric.minors import minors_of
from symgame.solve.merge import maximal
from symgame.solve.work import Work

MOST_TO_SIMPLIFY = 40  # in a longer answer, only the conditions that the boxes prove implied are dropped


class _Found(NamedTuple):
    family: Family
    strata: Sequence[Stratum]

    def may_lie_in(self, other: "_Found") -> bool:
        sides = zip(self.strata[0].charts, other.strata[0].charts)
        return (
            self is not other
            and all(not own.face.played & ~wider.face.played for own, wider in sides)
            and len(self.family.free) <= len(other.family.free)
            and any(own.boxes & wider.boxes for own in self.strata for wider in other.strata)
        )


def two_parameter_families(game: Bimatrix, stage: Stage, work: Work) -> Iterator[Family]:
    """Maximal families, whose conditions are to be read inside the stage's region."""
    found = [each for charts in _charts(game, stage, work) for each in _solved(game, charts, stage, work)]
    doubtful: set[int] = set()
    for each in found:
        if not any(stratum.has_strict_part for stratum in each.strata):
            hosts = list(filter(each.may_lie_in, found))
            doubtful.update(map(id, [each, *hosts] if hosts else []))
    for family in (each.family for each in found if id(each) not in doubtful):
        yield replace(family, when=simplify(family.when, stage.region)) if len(found) <= MOST_TO_SIMPLIFY else family
    yield from maximal([each.family for each in found if id(each) in doubtful], stage.region, work)


def _charts(game: Bimatrix, stage: Stage, work: Work) -> Iterator[Sequence[Chart]]:
    sides = minors_of(game, stage, work)
    for played, boxes in possible_supports(sides, work):
        faces = [Face(game, side, sides[side], played[side], played[1 - side]) for side in (0, 1)]
        yield from itertools.product(*(face.charts(stage.region, boxes) for face in faces))


def _solved(game: Bimatrix, charts: Sequence[Chart], stage: Stage, work: Work) -> Iterable[_Found]:
    work.spend(5, "solving the supports")
    strata = [
        Stratum(charts, determinant_signs, stage.region) for determinant_signs in itertools.product((1, -1), repeat=2)
    ]
    if not (strata := [stratum for stratum in strata if not stratum.is_empty()]):
        return []
    mixes, when = [chart.mix for chart in charts], union(stratum.when for stratum in strata)
    free = tuple(sorted(variable for chart in charts for variable in chart.free.values()))
    return [_Found(Family(when, free, game.play(mixes), game.payoffs(mixes)), strata)]
