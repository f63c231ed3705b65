"""The verb `notes`."""

from dataclasses import dataclass, replace

from symgame.elaborate import Source
from symgame.model.continuous.group.game import GroupGame
from symgame.solve.work import Work
from symgame.verbs.continuous.group import solve
from symgame.verbs.notes import Notes
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.group.notes import sections


@dataclass(frozen=True)
class Noted(Notes, solve.Solved):
    pass


def report(source: Source, game: GroupGame, call: Call, work: Work) -> Noted:
    solved = solve.report(source, game, call, work)
    steps = solved.steps(replace(work, spent=0))
    assert source.program.expansion is not None
    return Noted(call, game, solved.answer, steps, sections(solved.answer, steps, source.program.expansion.written))
