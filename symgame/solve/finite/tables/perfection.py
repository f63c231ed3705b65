"""The trembling-hand perfect equilibria of a two-player table: Nash equilibria in undominated strategies (van Damme).

Whether a mix is weakly dominated depends only on its support, and a support that holds a dominated one is dominated.
So each family of Nash equilibria loses the points at which it plays all of a smallest dominated support.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, pruned, simplify, total, union, where, without
from symgame.algebra.matrices import Matrix
from symgame.algebra.meter import own_caches
from symgame.model.family import Family
from symgame.model.finite.strategic_form import strategic_form
from symgame.model.finite.tree import FiniteGame, Piece, Profile
from symgame.solve.answers import Concept, Equilibria, Question, Selection
from symgame.solve.finite import equilibria
from symgame.solve.finite.answers import Check
from symgame.solve.finite.dominators import Dominator, dominators
from symgame.solve.finite.families import solved
from symgame.solve.finite.tables.refinement import answer_from, refined_check
from symgame.solve.finite.tables.requirements import require_two_player_table
from symgame.solve.work import Work


class Dominated(NamedTuple):
    """The mixes that do at least as well as equal weights on the support, and sometimes better."""

    support: tuple[int, ...]
    by: tuple[Dominator, ...]

    @property
    def when(self) -> Region:
        return union(dominator.when for dominator in self.by)


@dataclass(frozen=True)
class Supports:
    """One player's payoffs on a piece of the game, and what is known of which supports are dominated there."""

    matrix: Matrix
    region: Region
    work: Work
    known: dict[tuple[int, ...], Dominated] = field(default_factory=dict)

    def average(self, support: Sequence[int]) -> list[Formula]:
        return [total(column) / len(support) for column in zip(*(self.matrix[i] for i in support))]

    def dominated(self, support: tuple[int, ...]) -> Dominated:
        if support not in self.known:
            self.work.spend(1, "looking for dominated strategies")
            own, rivals = self.average(support), ((i, row) for i, row in enumerate(self.matrix) if (i,) != support)
            gains = {i: [a - b for a, b in zip(row, own)] for i, row in rivals}
            self.known[support] = Dominated(support, tuple(dominators(gains, Signs.GE, self.region, self.work)))
        return self.known[support]

    def smallest_dominated(self, mix: Sequence[Formula]) -> Iterator[Dominated]:
        """Among the actions that the mix may play, each support that is dominated where no part of it is."""
        used = tuple(i for i, p in enumerate(mix) if p)
        if not self.dominated(used).by:
            return
        found: list[Dominated] = []
        for size in range(1, len(used) + 1):
            for support in itertools.combinations(used, size):
                rest = without(self.region, union(part.when for part in found if {*part.support} <= {*support}))
                if rest.cells and pruned(rest & self.dominated(support).when).cells:
                    found.append(self.known[support])
                    yield found[-1]


def supports_of(piece: Piece, better: int, work: Work) -> list[Supports]:
    form = strategic_form(piece.tree)
    return [Supports([[f * better for f in row] for row in form.matrix(i, i)], piece.when, work) for i in (0, 1)]


@own_caches()
def solve(game: FiniteGame, question: Question, work: Work) -> Equilibria:
    require_two_player_table(game, question.concept)
    nash = nash_equilibria(game, question, work)
    answer = answer_from(_families(nash, work), game, question, work)
    return replace(answer, missing=answer.missing or nash.missing)


def nash_equilibria(game: FiniteGame, question: Question, work: Work) -> Equilibria:
    """The candidates. They are not reported as found, since they may not be perfect."""
    selection = Selection.ALL if question.selection is Selection.ONE else question.selection
    wider = replace(question, concept=Concept.NASH, selection=selection)
    return equilibria.solve(game, wider, Work(work.budget, work.on_progress))


def check(game: FiniteGame, profile: Profile, concept: Concept, work: Work) -> Check:
    require_two_player_table(game, concept)

    def passing(nash: Region) -> Region:
        return union(_undominated(profile, nash & p.when, supports_of(p, game.better, work)) for p in game.pieces)

    return refined_check(game, profile, concept, work, passing)


def _families(nash: Equilibria, work: Work) -> Iterator[Family]:
    game = nash.game
    for piece in game.pieces:
        supports = supports_of(piece, game.better, work)
        for family in nash.families:
            whole = pruned(family.when & piece.when)
            when = _undominated(family.play, whole, supports)
            if family.free and when != whole:
                for cell in simplify(when, game.domain).cells:
                    yield from solved(replace(family, reports=()), list(cell), game.domain, work)
            elif when.cells:
                yield replace(family, when=when, reports=())


def _undominated(play: Profile, region: Region, supports: Sequence[Supports]) -> Region:
    for at, mix in play.items():
        for found in supports[at.player].smallest_dominated(mix) if region.cells else ():
            unplayed = union(where(mix[i], Signs.EQ) for i in found.support)
            region = without(region, found.when) | pruned(region & found.when & unplayed)
    return region
