"""From a .game text to a game: runs the rules, deals the cards and checks the domain."""

from symgame.elaborate.source import Source

__all__ = ["Source"]
