"""Names for players and information sets that can stand in a sentence."""

from dataclasses import replace

from symgame.model.finite.structure import has_perfect_information
from symgame.model.finite.tree import Chance, Decision, FiniteGame, Node, Tree


def with_handout_names(game: FiniteGame) -> FiniteGame:
    players = tuple(f"Player {name}" if name.isdecimal() else name for name in game.players)  # not "1 gets 2"
    draws = [node for node in game.shape.distinct_nodes if isinstance(node, Chance)]
    if not draws or any(node.draws_card for node in draws) or not has_perfect_information(game.shape):
        return replace(game, players=players)
    pieces = tuple(replace(piece, tree=_named_by_paths(piece.tree)) for piece in game.pieces)
    return replace(game, players=players, pieces=pieces)


def _named_by_paths(tree: Tree) -> Tree:
    """Where all is seen, a draw is one more move of the history."""

    def move(position: int, branch: int) -> str:
        node, label = tree.nodes[position], tree.branches(position)[branch]
        name = node.at.pick if isinstance(node, Decision) else node.name if isinstance(node, Chance) else ""
        return f"{name} = {label}" if name and not any(map(str.isalpha, label)) else label

    def renamed(position: int, node: Node) -> Node:
        if not (position and isinstance(node, Decision)):
            return node
        name = "after " + ", ".join(move(*step) for step in tree.path(position))
        return replace(node, at=replace(node.at, name=name))

    return Tree(tuple(renamed(position, node) for position, node in enumerate(tree.nodes)))
