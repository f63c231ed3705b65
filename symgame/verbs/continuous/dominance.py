"""The verb `dominance`."""

from dataclasses import dataclass

from symgame.model.continuous.rules import ContinuousGame
from symgame.render.document import Document
from symgame.solve.continuous.dominance import Dominance, dominance
from symgame.solve.work import Work
from symgame.verbs.continuous.report import ContinuousReport
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.working.continuous.incentives import explain_replies
from symgame.working.steps import Steps
from symgame.writeup.continuous.dominance import dominance_document, dominance_json
from symgame.writeup.json import Json


@dataclass(frozen=True)
class Eliminated(ContinuousReport):
    answer: Dominance

    def document(self) -> Document:
        return dominance_document(self.answer)

    def json(self) -> Json:
        return dominance_json(self.answer)

    def steps(self, work: Work) -> Steps:
        return explain_replies(self.game, self.answer.replies, work)


def report(source: Loaded, game: ContinuousGame, call: Call, work: Work) -> Eliminated:
    return Eliminated(call, game, dominance(game, work))
