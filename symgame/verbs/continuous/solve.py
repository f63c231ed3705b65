"""The verb `solve`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.family import Family
from symgame.render.document import Document, Inline
from symgame.solve.continuous.equilibria import Courses, partial
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.report import question_of
from symgame.verbs.solving import SolveReport, answer_to, timed_out, with_outcomes
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.equilibria import equilibria_document, heading, outcomes_document
from symgame.writeup.continuous.json import equilibria_json
from symgame.writeup.json import Json

if TYPE_CHECKING:
    from symgame.writeup.explorer.listing import Listing


@dataclass(frozen=True)
class Solved(SolveReport):
    game: ContinuousGame
    answer: Courses

    def document(self) -> Document:
        return (outcomes_document if self.call.outcomes else equilibria_document)(self.answer)

    def json(self) -> Json:
        return with_outcomes(equilibria_json(self.answer), self.call)

    def paths(self) -> Sequence[Family[Choice]]:
        return self.answer.families

    def heading(self) -> Inline:
        return heading(self.answer)

    def listing(self) -> Listing | None:
        from symgame.writeup.continuous.listing import listing

        return listing(self.answer, self.heading())


def report(source: Loaded, game: ContinuousGame, call: Call, work: Work) -> Solved:
    return Solved(call, game, answer_to(call, game, work))


def salvage(game: ContinuousGame, families: list[Family[Choice]], call: Call) -> Solved:
    return Solved(call, game, partial(game, question_of(call), families, timed_out(call)))
