"""The verb `solve`."""

from typing import Any

from symgame.model.family import Family
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.repeated import bounded, endless
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call


def report(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> Report:
    if game.always_ends:
        return bounded.solve(source, game, call, work)
    return endless.solve(source, game, call, work)


def salvage(game: RepeatedGame, families: list[Family[Any]], call: Call) -> Report:
    return bounded.salvage(game, call) if game.always_ends else endless.salvage(game, families, call)
