"""What the reports on a finite game share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Block
from symgame.verbs.report import Report

if TYPE_CHECKING:
    from symgame.working.steps import Steps


@dataclass(frozen=True)
class FiniteReport(Report):
    game: FiniteGame

    def narration(self, steps: Steps) -> list[Block]:
        from symgame.writeup.narration import narrate

        return narrate(steps, self.game)

    def steps_json(self, steps: Steps) -> list[Any]:
        from symgame.writeup.narration import steps_json

        return steps_json(steps, self.game)
