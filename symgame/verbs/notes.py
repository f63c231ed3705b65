"""What the verb `notes` does alike for every form of game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from symgame.model.game import Game
from symgame.render.document import Document
from symgame.solve.work import Work
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.json import Json
from symgame.writeup.sections import Section, as_exercise, as_notes


@dataclass(frozen=True)
class Notes(Report):
    """Goes before a form's report of `solve` among the bases, and adds the working to it."""

    working: Any  # the steps, of the kinds that the form narrates
    sections: Sequence[Section]
    shows_steps = True

    def document(self) -> Document:
        return notes_or_exercise(self.game, self.sections, self.call)

    def json(self) -> Json:
        return {**super().json(), "steps": self.steps_json(self.working)}  # type: ignore[safe-super]

    def steps(self, work: Work) -> Any:
        return self.working


def notes_or_exercise(game: Game, sections: Sequence[Section], call: Call) -> Document:
    return (as_exercise if call.exercise else as_notes)(game, sections, call.sections)
