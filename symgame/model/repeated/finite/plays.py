"""The plays of a finite round."""

from symgame.model.finite.tree import Decision, FiniteGame, Leaf, Tree
from symgame.model.repeated.plays import Division, Lottery, Node, Stop, turn


def plays_of(game: FiniteGame) -> Node:
    roots = tuple(_node(piece.tree, 0, 0) for piece in game.pieces)
    return Division(tuple(piece.when for piece in game.pieces), roots) if roots[1:] else roots[0]


def _node(tree: Tree, position: int, earlier: int) -> Node:
    node = tree.nodes[position]
    if isinstance(node, Leaf):
        assert node.ending is not None
        return Stop(node.ending)
    if isinstance(node, Decision):
        return turn([_node(tree, child, earlier + 1) for child in node.children], earlier)
    return Lottery(node.name, node.labels, node.odds, tuple(_node(tree, child, earlier) for child in node.children))
