"""What `Game` asks of a group whose size is a letter. It is the same as for a game with intervals."""

from symgame.api.continuous.game import information_sets, showing_verb, strategy_text

__all__ = ["information_sets", "showing_verb", "strategy_text"]
