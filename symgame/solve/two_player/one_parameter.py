"""The extreme equilibria of a table with one letter, in every cell of the letter's line at once.

Between two roots of the minors nothing changes but the formulas' values. So the labels of each
candidate, and the cells in which it is an equilibrium, are read off the minors' exact signs.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

from flint import fmpz_mpoly

from symgame.algebra import Formula, Kind, Region, Signs
from symgame.solve.stage import Stage
from symgame.solve.two_player.bimatrix import Bimatrix
from symgame.solve.two_player.candidates import Candidate, candidates
from symgame.solve.two_player.labels import Labels, Pair, members
from symgame.solve.two_player.line import Cells, Line, dense
from symgame.solve.two_player.minors import Key, Minors, Vertex, minors_of
from symgame.solve.work import Work


class Branch(NamedTuple):
    """Two vertices, and the cells in which they are an equilibrium, by the labels that they have there."""

    vertices: tuple[Vertex, Vertex]
    labelled: dict[Pair, Cells]
    cells: Cells


@dataclass(frozen=True)
class Branches:
    line: Line
    domain: Cells
    branches: list[Branch]  # those that hold on an interval come first

    @cached_property
    def _by_pair(self) -> dict[Pair, list[Branch]]:
        found: dict[Pair, list[Branch]] = {}
        for branch in self.branches:
            for pair in branch.labelled:
                found.setdefault(pair, []).append(branch)
        return found

    def vertices_at(self, pair: Pair, cell: Cells) -> tuple[Vertex, Vertex]:
        return next(branch.vertices for branch in self._by_pair[pair] if branch.labelled[pair] & cell)


def has_one_parameter(stage: Stage) -> bool:
    """Whether the stage's only variable is a parameter, and its region speaks of no other."""
    variables = stage.variables
    return (
        len(variables) == 1 and Kind.ROOT < variables[0].kind < Kind.FREE and {*stage.region.variables} <= {*variables}
    )


def branches_of(game: Bimatrix, stage: Stage, work: Work) -> Branches:
    (letter,) = stage.variables
    likely = list(filter(_ties_can_hold, candidates(minors_of(game, stage, work), work)))
    vertices = dict.fromkeys(vertex for candidate in likely for vertex in candidate.vertices)
    keys = dict.fromkeys((vertex.minors, key) for vertex in vertices for key, _ in vertex.terms.values())
    bounds = dict.fromkeys(condition.polynomial for cell in stage.region.cells for condition in cell)
    work.spend(len(keys) // 4, "isolating the thresholds")
    polynomials = [minors.polynomials[key] for minors, key in keys] + [f.top_in(stage.variables) for f in bounds]
    line = Line(letter, map(dense, polynomials))
    signs = dict(zip(keys, line.signs))
    domain = _cells_of(stage.region, dict(zip(bounds, line.signs[len(keys) :])), line)
    labels = {vertex: _labels(vertex, signs, domain) for vertex in vertices}
    branches = []
    for (x, y), _ in likely:
        labelled = {
            (first, second): own & other
            for first, own in labels[x].items()
            for second, other in labels[y].items()
            if own & other and not first.played & ~second.best and not second.played & ~first.best
        }
        if labelled:
            branches.append(Branch((x, y), labelled, sum(labelled.values())))
    return Branches(line, domain, sorted(branches, key=lambda branch: not branch.cells & line.intervals))


def _ties(vertices: Sequence[Vertex]) -> Iterator[fmpz_mpoly]:
    for own, other in (vertices, vertices[::-1]):
        yield from (own.minors.polynomials[own.terms[~j][0]] for j in members(other.played & ~own.basis))


def _ties_can_hold(candidate: Candidate) -> bool:
    ties = [tie for tie in _ties(candidate.vertices) if not tie.is_zero()]
    return not ties or not reduce(lambda common, tie: common.gcd(tie), ties).is_constant()


def _cells_of(region: Region, signs: dict[Formula, tuple[Cells, Cells]], line: Line) -> Cells:
    found = 0
    for cell in region.cells:
        cells = line.everywhere
        for polynomial, allowed in cell:
            positive, zero = signs[polynomial]
            by_sign = {Signs.LT: ~(positive | zero), Signs.EQ: zero, Signs.GT: positive}
            cells &= sum(own for sign, own in by_sign.items() if sign.within(allowed))
        found |= cells
    return found


def _labels(vertex: Vertex, signs: dict[tuple[Minors, Key], tuple[Cells, Cells]], cells: Cells) -> dict[Labels, Cells]:
    """The cells among these in which the vertex exists, by its best replies there."""
    ties = []
    for term, (key, sign) in vertex.terms.items():
        positive, zero = signs[vertex.minors, key]
        positive = positive if sign > 0 else ~(positive | zero)
        cells &= positive if term >= 0 else positive | zero
        ties += [(1 << ~term, zero)] if term < 0 else []
    parts = {vertex.basis: cells} if cells else {}
    for reply, zero in ties:
        if zero & cells:
            split = (((best, own & ~zero), (best | reply, own & zero)) for best, own in parts.items())
            parts = {best: own for both in split for best, own in both if own}
    return {Labels(vertex.played, best): own for best, own in parts.items()}
