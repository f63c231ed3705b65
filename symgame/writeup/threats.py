"""What the forms of game share of the section that sets Nash equilibria beside subgame-perfect ones."""

from collections.abc import Sequence

from symgame.render.document import Block
from symgame.writeup.sections import Section, SectionName

DEFINITIONS = (
    "A Nash equilibrium asks for best play only where play goes. "
    "A subgame-perfect one asks for it in every subgame, reached or not."
)


def threat_section(blocks: Sequence[Block], task: str) -> Section:
    return Section(SectionName.THREATS, "Nash or subgame-perfect?", blocks, task)
