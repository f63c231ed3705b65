"""A zero-sum tree by guess and check: one equilibrium with the widest support pins down all the others.

Equilibrium strategies are interchangeable there. So whatever does strictly worse against that one equilibrium is never
played, and whatever it plays is a best reply in every equilibrium.
"""

from contextlib import suppress

from symgame.algebra import Signs, Undecided, exists, implies, intersection, where
from symgame.model.family import Family
from symgame.model.finite.play import reached_under
from symgame.model.finite.subgames import nested_subgames
from symgame.model.finite.tree import FiniteGame
from symgame.solve.answers import Concept, Equilibria, Question
from symgame.solve.work import OutOfBudget, Work
from symgame.working.finite.records.results import Guessed, Interchangeable, Verified
from symgame.working.finite.routes.summary import BUDGET_FOR_ONE_FAMILY, indifference_solved, verified
from symgame.working.finite.search.equations import listed
from symgame.working.finite.search.glossary import Glossary, relettered
from symgame.working.steps import Begin, Steps, Topic


def by_guessing(answer: Equilibria, glossary: Glossary) -> Steps:
    """Empty unless one family reaches every set, and has members against which each unused action is strictly worse."""
    game, tried = answer.game, dict(glossary)
    is_whole = answer.question == Question(answer.question.concept) and not game.pieces[1:]
    if not (is_whole and game.zero_sum and len(game.players) == 2) or len(nested_subgames(game.shape)) > 1:
        return ()
    widest = max(answer.families, key=lambda family: sum(bool(odds) for mix in family.play.values() for odds in mix))
    if widest.radicals or game.shape.members.keys() - reached_under(game.shape, widest.play):
        return ()
    (family,), piece = relettered([widest], tried, game), game.pieces[0]
    with suppress(Undecided, OutOfBudget), Work(BUDGET_FOR_ONE_FAMILY).counting_decisions():
        solving, check = indifference_solved(game, piece, family, tried), verified(game, piece, family, Concept.NASH)
        if solving and not check.skipped and _is_strict_somewhere(game, family, check):
            glossary |= tried
            guess = Guessed(listed(game, family).plays)
            return (Begin(Topic.GUESS), guess, *solving, check, Begin(Topic.NO_OTHERS), Interchangeable())
    return ()


def _is_strict_somewhere(game: FiniteGame, family: Family, check: Verified) -> bool:
    """Whether, for any parameters, some member uses all of the support, and everything else loses against it."""
    strict = [where(odds, Signs.GT) for mix in family.play.values() for odds in mix if odds]
    for play, _, verdicts in check.choices:
        losses = (fact.relation.gap for _, action, fact in verdicts if action not in play.support)
        strict += [where(loss, Signs.of(game.better)) for loss in losses]
    return implies(game.domain, exists(intersection([family.when, *strict]), family.free))
