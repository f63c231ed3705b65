"""Refuses a game on which a concept for tables is not defined, and names one that is."""

from symgame.diagnostics import mistake
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame
from symgame.solve.concepts import Concept


def require_table(game: FiniteGame, concept: Concept) -> None:
    if not is_table(game.shape) or len(game.shape.members) != len(game.players):
        message = f"--concept {concept} applies to a table, in which each player makes one choice and knows nothing"
        raise mistake(message, hint="for this game, choose from spe, nash, pbe, sequential")


def require_two_player_table(game: FiniteGame, concept: Concept) -> None:
    require_table(game, concept)
    if len(game.players) != 2:
        message = f"--concept {concept} applies to two players, and this game has {len(game.players)}"
        raise mistake(message, hint="for this game, choose from nash, correlated")
