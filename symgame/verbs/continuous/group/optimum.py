"""The verb `optimum`."""

from dataclasses import dataclass
from typing import Any

from symgame.model.continuous.group.game import GroupGame
from symgame.model.family import Family
from symgame.render.document import Blocks, Paragraph
from symgame.solve.continuous.group.planner import pure_courses
from symgame.solve.work import Work
from symgame.verbs.continuous import optimum as intervals
from symgame.verbs.loading import Loaded
from symgame.verbs.optimum import chosen
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.group.equilibria import family_json, legend
from symgame.writeup.json import Json


@dataclass(frozen=True)
class Optimised(intervals.Optimised):
    game: GroupGame

    @property
    def scope(self) -> str:
        return f"{super().scope.removeprefix('pure ' if self.game.mixes else '')} in which members play alike"

    def table(self) -> Blocks:
        return (*super().table(), Paragraph(legend(self.game)))

    def family_json(self, family: Family[Any]) -> Json:
        return family_json(family, self.game)


def report(source: Loaded, game: GroupGame, call: Call, work: Work) -> Optimised:
    return Optimised(call, game, *chosen(source, game, call, work, pure_courses(game)))
