"""What `Game` asks of a game with continuous types, which is the same as for any game with intervals."""

from symgame.api.continuous.game import information_sets as information_sets
from symgame.api.continuous.game import strategy_text as strategy_text
from symgame.model.continuous.types.game import TypesGame


def showing_verb(game: TypesGame) -> str | None:
    """None, since no table or small picture stands for such a game."""
    return None
