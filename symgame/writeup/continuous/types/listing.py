"""The equilibria of a game with continuous types, for a web page."""

from symgame.algebra import Region
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.continuous.types.equilibria import Strategies
from symgame.writeup.continuous.types.equilibria import heading, play_columns
from symgame.writeup.explorer.listing import Listing, NamedLines, listed_families


def listing(answer: Strategies) -> Listing:
    def play(family: Family[Choice], given: Region) -> NamedLines:
        return [(column.header, column.cells[0]) for column in play_columns([family], given, answer)]

    return Listing(heading(answer), listed_families(answer.game, answer.families, play))
