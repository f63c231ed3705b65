"""What `Game` asks of a finite game: its information sets, a strategy as text, and its view in a notebook."""

from collections.abc import Iterable, Mapping
from typing import Any

from symgame.api.values import as_text
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame

MOST_NODES_SHOWN = 200


def information_sets(game: FiniteGame) -> dict[str, list[str]]:
    return {name: [at.name for at in game.shape.information_sets(player)] for player, name in enumerate(game.players)}


def showing_verb(game: FiniteGame) -> str | None:
    """The verb whose answer stands for the game in a notebook; None if that would be too large."""
    tree = game.shape
    if len(tree.nodes) > MOST_NODES_SHOWN:
        return None
    return "table" if len(tree.members) < 2 or is_table(tree) else "tree"


def strategy_text(game: FiniteGame, player: str, strategy: object) -> str:
    """The strategy as it would be typed after `check`."""
    return _strategy_text(_by_set(game, player, strategy))


def _by_set(game: FiniteGame, player: str, strategy: Any) -> object:
    """A dict by the names of the sets, or a vector of probabilities, as a list with an entry for each set."""
    if isinstance(strategy, str) or not isinstance(strategy, Iterable) or player not in game.players:
        return strategy
    sets = game.shape.information_sets(game.players.index(player))
    if isinstance(strategy, Mapping):
        is_by_set = len(sets) > 1 and set(strategy) == {at.name for at in sets} != set(sets[0].actions)
        return [strategy[at.name] for at in sets] if is_by_set else strategy
    entries = list(strategy)
    is_vector = len(sets) == 1 < len(entries) == len(sets[0].actions)
    return [dict(zip(sets[0].actions, entries))] if is_vector else entries


def _strategy_text(strategy: object) -> str:
    if isinstance(strategy, Mapping):
        return ",".join(f"{name}:{as_text(weight)}" for name, weight in strategy.items())
    if isinstance(strategy, list | tuple):
        return ";".join(map(_strategy_text, strategy)) or "-"
    return str(strategy)
