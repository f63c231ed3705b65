"""What `Game` asks of a game with intervals: its information sets, and its view in a notebook."""

from symgame.api.values import as_text
from symgame.model.continuous.rules import ContinuousGame


def information_sets(game: ContinuousGame) -> dict[str, list[str]]:
    choices = game.choices
    return {name: [c.variable.name for c in choices if c.player == player] for player, name in enumerate(game.players)}


def strategy_text(game: ContinuousGame, name: str, strategy: object) -> str:
    """A pick's formula as it would be typed after `check`."""
    return as_text(strategy)


def showing_verb(game: ContinuousGame) -> str | None:
    """None, since no table or small picture stands for such a game."""
    return None
