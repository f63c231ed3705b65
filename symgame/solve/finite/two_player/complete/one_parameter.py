"""All equilibria of a table with one parameter.

Each branch gives an isolated equilibrium as formulas in the parameter. Where best replies tie there are continua,
mostly at single values, the thresholds, and sometimes over an interval.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from symgame.algebra import Kind, Region, reduced, sign, simplify
from symgame.algebra.sign_table import CellMask
from symgame.model.family import Family
from symgame.model.finite.play import substituted
from symgame.solve.finite.families import support_families
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.two_player.bimatrix import Bimatrix, Subtable, holds
from symgame.solve.finite.two_player.bitsets import bits
from symgame.solve.finite.two_player.labels import NashSubset, Pair, nash_subsets
from symgame.solve.finite.two_player.parametric.at_threshold import AtThreshold
from symgame.solve.finite.two_player.parametric.branches import Branches, EquilibriumBranch
from symgame.solve.merge import maximal
from symgame.solve.work import Work


class Continuum(NamedTuple):
    subset: NashSubset
    cells: CellMask


class _Placed(NamedTuple):
    family: Family
    played: Subtable
    cells: CellMask


@dataclass(frozen=True, eq=False)
class OneParameterFamilies:
    """Each `when` is short, and is to be read inside the stage's region."""

    game: Bimatrix
    stage: Stage
    found: Branches
    work: Work

    @cached_property
    def continua(self) -> list[Continuum]:
        """The maximal Nash subsets that are more than a point. Only a vertex with a tie can be in one."""
        by_cell: dict[CellMask, dict[Pair, None]] = {}
        for branch in self.found.branches:
            for pair, cells in branch.labelled.items():
                if any(vertex.best.bit_count() > vertex.played.bit_count() for vertex in pair):
                    for cell in bits(cells):
                        by_cell.setdefault(cell, {})[pair] = None
        by_pairs: dict[tuple[Pair, ...], CellMask] = {}
        for cell, pairs in by_cell.items():
            by_pairs[tuple(pairs)] = by_pairs.get(tuple(pairs), 0) | cell
        subsets = ((subset, cells) for pairs, cells in by_pairs.items() for subset in nash_subsets(pairs, self.work))
        return [Continuum(subset, cells) for subset, cells in subsets if sum(map(len, subset.vertices)) > 2]

    @cached_property
    def lasting(self) -> dict[Subtable, CellMask]:
        """The supports of the continua that last for an interval, with the cells that their families may reach."""
        reach: dict[Subtable, CellMask] = {}
        for subset, cells in self.continua:
            reach[subset.supports] = reach.get(subset.supports, 0) | self.found.line.closure(cells)
        return {played: cells for played, cells in reach.items() if cells & self.found.line.intervals}

    def families(self) -> Iterator[Family]:
        """Only a family that meets a lasting continuum can lie in it or hold a part of it, and so needs merging."""
        supports = map(self.game.support, self.lasting)
        unmerged = [family for support in supports for family in support_families(self.stage, support, self.work)]
        is_whole = self.found.line.letter.kind is Kind.WHOLE
        for family, played, cells in itertools.chain(self._points(), self._at_thresholds()):
            nested = (reach for own, reach in self.lasting.items() if holds(own, played) or holds(played, own))
            if is_whole or any(reach & cells for reach in nested):
                unmerged.append(family)
            else:
                yield family
        yield from maximal(unmerged, self.stage.region, self.work)

    def _at_thresholds(self) -> Iterator[_Placed]:
        for subset, cells in self.continua:
            if subset.supports not in self.lasting:
                for cell in bits(cells):
                    yield from (_Placed(family, subset.supports, cell) for family in self._continuum(subset, cell))

    def _points(self) -> Iterator[_Placed]:
        line, taken = self.found.line, dict[Pair, CellMask]()
        for (firsts, seconds), cells in ((subset.vertices, cells) for subset, cells in self.continua):
            taken |= {(x, y): taken.get((x, y), 0) | cells for x in firsts for y in seconds}
        listed: list[tuple[EquilibriumBranch, CellMask]] = []
        for branch in self._by_formula():
            own = sum(cells & ~taken.get(pair, 0) for pair, cells in branch.labelled.items())
            played = branch.vertices[0].played, branch.vertices[1].played
            if own & line.intervals:
                listed.append((branch, reach := line.closure(branch.cells & line.intervals | own)))
                mixes = [vertex.mix for vertex in branch.vertices]
                family = Family(self._when(reach), (), self.game.play(mixes), self.game.payoffs(mixes))
                yield _Placed(family, played, reach)
            else:
                for cell in bits(own):
                    if not any(cell & cells and self._meet(branch, other, cell) for other, cells in listed):
                        yield _Placed(self._at(cell).point(branch.vertices), played, cell)
            taken |= {pair: taken.get(pair, 0) | cells for pair, cells in branch.labelled.items()}

    def _by_formula(self) -> list[EquilibriumBranch]:
        """The branches, with those that hold on intervals and have the same formulas made one."""
        same: dict[object, EquilibriumBranch] = {}
        for branch in self.found.branches:
            is_thin = not branch.cells & self.found.line.intervals
            key = branch.vertices if is_thin else tuple(tuple(vertex.mix.items()) for vertex in branch.vertices)
            if (first := same.setdefault(key, branch)) is not branch:
                both = {pair: first.labelled.get(pair, 0) | cells for pair, cells in branch.labelled.items()}
                same[key] = EquilibriumBranch(first.vertices, first.labelled | both, first.cells | branch.cells)
        return list(same.values())

    def _meet(self, branch: EquilibriumBranch, wider: EquilibriumBranch, cell: CellMask) -> bool:
        point = {self.found.line.letter: self.found.line.threshold(cell).value}
        return all(
            not own.played & ~other.played
            and not any(sign(reduced((p - other.mix[i]).substitute(point))) for i, p in own.mix.items())
            for own, other in zip(branch.vertices, wider.vertices)
        )

    def _continuum(self, subset: NashSubset, cell: CellMask) -> Iterator[Family]:
        if sum(map(len, subset.vertices)) == 3:
            pairs = itertools.product(*subset.vertices)
            yield self._at(cell).segment([self.found.vertices_at(pair, cell) for pair in pairs])
            return
        point = {self.found.line.letter: self.found.line.threshold(cell).value}
        stage = Stage(substituted(self.stage.tree, point), self.stage.better)
        for family in support_families(stage, self.game.support(subset.supports), self.work):
            yield replace(family, when=simplify(family.when) & self._when(cell))

    def _at(self, cell: CellMask) -> AtThreshold:
        return AtThreshold(self.game, self.found.line.threshold(cell), self._when(cell))

    def _when(self, cells: CellMask) -> Region:
        return self.found.line.region(cells, self.found.domain)
