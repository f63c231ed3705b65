"""The verb `plot`."""

from dataclasses import dataclass

from symgame.diagnostics import mistake
from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.render.document import Document
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.work import Work
from symgame.verbs.continuous.types.auction import solve
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.plots.plot_answer import Plots, plot_document, plots_json
from symgame.writeup.continuous.types.auction.plots import figures
from symgame.writeup.json import Json
from symgame.writeup.title import incomplete


@dataclass(frozen=True)
class Plotted(solve.Solved):
    plots: Plots

    def document(self) -> Document:
        document = plot_document(Courses(self.game, self.answer.question, ()), self.plots)
        return Document((*document.blocks, *incomplete(self.missing)), document.title)

    def json(self) -> Json:
        return super().json() | plots_json(self.plots)


def report(source: Loaded, game: AuctionGame, call: Call, work: Work) -> Plotted:
    answer = solve.report(source, game, call, work).answer
    values, drawn = figures(answer)
    if not drawn and not answer.missing:
        raise mistake("there is nothing to plot: every type stays out", hint="use solve")
    return Plotted(call, game, answer, Plots(values, tuple(drawn), ""))
