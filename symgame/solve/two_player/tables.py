"""Every equilibrium of a stage in which two movers have one information set each.

The equilibria are the union of the maximal Nash subsets, and each of those is the solution of its
support. The vertices of the best-reply polytopes say which supports they have.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from symgame.algebra import Kind, Region, simplify
from symgame.model.family import Family
from symgame.solve.families import support_families
from symgame.solve.merge import maximal
from symgame.solve.stage import Stage
from symgame.solve.supports import Support, Use
from symgame.solve.two_player.bimatrix import Bimatrix, bimatrix
from symgame.solve.two_player.labels import nash_subsets
from symgame.solve.two_player.minors import is_worth_sieving, minors_of
from symgame.solve.two_player.one_parameter import branches_of, has_one_parameter
from symgame.solve.two_player.possible_supports import possible_supports
from symgame.solve.two_player.strata import by_strata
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
    if has_one_parameter(stage):
        return _by_thresholds(bimatrix(stage, work), stage, work)
    if [v.kind for v in stage.variables] == [Kind.REAL] * 2 and {*stage.region.variables} <= {*stage.variables}:
        game = bimatrix(stage, work)
        return by_strata(game, stage, work) if is_worth_sieving(game) else None
    return None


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
    for played, _ in possible_supports(minors_of(game, stage, work), work):
        yield from support_families(stage, game.support(played), work)
