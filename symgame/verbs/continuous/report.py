"""What the reports on a game with intervals share."""

from dataclasses import dataclass

from symgame.model.continuous.rules import ContinuousGame
from symgame.verbs.report import Report


@dataclass(frozen=True)
class ContinuousReport(Report):
    game: ContinuousGame
