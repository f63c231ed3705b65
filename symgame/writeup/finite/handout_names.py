"""Names for players and information sets that can stand in a sentence."""

import re
from dataclasses import replace

from symgame.model.finite.structure import has_perfect_information, is_simultaneous, is_table
from symgame.model.finite.tree import Chance, Decision, FiniteGame, InformationSet, Node, Tree, is_bare


def with_handout_names(game: FiniteGame) -> FiniteGame:
    players = tuple(f"Player {name}" if name.isdecimal() else name for name in game.players)  # not "1 gets 2"
    draws = [node for node in game.shape.distinct_nodes if isinstance(node, Chance)]
    if is_table(game.shape):
        game = replace(game, pieces=tuple(replace(piece, tree=_with_minus_signs(piece.tree)) for piece in game.pieces))
    if not draws or any(node.draws_card for node in draws):
        return replace(game, players=players)
    named = _named_by_paths if has_perfect_information(game.shape) else _named_as_types
    pieces = tuple(replace(piece, tree=named(piece.tree)) for piece in game.pieces)
    return replace(game, players=players, pieces=pieces)


def _with_minus_signs(tree: Tree) -> Tree:
    """A label that is a negative number is written as the payoffs beside it are."""

    def renamed(node: Node) -> Node:
        if not isinstance(node, Decision):
            return node
        actions = tuple(re.sub(r"^-(?=[\d./]+$)", "−", action) for action in node.at.actions)
        return replace(node, at=replace(node.at, actions=actions))

    is_negative = any(action.startswith("-") for at in tree.members for action in at.actions)
    return Tree(tuple(map(renamed, tree.nodes))) if is_negative else tree


def _named_as_types(tree: Tree) -> Tree:
    """Where all move at once, and news reaches a player only after some draws, each set is a type of its own."""
    names: dict[InformationSet, str] = {}
    for player in tree.movers:
        seen = {at: "" if at.name == "start" else f"{at.name}, " for at in tree.information_sets(player)}
        waiting = {at for at in seen if any(seen[other].startswith(seen[at]) for other in seen if other != at)}
        words = {at: at.name.replace(", ", "-") + (" alone" if at in waiting else "") for at in seen}
        words |= {at: "no news" for at in seen if not seen[at]}
        if waiting and all(map(is_bare, words.values())) and len(set(words.values())) == len(words):
            names |= words
    if not (names and is_simultaneous(tree)):
        return tree

    def renamed(node: Node) -> Node:
        if isinstance(node, Decision) and node.at in names:
            return replace(node, at=replace(node.at, name=names[node.at]))
        return node

    return Tree(tuple(map(renamed, tree.nodes)))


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
