"""The verb `minimax`."""

from dataclasses import dataclass

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Document
from symgame.solve.work import Work
from symgame.verbs.finite.report import FiniteReport
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.working.finite.table_methods.minimax import MinimaxWorking, minimax
from symgame.working.steps import Steps
from symgame.writeup.finite.minimax import minimax_document, minimax_json
from symgame.writeup.json import Json


@dataclass(frozen=True)
class Valued(FiniteReport):
    answer: MinimaxWorking
    shows_steps = True

    def document(self) -> Document:
        return minimax_document(self.answer)

    def json(self) -> Json:
        return minimax_json(self.answer)

    def steps(self, work: Work) -> Steps:
        return self.answer.steps


def report(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Valued:
    return Valued(call, game, minimax(game, work))
