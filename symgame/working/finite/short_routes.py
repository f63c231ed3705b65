"""Chooses a route that ends in its own short conclusion, for a game whose equilibria are too many to list."""

from contextlib import suppress

from symgame.algebra import Undecided
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.finite.tree import FiniteGame
from symgame.solve.answers import Concept, Equilibria, Question, Selection
from symgame.solve.work import OutOfBudget, Work
from symgame.working.finite.routes.learning import by_learning
from symgame.working.finite.routes.outcomes import by_outcomes
from symgame.working.finite.routes.pure_counts import by_counts
from symgame.working.finite.routes.pure_replies import by_replies
from symgame.working.finite.search.search_state import TooLong
from symgame.working.steps import Steps

BUDGET = 4_000
MOST_FAMILIES = 8
MOST_TIES = 2
MOST_LATE_DECISIONS = 9  # after the second move


def has_many_strategies(answer: Equilibria) -> bool:
    """Whether the list of whole strategies would be hard to read."""
    lasting, tree = [family for family in answer.families if not is_on_knife_edge(family.when)], answer.game.shape
    is_large = sum(len(tree.path(nodes[0])) > 1 for nodes in tree.members.values()) > MOST_LATE_DECISIONS
    return is_large or len(lasting) > MOST_FAMILIES or any(family.free[MOST_TIES:] for family in lasting)


def short_route(game: FiniteGame, question: Question) -> Steps:
    """Empty if none applies, or if it would be long."""
    if question.symmetric or question.selection not in (Selection.ALL, Selection.PURE):
        return ()
    routes = [by_outcomes] if question.concept is Concept.SPE else []
    if question.selection is Selection.PURE and not (question.generic or question.concept.has_beliefs):
        routes += [by_counts, by_replies]
    for route in (*routes, by_learning):
        with suppress(TooLong, OutOfBudget, Undecided), Work(BUDGET).counting_decisions():
            if steps := route(game):
                return steps
    return ()
