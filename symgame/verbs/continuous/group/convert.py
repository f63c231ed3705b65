"""The verb `convert`, which has only one format while the size of a group has no value."""

from dataclasses import dataclass

from symgame.diagnostics import mistake
from symgame.model.continuous.group.game import GroupGame
from symgame.solve.work import Work
from symgame.verbs.game_text import GameText
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call


@dataclass(frozen=True)
class Converted(GameText):
    game: GroupGame

    def game_file(self, ending: str) -> str:
        if ending == "game":
            return self.source.written()
        hint = f"write a .game file, or add --set {self.game.crowds[0].size}=3"
        raise mistake(f"a .{ending} file cannot hold a group whose size has no value", hint=hint)


def report(source: Loaded, game: GroupGame, call: Call, work: Work) -> Converted:
    return Converted(call, game, source)
