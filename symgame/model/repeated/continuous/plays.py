"""The plays of a round with intervals."""

from symgame.model.continuous import rules
from symgame.model.repeated.plays import Division, Lottery, Node, Stop, turn


def plays_of(game: rules.ContinuousGame) -> Node:
    return _node(game.root, 0)


def _node(node: rules.Node, earlier: int) -> Node:
    if isinstance(node, rules.End):
        assert node.ending is not None
        return Stop(node.ending)
    if isinstance(node, rules.Pick):
        return turn([_node(node.children[0], earlier + 1)], earlier, node.regions[0])
    if isinstance(node, rules.Move):
        return turn([_node(child, earlier + 1) for child in node.children], earlier)
    children = tuple(_node(child, earlier) for child in node.children)
    if isinstance(node, rules.Split):
        return Division(node.regions, children)
    return Lottery(node.types[0].name, tuple(kind.label for kind in node.types), node.odds, children)
