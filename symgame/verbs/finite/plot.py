"""The verb `plot`."""

from dataclasses import dataclass

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Document
from symgame.solve.answers import Concept
from symgame.solve.work import Work
from symgame.verbs.finite import correlated, solve
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.finite.plots.plot_answer import plot_document, plot_json
from symgame.writeup.json import Json
from symgame.writeup.title import incomplete


@dataclass(frozen=True)
class Plotted(solve.Solved):
    def document(self) -> Document:
        document = plot_document(self.answer)
        return Document((*document.blocks, *incomplete(self.missing)), document.title)

    def json(self) -> Json:
        return plot_json(self.answer)


def report(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Plotted | correlated.SolvedCorrelated:
    if call.concept == Concept.CORRELATED:
        return correlated.report(game, call, work)
    return Plotted(call, game, solve.whole_strategies(game, call, work).answer)
