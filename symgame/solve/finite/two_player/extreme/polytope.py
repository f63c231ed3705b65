"""One side's best-reply polytope in a table of whole numbers, whose vertices are known by their labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flint import fmpz, fmpz_mat

from symgame.solve.finite.two_player.bitsets import bits, holding, members
from symgame.solve.finite.two_player.labels import Labels
from symgame.solve.work import Work

LISTING = "listing the vertices of the best-reply polytopes"


@dataclass(frozen=True)
class Polytope:
    """A vertex has a label for each own strategy that it does not play, and for each best reply.

    A set of labels has a bit for each row of the table, and then one for each column.
    """

    payoffs: Sequence[Sequence[int]]  # what each of the opponent's strategies earns against each own one
    side: int

    @property
    def size(self) -> int:
        return len(self.payoffs)

    @property
    def cuts(self) -> int:
        return len(self.payoffs[0])

    def unplayed(self, strategy: int) -> int:
        return 1 << strategy + self.side * self.cuts

    def best(self, reply: int) -> int:
        return 1 << reply + (1 - self.side) * self.size

    def vertex(self, labels: int) -> Labels:
        return Labels(~labels // self.unplayed(0) % 2**self.size, labels // self.best(0) % 2**self.cuts)

    def weights(self, vertex: Labels) -> dict[int, fmpz]:
        """In proportion to the one mix of the vertex's strategies against which its best replies earn the same."""
        played, (first, *others) = members(vertex.played), members(vertex.best)
        gaps = [self.payoffs[i][j] - self.payoffs[i][first] for j in others for i in played]
        kernel, _ = fmpz_mat(len(others), len(played), gaps).nullspace()
        return {strategy: abs(kernel[i, 0]) for i, strategy in enumerate(played)}


def tied_edges(
    labels: Sequence[int], holders: dict[int, int], sides: tuple[int, int], simple: int, size: int, work: Work
) -> Iterator[tuple[int, int]]:
    """The edges from the first side of a cut to the second, of which an end has more labels than the dimension.

    Neighbours share all but one of that many labels. If neither is simple, no third vertex may share them too.
    """
    (above, below), everything = sides, (1 << len(labels)) - 1
    for own, across, order in ((above, below, 1), (below, above & simple, -1)):
        for i in members(own & ~simple):
            # near[k] holds the vertices across the cut that lack at most k of this one's labels.
            near = [across] * (labels[i].bit_count() - size + 2)
            for bit in bits(labels[i]):
                having = holders[bit]
                near = [near[0] & having, *[now & having | fewer for now, fewer in zip(near[1:], near)]]
            doubtful = members(near[-1] & ~simple)
            work.spend((len(near) + len(doubtful)) * size * (3000 + len(labels)) // 20_000_000, LISTING)
            sure = [j for j in doubtful if holding(holders, labels[i] & labels[j], everything).bit_count() == 2]
            yield from ((i, j) if order > 0 else (j, i) for j in members(near[-1] & simple) + sure)
