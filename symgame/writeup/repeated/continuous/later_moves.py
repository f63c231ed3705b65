"""What the later movers of a round with intervals do after any earlier picks."""

from symgame.algebra.writing.subject import solving_for
from symgame.render.document import Blocks, Heading
from symgame.solve.continuous.equilibria import Courses
from symgame.writeup.continuous.later_moves import later_blocks


def rule_blocks(one_round: Courses) -> Blocks:
    with solving_for(tuple(choice.variable.name for choice in one_round.game.choices if not choice.labels)):
        return tuple(block for block in later_blocks(one_round) if not isinstance(block, Heading))
