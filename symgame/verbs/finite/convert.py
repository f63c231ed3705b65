"""The verb `convert`."""

from dataclasses import dataclass

from symgame.formats import write_efg, write_nfg
from symgame.model.finite.tree import FiniteGame
from symgame.solve.work import Work
from symgame.verbs.game_text import GameText
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call


@dataclass(frozen=True)
class Converted(GameText):
    game: FiniteGame

    def game_file(self, ending: str) -> str:
        """A .game file keeps its own wording and comments."""
        return self.source.written() if ending == "game" else {"nfg": write_nfg, "efg": write_efg}[ending](self.game)


def report(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Converted:
    return Converted(call, game, source)
