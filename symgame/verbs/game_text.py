"""What `convert` shows for a game of any form: its .game text."""

from dataclasses import dataclass

from symgame.render.document import Code, Document, Lines
from symgame.verbs.loading import Loaded
from symgame.verbs.report import Report
from symgame.writeup.json import Json, game_json


@dataclass(frozen=True)
class GameText(Report):
    source: Loaded

    def document(self) -> Document:
        return Document((Lines(tuple(map(Code, self.source.written().splitlines()))),))

    def json(self) -> Json:
        return {**game_json(self.game), "source": self.source.written()}
