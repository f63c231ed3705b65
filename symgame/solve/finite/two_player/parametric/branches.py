"""The extreme equilibria of a table with one parameter, for all its values at once.

The roots of the minors cut the real line into cells, in each of which every minor keeps its sign. So the labels of
each vertex, and the cells in which two vertices are an equilibrium, are read off a table of signs.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple, TypeAlias

from flint import fmpz_mpoly

from symgame.algebra import Kind
from symgame.algebra.sign_table import CellMask, SignTable, bounds_of
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.two_player.bimatrix import Bimatrix
from symgame.solve.finite.two_player.bitsets import members
from symgame.solve.finite.two_player.labels import Labels, Pair, PartnerIndex
from symgame.solve.finite.two_player.parametric.dominance_cases import DominanceCases
from symgame.solve.finite.two_player.parametric.minors import Key, Minors, Vertex, minors_of
from symgame.solve.finite.two_player.parametric.vertex_pairs import Candidate, candidates
from symgame.solve.work import Work

FEW_VERTICES = 1000
MOST_PARTNERS = 4
MinorSigns: TypeAlias = dict[tuple[Minors, Key], tuple[CellMask, CellMask]]


class _Labelled(NamedTuple):
    vertex: Vertex
    labels: Labels
    cells: CellMask


class EquilibriumBranch(NamedTuple):
    """Two vertices, and the cells in which they are an equilibrium, by the labels that they have there."""

    vertices: tuple[Vertex, Vertex]
    labelled: dict[Pair, CellMask]
    cells: CellMask


@dataclass(frozen=True)
class Branches:
    line: SignTable
    domain: CellMask
    branches: list[EquilibriumBranch]  # those that hold on an interval come first

    @cached_property
    def _by_pair(self) -> dict[Pair, list[EquilibriumBranch]]:
        found: dict[Pair, list[EquilibriumBranch]] = {}
        for branch in self.branches:
            for pair in branch.labelled:
                found.setdefault(pair, []).append(branch)
        return found

    def vertices_at(self, pair: Pair, cell: CellMask) -> tuple[Vertex, Vertex]:
        return next(branch.vertices for branch in self._by_pair[pair] if branch.labelled[pair] & cell)


def has_one_parameter(stage: Stage) -> bool:
    """Whether the stage's only variable is a parameter, and its region speaks of no other."""
    variables = stage.variables
    return (
        len(variables) == 1 and Kind.ROOT < variables[0].kind < Kind.FREE and {*stage.region.variables} <= {*variables}
    )


def branches_of(game: Bimatrix, stage: Stage, cases: DominanceCases, work: Work) -> Branches:
    (letter,), sides = stage.variables, minors_of(game, stage, work, cases.parts)
    vertices = {
        part: _with_partners([sides[0].vertices_among(*part), sides[1].vertices_among(*part[::-1])], work)
        for part in cases.parts
    }
    minors = _minors_in([own for both in vertices.values() for own in both])
    work.spend(len(minors) // 10, "isolating the thresholds")
    line = SignTable(letter, [*minors.values(), *cases.polynomials, *bounds_of(stage.region, letter)])
    signs, domain = {key: line.signs(minor) for key, minor in minors.items()}, line.cells(stage.region)
    found: dict[tuple[Vertex, Vertex], dict[Pair, CellMask]] = {}
    for part, cells in cases.cells(line, domain).items():
        firsts, seconds = (_labelled(own, signs, cells, line) for own in vertices[part])
        for x, y in _complementary(firsts, seconds, work):
            found.setdefault((x.vertex, y.vertex), {})[x.labels, y.labels] = x.cells & y.cells
    branches = [EquilibriumBranch(pair, labelled, sum(labelled.values())) for pair, labelled in found.items()]
    return Branches(line, domain, sorted(branches, key=lambda branch: not branch.cells & line.intervals))


def _minors_in(lists: Iterable[Sequence[Vertex]]) -> dict[tuple[Minors, Key], fmpz_mpoly]:
    keys = ((vertex.minors, key) for own in lists for vertex in own for key, _ in vertex.terms.values())
    return {(minors, key): minors.polynomials[key] for minors, key in dict.fromkeys(keys)}


def _with_partners(sides: list[list[Vertex]], work: Work) -> list[list[Vertex]]:
    """Of many vertices, those that the boxes give a partner; or all, if ties give them too many to try."""
    if (count := len(sides[0]) + len(sides[1])) < FEW_VERTICES:
        return sides
    found = list(itertools.islice(candidates(sides[0], sides[1], work), MOST_PARTNERS * count))
    if len(found) == MOST_PARTNERS * count:
        return sides
    pairs = [candidate.vertices for candidate in found if _ties_can_hold(candidate)]
    return [list(dict.fromkeys(pair[side] for pair in pairs)) for side in (0, 1)]


def _labelled(vertices: Sequence[Vertex], signs: MinorSigns, cells: CellMask, line: SignTable) -> list[_Labelled]:
    """A vertex with a tie has many bases. Those that add no interval keep only the cells that they add."""
    every = [_Labelled(v, labels, own) for v in vertices for labels, own in _labels(v, signs, cells).items()]
    lasting: dict[Vertex, bool] = {}
    covered: dict[Labels, CellMask] = {}
    for vertex, labels, own in every:
        if own & line.intervals & ~covered.get(labels, 0):
            lasting[vertex], covered[labels] = True, covered.get(labels, 0) | own
    kept = [each for each in every if each.vertex in lasting]
    for _, labels, own in kept:
        covered[labels] = covered.get(labels, 0) | own
    for vertex, labels, own in every:
        if new := own & ~covered.get(labels, 0):
            covered[labels] = covered.get(labels, 0) | own
            kept.append(_Labelled(vertex, labels, new))
    return kept


def _complementary(
    firsts: Sequence[_Labelled], seconds: Sequence[_Labelled], work: Work
) -> Iterator[tuple[_Labelled, _Labelled]]:
    index = PartnerIndex([y.labels for y in seconds])
    for x in firsts:
        partners = [seconds[place] for place in members(index.partners(x.labels)) if x.cells & seconds[place].cells]
        work.spend(len(partners) // 20, "pairing the vertices")
        yield from ((x, y) for y in partners)


def _ties(vertices: Sequence[Vertex]) -> Iterator[fmpz_mpoly]:
    for own, other in (vertices, vertices[::-1]):
        yield from (own.minors.polynomials[own.terms[~j][0]] for j in members(other.played & ~own.basis))


def _ties_can_hold(candidate: Candidate) -> bool:
    ties = [tie for tie in _ties(candidate.vertices) if not tie.is_zero()]
    return not ties or not reduce(lambda common, tie: common.gcd(tie), ties).is_constant()


def _labels(vertex: Vertex, signs: MinorSigns, cells: CellMask) -> dict[Labels, CellMask]:
    """The cells among these in which the vertex exists, by its best replies there."""
    ties = []
    for term, (key, sign) in vertex.terms.items():
        positive, zero = signs[vertex.minors, key]
        positive = positive if sign > 0 else ~(positive | zero)
        cells &= positive if term >= 0 else positive | zero
        if term < 0:
            ties.append((1 << ~term, zero))
    parts = {vertex.basis: cells} if cells else {}
    for reply, zero in ties:
        if zero & cells:
            split = (((best, own & ~zero), (best | reply, own & zero)) for best, own in parts.items())
            parts = {best: own for both in split for best, own in both if own}
    return {Labels(vertex.played, best): own for best, own in parts.items()}
