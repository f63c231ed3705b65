"""The verb `table`: the file's strategies against each other, or one round; with an option, the whole game."""

from symgame.model.repeated.game import RepeatedGame
from symgame.solve.repeated.automata.matches import matches
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.repeated.parts import as_one_tree, asked, first_round
from symgame.verbs.repeated.strategies import Tournament
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call


def report(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> Report:
    if flag := next((name for name in ("reduced", "truncated", "undominated") if getattr(call, name)), None):
        return asked(source, as_one_tree(source, game, f"--{flag}", "leave it out, or use fewer rounds"), call, work)
    if any(not strategy.is_joint for strategy in game.strategies) and len(game.players) == 2:
        return Tournament(call, game, matches(game, work))
    return asked(source, first_round(game), call, work)
