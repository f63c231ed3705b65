"""The verb `tree`."""

from dataclasses import dataclass

from symgame.elaborate import Source
from symgame.model.continuous.rules import ContinuousGame
from symgame.render.document import Document
from symgame.solve.work import Work
from symgame.verbs.continuous.report import ContinuousReport
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.trees.labelling import tree_figure
from symgame.writeup.continuous.trees.tree_json import tree_json
from symgame.writeup.json import Json
from symgame.writeup.title import answer_document


@dataclass(frozen=True)
class Drawn(ContinuousReport):
    source: Source

    def document(self) -> Document:
        return answer_document(self.game, [tree_figure(self.game, self.source.program.rules)])

    def json(self) -> Json:
        return tree_json(self.game)


def report(source: Loaded, game: ContinuousGame, call: Call, work: Work) -> Drawn:
    assert isinstance(source, Source)
    return Drawn(call, game, source)
