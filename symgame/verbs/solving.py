"""What the verb `solve` does alike for every form of game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from symgame.model.game import Game
from symgame.solve.work import Work
from symgame.verbs.report import Report, question_of
from symgame.verbs.running import time_limit
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.json import Json

if TYPE_CHECKING:
    from symgame.working.steps import Steps


@dataclass(frozen=True)
class SolveReport(Report):
    answer: Any  # each form has its own class, with a `question` and with `missing`

    def steps(self, work: Work) -> Steps:
        steps: Steps = self.answer.question.concept.method(self.game.form, "explain")(self.answer, work)
        return steps

    @property
    def missing(self) -> str:
        missing: str = self.answer.missing
        return missing


def answer_to(call: Call, game: Game, work: Work) -> Any:
    """By the concept's method for that form of game."""
    question = question_of(call)
    return question.concept.method(game.form, "solve")(game, question, work)


def with_outcomes(found: Json, call: Call) -> Json:
    """For an answer whose equilibria are courses of play already."""
    return found | {"outcomes": found["equilibria"]} if call.outcomes else found


def timed_out(call: Call, search: str = "the search", advice: str = "Raise --timeout.") -> str:
    return f"The {time_limit(call.timeout)} ended {search}. {advice}"
