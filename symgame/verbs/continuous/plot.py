"""The verb `plot`."""

from dataclasses import dataclass

from symgame.model.continuous.rules import ContinuousGame
from symgame.render.document import Document
from symgame.solve.work import Work
from symgame.verbs.continuous import solve
from symgame.verbs.loading import Loaded
from symgame.verbs.solving import SolveReport
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.plots.plot_answer import Plots, plot_document, plots_json, plots_of
from symgame.writeup.json import Json


@dataclass(frozen=True)
class WithPlots(SolveReport):
    """Goes before a form's report of `solve` among the bases, and shows pictures in its place."""

    plots: Plots

    def document(self) -> Document:
        return plot_document(self.game, self.plots, self.missing)

    def json(self) -> Json:
        return super().json() | plots_json(self.plots)  # type: ignore[safe-super]

    @property
    def missing(self) -> str:
        return " ".join(filter(None, [self.answer.missing, self.plots.missing]))


@dataclass(frozen=True)
class Plotted(WithPlots, solve.Solved):
    pass


def report(source: Loaded, game: ContinuousGame, call: Call, work: Work) -> Plotted:
    answer = solve.report(source, game, call, work).answer
    return Plotted(call, game, answer, plots_of(answer, work))
