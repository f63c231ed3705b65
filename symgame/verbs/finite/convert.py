"""The verb `convert`."""

from dataclasses import dataclass

from symgame.formats import write_efg, write_nfg
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Code, Document, Lines
from symgame.solve.work import Work
from symgame.verbs.finite.report import FiniteReport
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.json import Json, game_json


@dataclass(frozen=True)
class Converted(FiniteReport):
    source: Loaded

    def game_file(self, ending: str) -> str:
        """A .game file keeps its own wording and comments."""
        return self.source.written() if ending == "game" else {"nfg": write_nfg, "efg": write_efg}[ending](self.game)

    def document(self) -> Document:
        return Document((Lines(tuple(map(Code, self.source.written().splitlines()))),))

    def json(self) -> Json:
        return {**game_json(self.game), "source": self.source.written()}


def report(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Converted:
    return Converted(call, game, source)
