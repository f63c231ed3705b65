"""Which of two strict equilibria of a 2 × 2 table is risk dominant (Harsanyi and Selten 1988).

It is the one with the greater product of what the two players would lose by deviating from it.
"""

from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, intersection, is_empty, product, reduced, simplify, where
from symgame.algebra.generic import generic_part
from symgame.model.finite.strategic_form import strategic_form
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame
from symgame.solve.answers import Concept, Equilibria, Selection
from symgame.solve.work import if_affordable

BUDGET_TO_SHORTEN = 500


class Rival(NamedTuple):
    actions: tuple[str, ...]
    losses: tuple[Formula, ...]  # each player's, from deviating alone
    dominant: Region  # read inside the contest's region


class Contest(NamedTuple):
    when: Region  # where both are strict equilibria
    rivals: tuple[Rival, ...]


def risk_dominance(answer: Equilibria) -> list[Contest]:
    """One for each diagonal and piece on which the answer lists two strict equilibria."""
    game, question = answer.game, answer.question
    if len(game.players) != 2 or [len(at.actions) for at in game.shape.members] != [2, 2] or not is_table(game.shape):
        return []
    if question.concept not in (Concept.SPE, Concept.NASH) or question.selection is Selection.ONE or answer.missing:
        return []
    found = (contest for contest in _contests(game) if not question.symmetric or _is_symmetric(contest, game))
    return [contest for contest in found if not question.generic or generic_part(contest.when, game.domain).cells]


def _is_symmetric(contest: Contest, game: FiniteGame) -> bool:
    row, column = sorted(game.shape.members)
    twins = row.actions if sorted(row.actions) == sorted(column.actions) else column.actions
    return contest.rivals[0].actions == (row.actions[0], twins[0])


def _short(region: Region, given: Region) -> Region:
    return if_affordable(BUDGET_TO_SHORTEN, lambda: simplify(region, given)) or region


def _contests(game: FiniteGame) -> list[Contest]:
    found = []
    for piece in game.pieces:
        form = strategic_form(piece.tree)
        for cells in (((0, 0), (1, 1)), ((0, 1), (1, 0))):
            losses = [
                tuple(
                    reduced((form.cell((i, j))[player] - form.cell(other)[player]) * game.better)
                    for player, other in enumerate([(1 - i, j), (i, 1 - j)])
                )
                for i, j in cells
            ]
            both = intersection([piece.when, *(where(loss, Signs.GT) for own in losses for loss in own)])
            if is_empty(both):
                continue
            lead = reduced(product(losses[0]) - product(losses[1]))
            wins = (_short(where(lead, signs), both) for signs in (Signs.GT, Signs.LT))
            names = [(form.names(0)[i], form.names(1)[j]) for i, j in cells]
            found.append(Contest(_short(both, game.domain), tuple(map(Rival, names, losses, wins))))
    return found
