"""The verb `table`: the first round's, or with an option that of the whole game."""

from symgame.model.repeated.game import RepeatedGame
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.repeated.parts import as_one_tree, asked, first_round
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call


def report(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> Report:
    if flag := next((name for name in ("reduced", "truncated", "undominated") if getattr(call, name)), None):
        return asked(source, as_one_tree(source, game, f"--{flag}", "leave it out, or use fewer rounds"), call, work)
    return asked(source, first_round(game), call, work)
