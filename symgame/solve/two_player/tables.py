"""Every equilibrium of a stage in which two movers have one information set each.

The equilibria are the union of the maximal Nash subsets, and each of those is the solution of its
support. The vertices of the best-reply polytopes say which supports they have.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from symgame.algebra import Kind, Region, simplify
from symgame.model.family import Family
from symgame.solve.families import support_families
from symgame.solve.merge import maximal
from symgame.solve.stage import Stage
from symgame.solve.supports import Support, Use
from symgame.solve.two_player.bimatrix import Bimatrix, bimatrix
from symgame.solve.two_player.labels import bits, nash_subsets
from symgame.solve.two_player.minors import Boxes, Vertex, candidates, vertices_of
from symgame.solve.two_player.one_parameter import branches_of, has_one_parameter
from symgame.solve.two_player.thresholds import Thresholds
from symgame.solve.two_player.vertex_enumeration import extreme_pairs, mix_at
from symgame.solve.work import Work


def table_equilibria(stage: Stage, work: Work) -> Iterable[Family] | None:
    """None where this method does not apply."""
    if not _applies(stage):
        return None
    return (_by_supports if stage.variables else _by_subsets)(bimatrix(stage, work), stage, work)


def maximal_families(stage: Stage, work: Work) -> Iterator[Family] | None:
    """For a whole game: families that need no merging, with short conditions to be read inside the stage's region."""
    if not _applies(stage):
        return None
    if not stage.variables:
        families = _by_subsets(bimatrix(stage, work), stage, work)
        return (replace(family, when=simplify(family.when)) for family in families)
    return _by_thresholds(bimatrix(stage, work), stage, work) if has_one_parameter(stage) else None


def _applies(stage: Stage) -> bool:
    choosers = [at.player for at in stage.tree.members if len(at.actions) > 1]
    return len(choosers) == 2 and choosers[0] != choosers[1] and len(stage.letters) <= 2


def _by_subsets(game: Bimatrix, stage: Stage, work: Work) -> Iterator[Family]:
    for subset in nash_subsets(extreme_pairs(game, work), work):
        if all(len(vertices) == 1 for vertices in subset.vertices):
            mixes = [mix_at(game, side, vertices[0]) for side, vertices in enumerate(subset.vertices)]
            yield Family(Region.EVERYWHERE, (), game.play(mixes), game.payoffs(mixes))
        else:
            yield from support_families(stage, game.support(subset.supports), work)


def _by_thresholds(game: Bimatrix, stage: Stage, work: Work) -> Iterator[Family]:
    found = Thresholds(game, stage, branches_of(game, stage, work), work)
    supports = [game.support(played) for played in found.lasting]
    unmerged = [family for support in supports for family in support_families(stage, support, work)]
    for family in found.families():
        if stage.letters[0].kind is Kind.REAL and not any(_is_nested(family, support) for support in supports):
            yield family
        else:
            unmerged.append(family)
    yield from maximal(unmerged, stage.region, work)


def _is_nested(family: Family, support: Support) -> bool:
    """Only then can a continuum that lasts for an interval hold the family, or lie in it at a threshold."""
    pairs = [(bool(p), use is Use.IN) for at, uses in support.items() for p, use in zip(family.play[at], uses)]
    return (True, False) not in pairs or (False, True) not in pairs


def _by_supports(game: Bimatrix, stage: Stage, work: Work) -> Iterator[Family]:
    """A Nash subset's support is a union of extreme equilibria's, and so is each step on the way to it."""
    sides = vertices_of(game, stage, work)
    extremes: dict[tuple[int, int], Boxes] = {}
    for (x, y), boxes in candidates(*sides, work):
        extremes[x.played, y.played] = extremes.get((x.played, y.played), 0) | boxes
    pending, seen = list(extremes), set(extremes)
    for rows, columns in pending:
        work.spend(1, "searching the supports")
        if boxes := _in_full(sides[0], rows, columns) & _in_full(sides[1], columns, rows):
            yield from support_families(stage, game.support((rows, columns)), work)
            unions = dict.fromkeys((rows | i, columns | j) for (i, j), where in extremes.items() if where & boxes)
            pending += [union for union in unions if union not in seen]
            seen.update(unions)


def _in_full(vertices: Sequence[Vertex], played: int, replies: int) -> Boxes:
    """The boxes in which a mix of all these strategies may have all these best replies."""
    usable = [(v.played, v.answered_by(replies)) for v in vertices if not v.played & ~played]
    everywhere = -1
    for strategy in bits(played):
        somewhere = 0
        for own, boxes in usable:
            somewhere |= boxes if own & strategy else 0
        everywhere &= somewhere
    return everywhere
