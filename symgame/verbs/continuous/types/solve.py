"""The verb `solve`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from symgame.model.continuous.rules import Choice
from symgame.model.continuous.types.game import TypesGame
from symgame.model.family import Family
from symgame.render.document import Block, Document
from symgame.solve.continuous.types.equilibria import Strategies
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.report import question_of
from symgame.verbs.solving import SolveReport, answer_to, timed_out, with_outcomes
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.types.equilibria import equilibria_document, equilibria_json
from symgame.writeup.json import Json

if TYPE_CHECKING:
    from symgame.working.steps import Steps
    from symgame.writeup.explorer.listing import Listing


@dataclass(frozen=True)
class Solved(SolveReport):
    game: TypesGame
    answer: Strategies

    def document(self) -> Document:
        return equilibria_document(self.answer)

    def json(self) -> Json:
        return with_outcomes(equilibria_json(self.answer), self.call)

    def listing(self) -> Listing | None:
        from symgame.writeup.continuous.types.listing import listing

        return listing(self.answer)

    def paths(self) -> Sequence[Family[Choice]]:
        return self.answer.families

    def narration(self, steps: Steps) -> list[Block]:
        """The steps that follow the chapters on types are about the shortened game."""
        from symgame.working.continuous.types.records import Chapter
        from symgame.writeup.narration import narrate

        chapters = tuple(step for step in steps if isinstance(step, Chapter))
        return [*narrate(chapters, self.game), *narrate(steps[len(chapters) :], self.answer.courses.game)]


def report(source: Loaded, game: TypesGame, call: Call, work: Work) -> Solved:
    return Solved(call, game, answer_to(call, game, work))


def salvage(game: TypesGame, families: list[Any], call: Call) -> Solved:
    return Solved(call, game, Strategies(game, question_of(call), (), timed_out(call)))
