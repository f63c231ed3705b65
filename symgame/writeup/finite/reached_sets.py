"""Which information sets an equilibrium's play can reach."""

from symgame.model.family import Family
from symgame.model.finite.play import branch_odds
from symgame.model.finite.tree import Decision, FiniteGame, InformationSet


def reached_sets(game: FiniteGame, family: Family) -> frozenset[InformationSet]:
    """Those that some member of the family may reach, for some value of the parameters."""
    found = set()
    for piece in game.pieces:
        pending = [piece.tree.nodes[0]]
        while pending:
            node = pending.pop()
            if isinstance(node, Decision):
                found.add(node.at)
            branches = zip(node.children, branch_odds(node, family.play))
            pending += [piece.tree.nodes[child] for child, odds in branches if odds]
    return frozenset(found)
