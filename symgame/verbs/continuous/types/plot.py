"""The verb `plot`."""

from dataclasses import dataclass

from symgame.diagnostics import mistake
from symgame.model.continuous.types.game import TypesGame
from symgame.solve.work import Work
from symgame.verbs.continuous.plot import WithPlots
from symgame.verbs.continuous.types import solve
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.plots.plot_answer import Plots
from symgame.writeup.continuous.types.plots import figures


@dataclass(frozen=True)
class Plotted(WithPlots, solve.Solved):
    pass


def report(source: Loaded, game: TypesGame, call: Call, work: Work) -> Plotted:
    answer = solve.report(source, game, call, work).answer
    values, drawn = figures(answer)
    if not drawn and not answer.missing:
        raise mistake(
            "there is nothing to plot: no equilibrium has a strategy of one type in closed form", hint="use solve"
        )
    return Plotted(call, game, answer, Plots(values, tuple(drawn), ""))
