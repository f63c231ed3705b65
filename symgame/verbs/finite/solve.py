"""The verb `solve`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Document
from symgame.solve.answers import Concept, Equilibria, Question, Selection
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.finite.equilibria import equilibria_document
from symgame.writeup.finite.json import equilibria_json, outcome_json
from symgame.writeup.finite.outcomes import outcomes, outcomes_document
from symgame.writeup.json import Json

if TYPE_CHECKING:
    from symgame.working.steps import Steps


@dataclass(frozen=True)
class Solved(Report):
    answer: Equilibria

    def document(self) -> Document:
        return (outcomes_document if self.call.outcomes else equilibria_document)(self.answer)

    def json(self) -> Json:
        found = equilibria_json(self.answer)
        if self.call.outcomes:
            found["outcomes"] = [outcome_json(outcome, self.game) for outcome in outcomes(self.answer)]
        return found

    def steps(self, work: Work) -> Steps:
        from symgame.working.finite import explain_equilibria

        return explain_equilibria(self.answer, work)

    @property
    def missing(self) -> str:
        return self.answer.missing


def question_of(call: Call) -> Question:
    chosen = (selection for selection in Selection if selection is not Selection.ALL and getattr(call, selection))
    concept = Concept.NASH if call.extreme else Concept(call.concept or Concept.SPE)
    return Question(concept, next(chosen, Selection.ALL), call.symmetric)


def report(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Solved:
    return Solved(call, game, solve(game, question_of(call), work))
