"""The verb `convert`, which has only one format for a game with intervals."""

from dataclasses import dataclass

from symgame.diagnostics import mistake
from symgame.model.continuous.rules import ContinuousGame
from symgame.solve.work import Work
from symgame.verbs.game_text import GameText
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import GRID, Call


@dataclass(frozen=True)
class Converted(GameText):
    game: ContinuousGame

    def game_file(self, ending: str) -> str:
        if ending == "game":
            return self.source.written()
        places = (choice.place for choice in self.game.choices if not choice.labels)
        line = next((f" on line {place.line}" for place in places if place), "")
        raise mistake(f"a .{ending} file cannot hold the interval{line}", hint=f"write a .game file, or {GRID}")


def report(source: Loaded, game: ContinuousGame, call: Call, work: Work) -> Converted:
    return Converted(call, game, source)
