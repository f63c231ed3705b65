"""The verb `optimum`."""

from dataclasses import dataclass
from typing import Any

from symgame.model.continuous.rules import ContinuousGame
from symgame.model.family import Family
from symgame.render.document import Blocks
from symgame.solve.continuous.planner import pure_courses
from symgame.solve.work import Work
from symgame.verbs import optimum as shared
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.json import family_json
from symgame.writeup.continuous.optimum import play_blocks
from symgame.writeup.json import Json


@dataclass(frozen=True)
class Optimised(shared.Optimised):
    game: ContinuousGame

    @property
    def scope(self) -> str:
        return f"pure {super().scope}" if self.call.concept else super().scope

    def table(self) -> Blocks:
        return play_blocks(self.optimum)

    def family_json(self, family: Family[Any]) -> Json:
        return family_json(family, self.game)


def report(source: Loaded, game: ContinuousGame, call: Call, work: Work) -> Optimised:
    return Optimised(call, game, *shared.chosen(source, game, call, work, pure_courses(game)))
