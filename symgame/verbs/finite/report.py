"""What the reports on a finite game share."""

from dataclasses import dataclass

from symgame.model.finite.tree import FiniteGame
from symgame.verbs.report import Report


@dataclass(frozen=True)
class FiniteReport(Report):
    game: FiniteGame
