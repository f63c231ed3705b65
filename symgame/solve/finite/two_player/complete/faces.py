"""One player's side of a Nash subset, with parameters: a face of the best-reply polytope.

A face holds the mixes of some strategies to which some replies are all best. They solve a linear system whose rank
depends on the parameters. A chart is a nonsingular square subsystem, and gives the mixes as formulas. It is used where
all earlier charts are singular, so the charts partition the values at which the system has a solution.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from symgame.algebra import ONE, Formula, Region, Signs, Variable, intersection, is_empty, total, where
from symgame.algebra.box_signs import Boxes
from symgame.solve.finite.families import probability
from symgame.solve.finite.two_player.bimatrix import Bimatrix, Mix
from symgame.solve.finite.two_player.bitsets import bits, members, subsets
from symgame.solve.finite.two_player.one.bases import null_vector
from symgame.solve.finite.two_player.parametric.minors import Minors, Vertex


@dataclass(frozen=True, eq=False)
class Face:
    game: Bimatrix
    side: int
    minors: Minors
    played: int
    replies: int

    @property
    def rivals(self) -> int:
        return (1 << self.minors.shape[1]) - 1 & ~self.replies

    @cached_property
    def vertices(self) -> list[tuple[Vertex, Boxes]]:
        return list(self._vertices(self.rivals))

    def binding(self, boxes: Boxes) -> int:
        """The rivals, less those that in these boxes are no better at any vertex of the face that the rest leave."""
        kept = self.rivals
        for j in members(kept):
            if not any(own & boxes & vertex.beaten_by(j) for vertex, own in self._vertices(kept ^ 1 << j)):
                kept ^= 1 << j
        return kept

    def _vertices(self, rivals: int) -> Iterator[tuple[Vertex, Boxes]]:
        vertices = self.minors.vertices_among(self.played, self.replies | rivals)
        return ((vertex, boxes) for vertex in vertices if (boxes := vertex.answered_by(self.replies)))

    def charts(self, domain: Region, boxes: Boxes) -> Iterator["Chart"]:
        """Of one size, the chart that is singular in the fewest boxes comes first. Mostly no other is then needed."""
        singular = Region.EVERYWHERE
        for size in range(min(self.played.bit_count(), self.replies.bit_count()), 0, -1):
            parts = [(own, basis) for own in subsets(self.played, size) for basis in subsets(self.replies, size)]
            zeros = {part: where(self._determinant(*part), Signs.EQ) for part in reversed(parts)}
            while zeros:
                left = {
                    part: sum(self.minors.signs.possible(c, boxes) for c in zero.cells) for part, zero in zeros.items()
                }
                own, basis = part = min(left, key=lambda part: left[part].bit_count())
                if determinant := self._determinant(own, basis):
                    ties = (where(self.minors.formula((own, basis | j)), Signs.EQ) for j in bits(self.replies ^ basis))
                    yield Chart(self, own, basis, determinant, intersection([singular, *ties]), boxes)
                singular, boxes = singular & zeros.pop(part), left[part]
                if not boxes or is_empty(singular & domain):
                    return

    def _determinant(self, own: int, basis: int) -> Formula:
        return total(self.minors.formula((own ^ bit, basis)) * (-1) ** place for place, bit in enumerate(bits(own)))


@dataclass(frozen=True, eq=False)
class Chart:
    face: Face
    own: int  # the strategies whose probabilities are solved for; the others' are free
    basis: int
    determinant: Formula
    equations: Region  # in the letters alone
    boxes: Boxes

    @cached_property
    def free(self) -> dict[int, Variable]:
        game, side = self.face.game, self.face.side
        return {i: probability(game.chooser(side), game.kept[side][i]) for i in members(self.face.played ^ self.own)}

    @cached_property
    def mix(self) -> Mix:
        payoffs, solved = self.face.game.replies[self.face.side], members(self.own)
        first, *others = members(self.basis)
        free = {i: Formula(variable) for i, variable in self.free.items()}
        rows = [[total(free.values()) - 1, *(ONE for _ in solved)]]
        for j in others:
            gaps = {i: payoffs[i][j] - payoffs[i][first] for i in (*solved, *free)}
            rows.append([total(gaps[i] * p for i, p in free.items()), *(gaps[i] for i in solved)])
        return dict(sorted([*free.items(), *zip(solved, null_vector(rows, bool)[1:])]))

    @cached_property
    def weights(self) -> dict[int, Formula]:
        """The probabilities times the determinant, which are polynomials."""
        return {i: p * self.determinant for i, p in self.mix.items()}

    @cached_property
    def regrets(self) -> dict[int, Formula]:
        """Of the face's rivals, times the determinant."""
        payoffs, best = self.face.game.replies[self.face.side], self.basis.bit_length() - 1
        return {
            j: total(weight * (payoffs[i][best] - payoffs[i][j]) for i, weight in self.weights.items())
            for j in members(self.face.rivals)
        }
