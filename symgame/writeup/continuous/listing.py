"""The equilibria of a game with intervals, for a web page."""

from symgame.algebra import Region
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.model.measures import Role
from symgame.render.document import Inline
from symgame.solve.continuous.equilibria import Courses
from symgame.writeup.continuous.plots.statics import regime_map
from symgame.writeup.explorer.listing import Listing, NamedLines, listed_families
from symgame.writeup.measures import label
from symgame.writeup.narration.names import action
from symgame.writeup.textbook.formulas import math


def listing(answer: Courses, heading: Inline) -> Listing:
    def play(family: Family[Choice], given: Region) -> NamedLines:
        return [
            (label(m, answer.game), math(m.value, given)) if m.role is Role.ACTION else (m.mover, action(m.name))
            for m in answer.game.measures(family)
            if m.role in (Role.ACTION, Role.CHANCE)
        ]

    return Listing(heading, listed_families(answer.game, answer.families, play), lambda: regime_map(answer))
