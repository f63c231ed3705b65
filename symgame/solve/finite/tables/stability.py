"""The evolutionarily stable strategies of a symmetric table, support by support.

A strategy x is stable if it is a best reply to itself, and u(x, y) > u(y, y) for every other best reply y. For
y = x + d that difference is −d·Ad. It must be positive for all shifts d inside the support, which leaves each support
one candidate and rules out all that contain a failed one. Where an unused action ties, d may only add to it, and the
test is strict copositivity (Haigh 1975; Bomze 1992).
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symgame.algebra import (
    ZERO,
    Formula,
    Region,
    Signs,
    dot,
    intersection,
    is_empty,
    pruned,
    reduced,
    total,
    union,
    where,
)
from symgame.algebra.matrices import Matrix, determinant, minor, orthogonal_to, strictly_copositive
from symgame.algebra.meter import own_caches
from symgame.diagnostics import mistake
from symgame.model.family import Family
from symgame.model.finite.strategic_form import strategic_form
from symgame.model.finite.tree import FiniteGame, Profile, Tree
from symgame.model.game import InformationSet
from symgame.solve.answers import Concept, Equilibria, Question, Selection
from symgame.solve.finite.answers import Check
from symgame.solve.finite.tables.refinement import answer_from, refined_check
from symgame.solve.finite.tables.requirements import require_two_player_table
from symgame.solve.work import Work


class Tie(NamedTuple):
    """On `when`, just these unused actions are best replies to the candidate too."""

    actions: tuple[int, ...]
    when: Region
    stable: Region


class Candidate(NamedTuple):
    """Each region lies inside the one before it."""

    support: tuple[int, ...]
    definite: Region  # where every mutant on the support loses
    mix: tuple[Formula, ...] = ()  # empty if `definite` is
    proper: Region = Region.NOWHERE  # where the mix gives each action of the support a positive probability
    ties: tuple[Tie, ...] = ()  # together they are where it is a best reply to itself

    @property
    def stable(self) -> Region:
        return union(tie.stable for tie in self.ties)


@own_caches()
def solve(game: FiniteGame, question: Question, work: Work) -> Equilibria:
    require_symmetric_table(game, question.concept)
    return answer_from(_families(game, question, work), game, question, work)


def check(game: FiniteGame, profile: Profile, concept: Concept, work: Work) -> Check:
    require_symmetric_table(game, concept)

    def passing(nash: Region) -> Region:
        return union(
            intersection(
                [nash, family.when]
                + [where(p - q, Signs.EQ) for at, mix in profile.items() for p, q in zip(mix, family.play[at])]
            )
            for family in (_families(game, Question(concept), work) if nash.cells else ())
        )

    return refined_check(game, profile, concept, work, passing)


def require_symmetric_table(game: FiniteGame, concept: Concept) -> None:
    require_two_player_table(game, concept)
    if why := next(_asymmetries(game), ""):
        message = f"--concept {concept} applies to a symmetric game, but {why}"
        raise mistake(message, hint="for this game, choose from nash, perfect, correlated")


def _asymmetries(game: FiniteGame) -> Iterator[str]:
    (own, twin), (first, second) = sorted(game.shape.members), game.players
    if len(own.actions) != len(twin.actions):
        yield f"{first} and {second} have different numbers of actions"
        return
    order = action_order(own, twin)
    for piece in game.pieces:
        form = strategic_form(piece.tree)
        for i, j in form.profiles():
            gap = reduced(form.cell((i, order[j]))[0] - form.cell((j, order[i]))[1])
            if not is_empty(piece.when & where(gap, Signs.NE)):
                cells = [f"({own.actions[a]}, {twin.actions[order[b]]})" for a, b in ((i, j), (j, i))]
                yield f"what {first} gets from {cells[0]} is not what {second} gets from {cells[1]}"


def action_order(own: InformationSet, twin: InformationSet) -> list[int]:
    """For each action, the position of its counterpart: the one with the same label, or else in the same place."""
    alike = sorted(own.actions) == sorted(twin.actions)
    return [twin.actions.index(action) if alike else i for i, action in enumerate(own.actions)]


def _families(game: FiniteGame, question: Question, work: Work) -> Iterator[Family]:
    own, twin = sorted(game.shape.members)
    order = action_order(twin, own)
    for piece in game.pieces:
        matrix = fitness(piece.tree, game.better)
        for found in candidates(matrix, piece.when, largest_support(question, len(matrix)), work):
            if found.stable.cells:
                payoff = earnings(matrix, found.mix)[found.support[0]] * game.better
                yield Family(
                    found.stable, (), {own: found.mix, twin: tuple(found.mix[i] for i in order)}, (payoff,) * 2
                )


def largest_support(question: Question, actions: int) -> int:
    return 1 if question.selection is Selection.PURE else actions


def fitness(tree: Tree, better: int) -> Matrix:
    """What each action earns against each, with rows and columns in the first player's order."""
    order = action_order(*sorted(tree.members))
    return [[row[j] * better for j in order] for row in strategic_form(tree).matrix(0, 0)]


