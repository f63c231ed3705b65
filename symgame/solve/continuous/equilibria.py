"""Answers a question about the pure equilibria of a game with intervals, within the budget."""

from dataclasses import dataclass, replace

from symgame.algebra import Undecided, simplify
from symgame.algebra.meter import own_caches
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.family import Family
from symgame.solve.answers import Equilibria, Question
from symgame.solve.continuous.finish import finished
from symgame.solve.continuous.induction import History, Induction, Subgame, Unfinished
from symgame.solve.continuous.punishment import NashInduction
from symgame.solve.work import OutOfBudget, Work

NARROW = "Give a parameter a value with --set, or narrow the domain with --assume."


@dataclass(frozen=True)
class Courses(Equilibria[ContinuousGame, Choice]):
    """The families are courses of play: each has an action for just the choices that it reaches."""

    whole: Subgame | None = None  # with its subgames, unless the work stopped before it was solved
    unproved: tuple[Family[Choice], ...] = ()  # they meet the first-order conditions, and may or may not be equilibria


@own_caches()
def solve(game: ContinuousGame, question: Question, work: Work) -> Courses:
    induction = (Induction if question.concept.row.in_subgames else NashInduction)(game.root, game.better, work)
    try:
        with work.counting_decisions():
            whole = induction.solved(game.root, History(game.domain))
    except OutOfBudget as stop:
        why = f"The work passed the budget of {work.budget:,} steps while {stop}. Raise --budget."
        return Courses(game, question, (), why)
    except (Undecided, Unfinished):
        return Courses(game, question, (), f"The conditions of some stage could not be decided. {NARROW}")
    unproved = [
        replace(c.family, when=simplify(c.family.when, game.domain)) for c in whole.candidates if not c.is_decided
    ]
    missing = f"Not every deviation from some candidates could be checked. {NARROW}" if unproved else ""
    return Courses(game, question, _shown(whole.families, game), missing, (), whole, _shown(unproved, game))


def _shown(families: list[Family[Choice]], game: ContinuousGame) -> tuple[Family[Choice], ...]:
    """Inside the solver, the reports follow the payoffs."""
    count = len(game.players)
    return tuple(
        replace(f, payoffs=f.payoffs[:count], reports=f.payoffs[count:]) for f in finished(families, game.domain)
    )
