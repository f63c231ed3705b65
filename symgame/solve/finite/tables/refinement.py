"""What the refinements of Nash equilibrium on a table share: the answer within the budget, and the check."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from symgame.algebra import Region, Undecided, simplify, without
from symgame.model.family import Family
from symgame.model.finite.tree import FiniteGame, Profile
from symgame.solve.answers import Concept, Equilibria, Question, Selection
from symgame.solve.finite.answers import Check
from symgame.solve.finite.check import check
from symgame.solve.finite.equilibria import partial
from symgame.solve.finite.finish import finished
from symgame.solve.finite.missing import UNDECIDED, what_is_missing
from symgame.solve.finite.reports import with_reports
from symgame.solve.finite.selection import one_of
from symgame.solve.generic import within_scope
from symgame.solve.merge import joined, maximal
from symgame.solve.work import OutOfBudget, Work, limits_as_errors


def answer_from(families: Iterable[Family], game: FiniteGame, question: Question, work: Work) -> Equilibria:
    """The families are found as they are drawn, so those before a limit are kept."""
    found: list[Family] = []
    try:
        with work.counting_decisions():
            for family in one_of(families, game.domain, work) if question.selection is Selection.ONE else families:
                found.append(family)
                work.on_found(family)
            tidy = (
                joined(found, game.domain) if question.selection is Selection.ONE else maximal(found, game.domain, work)
            )
    except OutOfBudget as stop:
        return partial(game, question, found, what_is_missing(game, question, work, str(stop)))
    except Undecided:
        return partial(game, question, found, UNDECIDED)
    listed = within_scope(finished(tidy, game, work.budget), game, question)
    return Equilibria(game, question, with_reports(listed, game))


def refined_check(
    game: FiniteGame, profile: Profile, concept: Concept, work: Work, passing: Callable[[Region], Region]
) -> Check:
    """`passing` gives the part of a region on which the profile, being Nash there, meets the concept."""
    nash = check(game, profile, Concept.NASH, work)
    with limits_as_errors(work):
        when = simplify(passing(nash.when & game.domain), game.domain)
        only_nash = simplify(without(nash.when & game.domain, when), game.domain)
        return replace(
            nash, concept=concept, when=when, strict=simplify(nash.strict & when, game.domain), only_nash=only_nash
        )
