"""The verb `dominance`."""

from dataclasses import dataclass

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Document
from symgame.solve.work import Work
from symgame.verbs.finite.report import FiniteReport
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.working.finite.table_methods.dominance import DominanceWorking, dominance
from symgame.working.steps import Steps
from symgame.writeup.finite.dominance import dominance_document, dominance_json
from symgame.writeup.json import Json


@dataclass(frozen=True)
class Eliminated(FiniteReport):
    answer: DominanceWorking
    shows_steps = True

    def document(self) -> Document:
        return dominance_document(self.answer)

    def json(self) -> Json:
        return dominance_json(self.answer)

    def steps(self, work: Work) -> Steps:
        return self.answer.steps


def report(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Eliminated:
    return Eliminated(call, game, dominance(game, work, weak=call.weak, reduced=call.reduced))
