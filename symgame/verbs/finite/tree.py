"""The verb `tree`."""

from dataclasses import dataclass

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Document
from symgame.solve.finite.answers import Table
from symgame.solve.finite.table import table
from symgame.solve.work import Work
from symgame.verbs.finite.report import FiniteReport
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.finite.trees.tree_answer import tree_document, tree_json
from symgame.writeup.json import Json


@dataclass(frozen=True)
class Drawn(FiniteReport):
    truncated: Table | None

    def document(self) -> Document:
        return tree_document(self.game, self.truncated)

    def json(self) -> Json:
        return tree_json(self.game, self.truncated)


def report(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Drawn:
    return Drawn(call, game, table(game, reduced=True, truncated=True, work=work) if call.truncated else None)
