"""The verb `dominance`."""

from dataclasses import dataclass

from symgame.derivation.steps import Steps
from symgame.model.game import Game
from symgame.render.document import Document
from symgame.render.json import Json
from symgame.render.narration.dominance import dominance_document, dominance_json
from symgame.solve.textbook.dominance import Dominance, dominance
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call


@dataclass(frozen=True)
class Eliminated(Report):
    answer: Dominance
    shows_steps = True

    def document(self) -> Document:
        return dominance_document(self.answer)

    def json(self) -> Json:
        return dominance_json(self.answer)

    def steps(self, work: Work) -> Steps:
        return self.answer.steps


def report(source: Loaded, game: Game, call: Call, work: Work) -> Eliminated:
    return Eliminated(call, game, dominance(game, work, weak=call.weak))
