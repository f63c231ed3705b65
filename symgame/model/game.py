"""What every game has, whatever its form: players, parameters, and the domain of those."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from symgame.algebra import Region, Variable
from symgame.diagnostics import Diagnostic


class Form(StrEnum):
    """The kinds of game. The code for each lies in folders of its name."""

    FINITE = "finite"


@dataclass(frozen=True)
class Game:
    """A subclass for each form holds the rules."""

    form: ClassVar[Form]

    players: tuple[str, ...]
    parameters: tuple[Variable, ...] = ()
    domain: Region = Region.EVERYWHERE
    title: str = ""
    zero_sum: bool = False
    costs: bool = False  # lower is better
    knowledge: tuple[str, ...] = ()  # for each player a phrase, such as "sees nothing"; empty for a plain table
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def better(self) -> int:
        """The sign that turns a payoff into what its player maximises."""
        return -1 if self.costs else 1
