"""The verb `solve`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from symgame.model.family import Family
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Document
from symgame.solve.answers import Equilibria
from symgame.solve.finite.equilibria import partial
from symgame.solve.finite.missing import way_on
from symgame.solve.work import Work
from symgame.verbs.finite.report import FiniteReport
from symgame.verbs.loading import Loaded
from symgame.verbs.report import question_of
from symgame.verbs.running import time_limit
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.finite.equilibria import equilibria_document
from symgame.writeup.finite.json import equilibria_json, outcome_json
from symgame.writeup.finite.outcomes import outcomes, outcomes_document
from symgame.writeup.json import Json

if TYPE_CHECKING:
    from symgame.working.steps import Steps


@dataclass(frozen=True)
class Solved(FiniteReport):
    answer: Equilibria

    def document(self) -> Document:
        return (outcomes_document if self.call.outcomes else equilibria_document)(self.answer)

    def json(self) -> Json:
        found = equilibria_json(self.answer)
        if self.call.outcomes:
            found["outcomes"] = [outcome_json(outcome, self.game) for outcome in outcomes(self.answer)]
        return found

    def steps(self, work: Work) -> Steps:
        steps: Steps = self.answer.question.concept.method(self.game.form, "explain")(self.answer, work)
        return steps

    @property
    def missing(self) -> str:
        return self.answer.missing


def report(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Solved:
    question = question_of(call)
    return Solved(call, game, question.concept.method(game.form, "solve")(game, question, work))


def salvage(game: FiniteGame, families: list[Family], call: Call) -> Solved:
    question = question_of(call)
    advice = way_on("--timeout", question)
    why = f"The {time_limit(call.timeout)} ended the search, so there may be more equilibria. {advice}"
    return Solved(replace(call, steps=False), game, partial(game, question, families, why))
