"""The verb `solve`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.family import Family
from symgame.render.document import Document, Inline
from symgame.solve.continuous.equilibria import Courses, partial
from symgame.solve.work import Work
from symgame.verbs.continuous.report import ContinuousReport
from symgame.verbs.loading import Loaded
from symgame.verbs.report import question_of
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.equilibria import equilibria_document, heading, outcomes_document
from symgame.writeup.continuous.json import equilibria_json
from symgame.writeup.json import Json

if TYPE_CHECKING:
    from symgame.working.steps import Steps
    from symgame.writeup.explorer.listing import Listing


@dataclass(frozen=True)
class Solved(ContinuousReport):
    answer: Courses

    def document(self) -> Document:
        return (outcomes_document if self.call.outcomes else equilibria_document)(self.answer)

    def json(self) -> Json:
        found = equilibria_json(self.answer)
        return found | {"outcomes": found["equilibria"]} if self.call.outcomes else found

    def paths(self) -> Sequence[Family[Choice]]:
        return self.answer.families

    def heading(self) -> Inline:
        return heading(self.answer)

    def listing(self) -> Listing | None:
        from symgame.writeup.continuous.listing import listing

        return listing(self.answer, self.heading())

    def steps(self, work: Work) -> Steps:
        steps: Steps = self.answer.question.concept.method(self.game.form, "explain")(self.answer, work)
        return steps

    @property
    def missing(self) -> str:
        return self.answer.missing


def report(source: Loaded, game: ContinuousGame, call: Call, work: Work) -> Solved:
    question = question_of(call)
    return Solved(call, game, question.concept.method(game.form, "solve")(game, question, work))


def salvage(game: ContinuousGame, families: list[Family[Choice]], call: Call) -> Solved:
    why = f"The time-out of {call.timeout:g} s ended the search. Raise --timeout."
    return Solved(replace(call, steps=False), game, partial(game, question_of(call), families, why))
