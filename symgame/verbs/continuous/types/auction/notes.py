"""The verb `notes`."""

from dataclasses import dataclass, replace

from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.render.document import Document
from symgame.solve.work import Work
from symgame.verbs.continuous.types.auction import solve
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.working.steps import Steps
from symgame.writeup.continuous.types.auction.notes import sections
from symgame.writeup.json import Json
from symgame.writeup.sections import Section, as_exercise, as_notes


@dataclass(frozen=True)
class Noted(solve.Solved):
    working: Steps
    sections: list[Section]
    shows_steps = True

    def document(self) -> Document:
        return (as_exercise if self.call.exercise else as_notes)(self.game, self.sections, self.call.sections)

    def json(self) -> Json:
        return {**super().json(), "steps": self.steps_json(self.working)}

    def steps(self, work: Work) -> Steps:
        return self.working


def report(source: Loaded, game: AuctionGame, call: Call, work: Work) -> Noted:
    solved = solve.report(source, game, call, work)
    steps = solved.steps(replace(work, spent=0))
    return Noted(call, game, solved.answer, steps, sections(solved.answer, steps))
