"""The verb `notes`."""

from dataclasses import dataclass, replace

from symgame.derivation.steps import Steps
from symgame.model.game import Game
from symgame.render.answers.outcomes import outcomes_section
from symgame.render.document import Document
from symgame.render.json import Json
from symgame.render.narration import steps_json
from symgame.render.notes import exercise_document, notes_document
from symgame.solve.explain.equilibria import explained_in_one_alphabet
from symgame.solve.work import Work
from symgame.verbs import solve
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call


@dataclass(frozen=True)
class Noted(solve.Solved):
    working: Steps
    shows_steps = True

    def document(self) -> Document:
        document = (exercise_document if self.call.exercise else notes_document)(self.answer, self.working)
        if not self.call.outcomes:
            return document
        return Document((*document.blocks, *outcomes_section(self.answer)), document.title)

    def json(self) -> Json:
        return {**super().json(), "steps": steps_json(self.working, self.game)}

    def steps(self, work: Work) -> Steps:
        return self.working


def report(source: Loaded, game: Game, call: Call, work: Work) -> Noted:
    solved = solve.report(source, game, call, work)
    return Noted(call, game, *explained_in_one_alphabet(solved.answer, replace(work, spent=0)))
