"""The pairs of vertices that may be an extreme equilibrium for some value of the parameters.

The parameters' values are covered by boxes. A pair is dropped only if the signs of its minors rule it out in each box.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symgame.algebra import Formula
from symgame.algebra.box_signs import Boxes
from symgame.solve.finite.two_player.bitsets import members
from symgame.solve.finite.two_player.labels import Labels, PartnerIndex
from symgame.solve.finite.two_player.parametric.minors import Vertex
from symgame.solve.work import Work


class Candidate(NamedTuple):
    """Two vertices that may be an equilibrium in these boxes."""

    vertices: tuple[Vertex, Vertex]
    boxes: Boxes

    def ties(self) -> Iterator[Formula]:
        """The regrets that must be zero, and are not so for every value."""
        for own, other in (self.vertices, self.vertices[::-1]):
            yield from filter(None, (own.regrets[j] for j in members(other.played & ~own.basis)))


def candidates(firsts: Sequence[Vertex], seconds: Sequence[Vertex], work: Work) -> Iterator[Candidate]:
    """They include every extreme equilibrium, at every value, with the strategies that it really plays."""
    index = PartnerIndex([Labels(y.played, y.possible_replies) for y in seconds])
    for x in firsts:
        places = members(index.partners(Labels(x.played, x.possible_replies)))
        partners = [seconds[place] for place in places if x.boxes & seconds[place].boxes]
        work.spend(len(partners) // 100, "pairing the vertices")
        for y in partners:
            if boxes := x.answered_by(y.played) & y.answered_by(x.played):
                yield Candidate((x, y), boxes)
