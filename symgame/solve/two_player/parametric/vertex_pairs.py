"""The pairs of vertices that may be an extreme equilibrium for some value of the parameters.

The parameters' values are covered by boxes. A pair is dropped only if the signs of its minors rule it out in each box.
"""

import itertools
from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symgame.algebra import Formula
from symgame.algebra.box_signs import Boxes
from symgame.solve.two_player.bitsets import members
from symgame.solve.two_player.labels import Labels, PartnerIndex
from symgame.solve.two_player.parametric.minors import Vertex
from symgame.solve.work import Work


class Candidate(NamedTuple):
    """Two vertices that may be an equilibrium in these boxes."""

    vertices: tuple[Vertex, Vertex]
    boxes: Boxes

    def ties(self) -> Iterator[Formula]:
        """The regrets that must be zero, and are not so for every value."""
        for own, other in (self.vertices, self.vertices[::-1]):
            yield from filter(None, (own.regrets[j] for j in members(other.played & ~own.basis)))


class Overlaps:
    """For many sets of boxes, which of them reach between another's first box and its last."""

    def __init__(self, sets: Sequence[Boxes]) -> None:
        self.firsts, self.begun = self._index([(boxes & -boxes).bit_length() for boxes in sets])
        self.lasts, self.unfinished = self._index([-boxes.bit_length() for boxes in sets])

    @staticmethod
    def _index(ends: Sequence[int]) -> tuple[list[int], list[int]]:
        order = sorted(range(len(ends)), key=ends.__getitem__)
        return sorted(ends), list(itertools.accumulate((1 << place for place in order), initial=0))

    def near(self, boxes: Boxes) -> int:
        first, last = (boxes & -boxes).bit_length(), boxes.bit_length()
        return self.begun[bisect(self.firsts, last)] & self.unfinished[bisect(self.lasts, -first)]


def candidates(firsts: Sequence[Vertex], seconds: Sequence[Vertex], work: Work) -> Iterator[Candidate]:
    """They include every extreme equilibrium, at every value, with the strategies that it really plays."""
    index = PartnerIndex([Labels(y.played, y.possible_replies) for y in seconds])
    overlapping = Overlaps([y.boxes for y in seconds])
    for x in firsts:
        partners = index.partners(Labels(x.played, x.possible_replies), overlapping.near(x.boxes))
        work.spend(partners.bit_count() // 100, "pairing the vertices")
        for y in map(seconds.__getitem__, members(partners)):
            if x.boxes & y.boxes and (boxes := x.answered_by(y.played) & y.answered_by(x.played)):
                yield Candidate((x, y), boxes)
