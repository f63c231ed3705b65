"""The verb `notes`."""

from dataclasses import dataclass, replace

from symgame.model.continuous.types.game import TypesGame
from symgame.solve.work import Work
from symgame.verbs.continuous.types import solve
from symgame.verbs.loading import Loaded
from symgame.verbs.notes import Notes
from symgame.verbs.table_of_verbs import Call
from symgame.working.continuous.types.reports import with_reports
from symgame.writeup.continuous.types.notes import sections


@dataclass(frozen=True)
class Noted(Notes, solve.Solved):
    pass


def report(source: Loaded, game: TypesGame, call: Call, work: Work) -> Noted:
    solved = solve.report(source, game, call, work)
    plain = solved
    if game.reports:  # their cases would split the working, so it is that of the game without them
        plain = solve.report(source, with_reports(game, ()), call, replace(work, spent=0))
    steps = plain.steps(replace(work, spent=0))
    return Noted(call, game, solved.answer, steps, sections(plain.answer, steps, solved.answer))
