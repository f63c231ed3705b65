"""The verb `plot`."""

from dataclasses import dataclass

from symgame.diagnostics import mistake
from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.solve.work import Work
from symgame.verbs.continuous.plot import WithPlots
from symgame.verbs.continuous.types.auction import solve
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.plots.plot_answer import Plots
from symgame.writeup.continuous.types.auction.plots import figures


@dataclass(frozen=True)
class Plotted(WithPlots, solve.Solved):
    pass


def report(source: Loaded, game: AuctionGame, call: Call, work: Work) -> Plotted:
    answer = solve.report(source, game, call, work).answer
    values, drawn = figures(answer)
    if not drawn and not answer.missing:
        raise mistake("there is nothing to plot: every type stays out", hint="use solve")
    return Plotted(call, game, answer, Plots(values, tuple(drawn), ""))
