"""The supports that a maximal Nash subset may have for some value of the parameters.

None is missed, but some may have no equilibrium: only those that the signs on the boxes rule out are dropped.
"""

from collections.abc import Iterator, Sequence

from symgame.algebra.box_signs import Boxes
from symgame.solve.finite.two_player.bitsets import bits
from symgame.solve.finite.two_player.parametric.minors import Minors, Vertex
from symgame.solve.finite.two_player.parametric.vertex_pairs import candidates
from symgame.solve.work import Work


def possible_supports(sides: Sequence[Minors], work: Work) -> Iterator[tuple[tuple[int, int], Boxes]]:
    """A Nash subset's support is a union of extreme equilibria's, and so is each step on the way to it."""
    extremes: dict[tuple[int, int], Boxes] = {}
    firsts, seconds = (side.vertices for side in sides)
    for (x, y), boxes in candidates(firsts, seconds, work):
        extremes[x.played, y.played] = extremes.get((x.played, y.played), 0) | boxes
    pending, seen = list(extremes), set(extremes)
    for rows, columns in pending:
        work.spend(1, "searching the supports")
        if boxes := _support_boxes(sides[0].vertices, rows, columns) & _support_boxes(sides[1].vertices, columns, rows):
            yield (rows, columns), boxes
            unions = dict.fromkeys((rows | i, columns | j) for (i, j), where in extremes.items() if where & boxes)
            pending += [union for union in unions if union not in seen]
            seen.update(unions)


def _support_boxes(vertices: Sequence[Vertex], played: int, replies: int) -> Boxes:
    """The boxes in which a mix of all these strategies may have all these best replies."""
    usable = [(v.played, v.answered_by(replies)) for v in vertices if not v.played & ~played]
    everywhere = -1
    for strategy in bits(played):
        somewhere = 0
        for own, boxes in usable:
            if own & strategy:
                somewhere |= boxes
        everywhere &= somewhere
    return everywhere
