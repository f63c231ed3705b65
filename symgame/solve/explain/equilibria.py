"""Chooses the shortest route to a game's equilibria, and holds what it arrives at against the solver's list."""

from symgame.algebra import Undecided
from symgame.derivation.choices import Complete, Reason
from symgame.derivation.steps import Begin, Gap, Omitted, Steps, Topic
from symgame.model.game import Piece
from symgame.solve.answers import Concept, Equilibria, Selection
from symgame.solve.cases import split
from symgame.solve.explain.agreement import Disagreement, agree, lies_within
from symgame.solve.explain.candidates import BUDGET, Search
from symgame.solve.explain.intuitive import intuitive_criterion
from symgame.solve.explain.situation import Situation, TooLong
from symgame.solve.explain.summary import some_checked
from symgame.solve.explain.tables import is_table, symmetric_route, table_route
from symgame.solve.explain.trees import Induction, single_changes_suffice, tabulated
from symgame.solve.work import OutOfBudget, Work

MOST_PIECES = 4


def explain_equilibria(answer: Equilibria, work: Work) -> Steps:
    """The working behind an answer: the whole argument if it is short, and else a summary that says it is one."""
    return (*_equilibria(answer, work), *intuitive_criterion(answer))


def _equilibria(answer: Equilibria, work: Work) -> Steps:
    if answer.question.selection in (Selection.ONE, Selection.EXTREME) or answer.missing:
        return (Omitted(Gap.SELECTION), *some_checked(answer))
    search = Search(Work(BUDGET, work.on_progress), pure=answer.question.selection is Selection.PURE)
    try:
        if len(answer.game.pieces) > MOST_PIECES:
            raise TooLong
        steps = split([(piece.when, _route(answer, piece, search)) for piece in answer.game.pieces], answer.game.domain)
        return (*steps, *_closing(answer, search))
    except (TooLong, OutOfBudget, Undecided):
        return _summary(answer)


def _route(answer: Equilibria, piece: Piece, search: Search) -> Steps:
    game, question = answer.game, answer.question
    if is_table(piece.tree):
        return (symmetric_route if question.symmetric else table_route)(game, piece, search)
    if question.symmetric or not (question.concept.has_beliefs or single_changes_suffice(piece.tree, question.concept)):
        raise TooLong
    return Induction(game, piece, question.concept, search).whole_game()


def _closing(answer: Equilibria, search: Search) -> Steps:
    """Compares the two lists, and says why nothing is missing."""
    game, concept = answer.game, answer.question.concept
    exact = single_changes_suffice(game.shape, concept)
    reasons = tuple(reason for reason in Reason if reason in search.reasons)
    if exact and concept is not Concept.SEQUENTIAL:
        if not search.has_gaps:
            return (Begin(Topic.COMPLETENESS), Complete(reasons, agree(search.found, answer.families, game.domain)))
        if lies_within(search.found, answer.families, game.domain) is False:
            raise Disagreement("the solver lacks an equilibrium")
        return some_checked(answer)
    # The working's conditions are necessary here, but it is the solver that shows which of its results stand.
    if search.has_gaps:
        raise TooLong
    if (covered := lies_within(answer.families, search.found, game.domain)) is False:
        raise Disagreement("the working lacks an equilibrium")
    if lies_within(search.found, answer.families, game.domain):
        consistent = (Reason.CONSISTENCY,) * (concept is Concept.SEQUENTIAL and Reason.BELIEFS in reasons)
        return (Begin(Topic.COMPLETENESS), Complete(reasons + consistent, bool(covered)))
    if not exact:
        raise TooLong
    return (Begin(Topic.COMPLETENESS), Complete(reasons, False), Omitted(Gap.CONSISTENCY))


def _summary(answer: Equilibria) -> Steps:
    game, table = answer.game, ()
    if len(game.pieces) == 1 and answer.question.concept is Concept.NASH and not answer.question.symmetric:
        table = tabulated(Situation(game, game.shape, game.domain))
    return (*(Begin(Topic.STRATEGIC_FORM),) * bool(table), *table, Omitted(Gap.SEARCH), *some_checked(answer))