def earnings(matrix: Matrix, mix: Sequence[Formula]) -> list[Formula]:
    return [reduced(dot(row, mix)) for row in matrix]


def advantage(matrix: Matrix, base: int, others: Sequence[int]) -> Matrix:
    """The symmetric matrix of −d·Ad, where d moves weight from `base` to each of the others."""

    def cross(i: int, j: int) -> Formula:
        return matrix[i][base] + matrix[base][j] - matrix[i][j] - matrix[base][base]

    return [[reduced((cross(i, j) + cross(j, i)) / 2) for j in others] for i in others]


def equalising_mix(matrix: Matrix, support: Sequence[int]) -> tuple[Formula, ...]:
    """The weights on the support against which its actions earn the same; empty if that does not fix them."""
    weights = orthogonal_to([[matrix[i][j] - matrix[support[0]][j] for j in support] for i in support[1:]])
    if not (scale := reduced(total(weights))):
        return ()
    return tuple(reduced(weights[support.index(i)] / scale) if i in support else ZERO for i in range(len(matrix)))


def candidates(matrix: Matrix, region: Region, largest: int, work: Work) -> Iterator[Candidate]:
    """One for each support, smaller ones first, except those that hold a support on which some mutant never loses."""
    level: dict[tuple[int, ...], Region] = {(): region}
    for _ in range(largest):
        smaller, level = level, {}
        for start, inherited in smaller.items():
            for added in range(start[-1] + 1 if start else 0, len(matrix)):
                support = (*start, added)
                if any(support[:i] + support[i + 1 :] not in smaller for i in range(len(start))):
                    continue
                work.spend(1, "trying the supports")
                definite = pruned(inherited & where(determinant(advantage(matrix, added, start)), Signs.GT))
                if definite.cells:
                    level[support] = definite
                yield _candidate(matrix, support, definite) if definite.cells else Candidate(support, definite)


def _candidate(matrix: Matrix, support: tuple[int, ...], definite: Region) -> Candidate:
    if not (mix := equalising_mix(matrix, support)):
        return Candidate(support, Region.NOWHERE)
    proper = pruned(intersection([definite, *(where(mix[i], Signs.GT) for i in support)]))
    earned = earnings(matrix, mix)
    leads = {i: earned[support[0]] - earned[i] for i in range(len(matrix)) if i not in support}
    nash = pruned(intersection([proper, *(where(lead, Signs.GE) for lead in leads.values())]))
    cases: list[tuple[tuple[int, ...], Region]] = [((), nash)] if nash.cells else []
    for action, lead in leads.items():
        cases = [
            ((*tied, *more), part)
            for tied, when in cases
            for more, signs in (((), Signs.GT), ((action,), Signs.EQ))
            if (part := pruned(when & where(lead, signs))).cells
        ]
    ties = tuple(Tie(tied, when, _repels(matrix, support, tied, when)) for tied, when in cases)
    return Candidate(support, definite, mix, proper, ties)


def _repels(matrix: Matrix, support: tuple[int, ...], tied: tuple[int, ...], when: Region) -> Region:
    """The worst shift inside the support is put in, which leaves a Schur complement in the tied actions."""
    form, inside = advantage(matrix, support[-1], (*support[:-1], *tied)), range(len(support) - 1)
    outside = range(len(inside), len(form))
    return strictly_copositive([[minor(form, (*inside, i), (*inside, j)) for j in outside] for i in outside], when)
