"""The verb `plot`: the feasible and the individually rational payoffs of a repeated table."""

from symgame.diagnostics import mistake
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.repeated import minimax
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import SOLVING, Call


def report(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> Report:
    if flag := next((option.name for option in SOLVING if getattr(call, option.name)), None):
        raise mistake(f"--{flag} does not apply to the plot of a repeated game", hint="leave it out")
    return minimax.report(source, game, call, work)
