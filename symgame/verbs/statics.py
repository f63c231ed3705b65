"""The verb `statics`, for any form of game."""

from dataclasses import dataclass

from symgame.diagnostics import mistake
from symgame.model.game import Game
from symgame.render.document import Document, Heading
from symgame.solve.statics import Statics, statics
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.report import Report, solved
from symgame.verbs.table_of_verbs import Call
from symgame.working.measures import explain_statics
from symgame.working.steps import Steps
from symgame.writeup.json import Json, completeness_json, game_json
from symgame.writeup.statics import statics_blocks, statics_json
from symgame.writeup.title import answer_document, incomplete


@dataclass(frozen=True)
class Differentiated(Report):
    solved: Report
    statics: Statics

    def document(self) -> Document:
        heading = Heading((self.solved.heading(), ", as each parameter rises"))
        return answer_document(self.game, (heading, *statics_blocks(self.statics), *incomplete(self.missing)))

    def json(self) -> Json:
        return game_json(self.game) | completeness_json(self.missing) | statics_json(self.statics)

    def steps(self, work: Work) -> Steps:
        return explain_statics(self.statics)

    @property
    def missing(self) -> str:
        return " ".join(filter(None, [self.solved.missing, self.statics.missing]))


def report(source: Loaded, game: Game, call: Call, work: Work) -> Differentiated:
    if not game.parameters:
        raise mistake("statics needs a parameter, and this game has none", hint="put a letter in place of a number")
    answer = solved(source, game, call, work)
    return Differentiated(call, game, answer, statics(answer.paths(), answer.game))
