"""Which information sets an equilibrium's play can reach."""

from symgame.model.family import Family
from symgame.model.finite.play import reached_under
from symgame.model.finite.tree import FiniteGame, InformationSet


def reached_sets(game: FiniteGame, family: Family) -> frozenset[InformationSet]:
    """Those that some member of the family may reach, for some value of the parameters."""
    return frozenset(at for piece in game.pieces for at in reached_under(piece.tree, family.play))
