"""The verb `plot`."""

from dataclasses import dataclass

from symgame.model.continuous.group.game import GroupGame
from symgame.solve.work import Work
from symgame.verbs.continuous.group import solve
from symgame.verbs.continuous.plot import WithPlots
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.group.sizes import plots_of


@dataclass(frozen=True)
class Plotted(WithPlots, solve.Solved):
    pass


def report(source: Loaded, game: GroupGame, call: Call, work: Work) -> Plotted:
    answer = solve.report(source, game, call, work).answer
    return Plotted(call, game, answer, plots_of(answer))
