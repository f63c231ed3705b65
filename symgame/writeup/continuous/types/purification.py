"""The section that reads a mixed equilibrium as the limit of cut-off strategies."""

from symgame.algebra import Formula
from symgame.render.document import Paragraph, listed
from symgame.solve.continuous.types.equilibria import Strategies
from symgame.working.continuous.types.purification import purification
from symgame.writeup.continuous.types.strategies import mover_name
from symgame.writeup.narration.names import action
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.textbook.formulas import math


def purification_sections(answer: Strategies) -> list[Section]:
    game = answer.game
    mixing = [
        family
        for family in answer.families
        if (strategies := answer.strategies(family)) and all(each.shape.unknowns for each in strategies.values())
    ]
    if len(mixing) != 1 or not (found := purification(answer, mixing[0])):
        return []
    noise, frequencies = math(Formula(found.noise)), found.frequencies
    which = "the equilibrium in which each player uses both actions" if answer.families[1:] else "equilibrium"
    plays = (
        (mover_name(x.choice, game), " plays ", action(x.label), " with probability ", math(x.chance, game.domain))
        for x in frequencies
    )
    is_alike = len({x.limit for x in frequencies}) == 1
    limits = listed(math(x.limit, game.domain) for x in (frequencies[:1] if is_alike else frequencies))
    blocks = [
        Paragraph((f"In {which}, ", listed(plays), ", on average over the types.")),
        Paragraph(
            (
                ("As ", noise, " goes to 0, the private information vanishes, and these probabilities tend to "),
                (limits, ". That is a mixed equilibrium of the game with complete information. So mixing can be "),
                "read as a pure strategy that turns on a little private information: this is Harsanyi's purification.",
            )
        ),
    ]
    question = (f"In {which}, how likely is each action? What happens as ", noise, " goes to 0?")
    return [Section(SectionName.BENCHMARK, "Purification", blocks, question)]
