"""What `Game` asks of a repeated game: its information sets, and its view in a notebook."""

from symgame.api.values import as_text
from symgame.model.repeated.game import RepeatedGame


def information_sets(game: RepeatedGame) -> dict[str, list[str]]:
    """Those of the first round."""
    first = next(iter(game.rounds.values())).game
    return dict(first.form.module("api", "game").information_sets(first))


def strategy_text(game: RepeatedGame, name: str, strategy: object) -> str:
    return as_text(strategy)


def showing_verb(game: RepeatedGame) -> str | None:
    """The first round's table, if it is one."""
    first = next(iter(game.rounds.values())).game
    return "table" if first.form.module("api", "game").showing_verb(first) == "table" else None
