"""The verb `convert`. Gambit's files have no rounds, so they get the whole tree."""

from dataclasses import dataclass

from symgame.model.repeated.game import RepeatedGame
from symgame.solve.work import Work
from symgame.verbs.game_text import GameText
from symgame.verbs.loading import Loaded
from symgame.verbs.repeated.parts import as_one_tree, asked
from symgame.verbs.table_of_verbs import Call


@dataclass(frozen=True)
class Converted(GameText):
    game: RepeatedGame

    def game_file(self, ending: str) -> str:
        if ending == "game":
            return self.source.written()
        tree = as_one_tree(self.source, self.game, f"a .{ending} file", "write a .game file, or use fewer rounds")
        return asked(self.source, tree, self.call, Work()).game_file(ending)


def report(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> Converted:
    return Converted(call, game, source)
