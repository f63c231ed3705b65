"""The verb `solve`."""

from dataclasses import dataclass

from symgame.model.continuous.group.game import GroupGame
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.render.document import Document, Inline
from symgame.solve.continuous.group.equilibria import Symmetric, partial
from symgame.solve.work import Work
from symgame.verbs.continuous import solve as intervals
from symgame.verbs.loading import Loaded
from symgame.verbs.report import question_of
from symgame.verbs.solving import answer_to, timed_out, with_outcomes
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.group.equilibria import equilibria_document, equilibria_json, heading, outcomes_document
from symgame.writeup.json import Json


@dataclass(frozen=True)
class Solved(intervals.Solved):
    game: GroupGame
    answer: Symmetric

    def document(self) -> Document:
        return (outcomes_document if self.call.outcomes else equilibria_document)(self.answer)

    def heading(self) -> Inline:
        return heading(self.answer)

    def json(self) -> Json:
        return with_outcomes(equilibria_json(self.answer), self.call)


def report(source: Loaded, game: GroupGame, call: Call, work: Work) -> Solved:
    return Solved(call, game, answer_to(call, game, work))


def salvage(game: GroupGame, families: list[Family[Choice]], call: Call) -> Solved:
    return Solved(call, game, partial(game, question_of(call), families, timed_out(call)))
