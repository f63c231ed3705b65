"""The verb `notes`."""

from dataclasses import dataclass, replace

from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.solve.work import Work
from symgame.verbs.continuous.types.auction import solve
from symgame.verbs.loading import Loaded
from symgame.verbs.notes import Notes
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.types.auction.notes import sections


@dataclass(frozen=True)
class Noted(Notes, solve.Solved):
    pass


def report(source: Loaded, game: AuctionGame, call: Call, work: Work) -> Noted:
    solved = solve.report(source, game, call, work)
    steps = solved.steps(replace(work, spent=0))
    return Noted(call, game, solved.answer, steps, sections(solved.answer, steps, call.sections))
