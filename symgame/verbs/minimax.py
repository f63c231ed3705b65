"""The verb `minimax`."""

from dataclasses import dataclass

from symgame.derivation.steps import Steps
from symgame.model.game import Game
from symgame.render.document import Document
from symgame.render.json import Json
from symgame.render.narration.minimax import minimax_document, minimax_json
from symgame.solve.textbook.minimax import Minimax, minimax
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call


@dataclass(frozen=True)
class Valued(Report):
    answer: Minimax
    shows_steps = True

    def document(self) -> Document:
        return minimax_document(self.answer)

    def json(self) -> Json:
        return minimax_json(self.answer)

    def steps(self, work: Work) -> Steps:
        return self.answer.steps


def report(source: Loaded, game: Game, call: Call, work: Work) -> Valued:
    return Valued(call, game, minimax(game, work))
