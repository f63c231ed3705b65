"""Chooses a route that ends in its own short conclusion, for a game whose equilibria are too many to list."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from symgame.algebra import Undecided
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.finite.structure import is_simultaneous, is_table
from symgame.model.finite.tree import FiniteGame
from symgame.solve.answers import Concept, Equilibria, Question, Selection
from symgame.solve.work import OutOfBudget, Work
from symgame.working.finite.records.payoff_tables import Marks, PureCells
from symgame.working.finite.records.results import Complete, Reason
from symgame.working.finite.routes.learning import by_learning
from symgame.working.finite.routes.outcomes import by_outcomes
from symgame.working.finite.routes.pure_counts import by_counts
from symgame.working.finite.routes.pure_replies import by_common_plan, by_replies
from symgame.working.finite.search.search_state import TooLong
from symgame.working.steps import Gap, Omitted, Split, Steps, every

BUDGET = 4_000
MOST_FAMILIES = 8
MOST_TIES = 2
MOST_LATE_DECISIONS = 9  # after the second move


def has_many_strategies(answer: Equilibria) -> bool:
    """Whether the list of whole strategies would be hard to read."""
    lasting, tree = [family for family in answer.families if not is_on_knife_edge(family.when)], answer.game.shape
    is_large = sum(len(tree.path(nodes[0])) > 1 for nodes in tree.members.values()) > MOST_LATE_DECISIONS
    return is_large or len(lasting) > MOST_FAMILIES or any(family.free[MOST_TIES:] for family in lasting)


def with_types_in_tables(steps: Steps, game: FiniteGame, question: Question) -> Steps:
    """For the pure equilibria of a game with types, tables in place of a list of candidates."""
    is_plain = question.selection is Selection.PURE and not question.concept.has_beliefs
    if is_plain and question.symmetric:
        return short_route(game, question) or steps
    has_cases = any(isinstance(step, Split) and all(case.supposing for case in step.cases) for step in steps)
    has_cases |= Omitted(Gap.SEARCH) in steps
    if not (is_plain and has_cases and is_simultaneous(game.shape)) or is_table(game.shape):
        return steps
    marks = [step for step in steps if isinstance(step, Marks)]
    if not marks or marks[0].partly or any(at.index > 1 for at in game.shape.members):
        with suppress(TooLong, OutOfBudget, Undecided), Work(BUDGET).counting_decisions():
            if not question.generic and (shorter := by_replies(game, in_full=True)):
                return shorter
    if not marks or marks[0].partly:
        return steps
    end = next(i for i, step in enumerate(steps) if isinstance(step, PureCells)) + 1
    return (*steps[:end], Complete((Reason.CELLS,), all(step.compared for step in every(Complete, steps))))


def short_route(game: FiniteGame, question: Question, is_short_list: bool = False) -> Steps:
    """Empty if none applies, or if it would be long."""
    if question.selection not in (Selection.ALL, Selection.PURE):
        return ()
    is_pure = question.selection is Selection.PURE and not (question.generic or question.concept.has_beliefs)
    routes: list[Callable[[FiniteGame], Steps]] = [by_outcomes] if question.concept is Concept.SPE else []
    if is_pure:
        routes += [by_counts, *([partial(by_replies, in_full=True)] if is_short_list else []), by_replies]
    routes.append(by_learning)
    if question.symmetric:
        routes = [by_common_plan] if is_pure else []
    for route in routes:
        with suppress(TooLong, OutOfBudget, Undecided), Work(BUDGET).counting_decisions():
            if steps := route(game):
                return steps
    return ()
