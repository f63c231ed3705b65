"""A round in which nature draws one of several tables, for all to see."""

from dataclasses import replace

from symgame.model.finite.structure import is_table
from symgame.model.finite.subgames import subgame_roots, subtree
from symgame.model.finite.tree import Chance, FiniteGame, Piece


def drawn_tables(game: FiniteGame) -> dict[str, FiniteGame]:
    """By the label of the draw. Empty for any other round."""
    tree, draw = game.shape, game.shape.nodes[0]
    if not isinstance(draw, Chance) or game.pieces[1:] or not {*draw.children} <= {*subgame_roots(tree)}:
        return {}
    parts = {label: subtree(tree, root, {}) for label, root in zip(draw.labels, draw.children)}
    if not all(is_table(part) and len(part.members) == len(game.players) for part in parts.values()):
        return {}
    return {label: replace(game, pieces=(Piece(game.pieces[0].when, part),)) for label, part in parts.items()}
