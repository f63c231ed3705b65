"""The table of `optimum` for a game with intervals."""

from symgame.model.continuous.rules import ContinuousGame
from symgame.render.document import Blocks
from symgame.solve.optimum import Optimum
from symgame.writeup.continuous.rows import family_blocks
from symgame.writeup.optimum import with_goal_column


def play_blocks(optimum: Optimum) -> Blocks:
    assert isinstance(optimum.game, ContinuousGame)
    game, families = with_goal_column(optimum, optimum.game)
    return family_blocks(families, game)
