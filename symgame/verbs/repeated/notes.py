"""The verb `notes`."""

from symgame.model.repeated.game import RepeatedGame
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.repeated import bounded, endless
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call


def report(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> Report:
    if game.always_ends:
        return bounded.notes(source, game, call, work)
    return endless.notes(source, game, call, work)
