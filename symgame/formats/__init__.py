"""Gambit's .nfg and .efg files, and games written out as .game text."""

from symgame.formats.finite.efg import read_efg, write_efg
from symgame.formats.finite.game_text import write_game
from symgame.formats.finite.nfg import read_nfg, write_nfg

__all__ = ["read_efg", "read_nfg", "write_efg", "write_game", "write_nfg"]
