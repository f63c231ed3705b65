"""The trees of small decks, where the counts of a deck are letters.

The game's own tree is that of a large deck. A small one cannot make some of the deals, so a player may know a card
for sure, and a move that lay in a larger information set then starts a subgame.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from symgame.algebra import Region, equalities, implies, pruned, simplify, union, without
from symgame.model.finite.play import substituted
from symgame.model.finite.subgames import dealt_regions, subgame_roots
from symgame.model.finite.tree import Chance, Node, Piece, Tree


class DeckCase(NamedTuple):
    """Counts at which the game has the subgames of this tree."""

    when: Region
    tree: Tree
    origins: tuple[int, ...] = ()  # for each node of a small deck's tree, its position in the large deck's


def deck_cases(tree: Tree, region: Region) -> list[DeckCase]:
    """Cases that divide the region. The large deck stands for all those that add no subgame after a player's move."""
    if not any(isinstance(node, Chance) and node.draws_card and _has_letters(node) for node in tree.distinct_nodes):
        return [DeckCase(region, tree)]
    dealt, usual, small = dealt_regions(tree), set(subgame_roots(tree)), []
    for part, failing in by_deals(region, list(dict.fromkeys(dealt))):
        origins = [position for position, where in enumerate(dealt) if where not in failing]
        if failing and _adds_subgame(smaller := _restricted(tree, origins), origins, usual):
            small.append(DeckCase(part, substituted(smaller, equalities(part)), tuple(origins)))
    large = region & simplify(without(region, union(case.when for case in small)), region) if small else region
    return [DeckCase(large, tree), *small] if large.cells else small


def _has_letters(node: Chance) -> bool:
    return any(odds.letters for odds in node.odds)


def by_deals(region: Region, conditions: list[Region]) -> list[tuple[Region, frozenset[Region]]]:
    """The region, cut until each condition holds or fails throughout each part; with those that fail."""
    parts: list[tuple[Region, frozenset[Region]]] = [(region, frozenset())]
    for condition in conditions:
        if not implies(region, condition):
            halves = (
                half
                for part, failing in parts
                for half in ((pruned(part & condition), failing), (without(part, condition), failing | {condition}))
            )
            parts = [(simplify(part), failing) for part, failing in halves if part.cells]
    return parts


def _restricted(tree: Tree, kept: list[int]) -> Tree:
    positions = {old: new for new, old in enumerate(kept)}
    return Tree(tuple(_with_children(tree.nodes[old], positions) for old in kept))


def _with_children(node: Node, positions: Mapping[int, int]) -> Node:
    left = [i for i, child in enumerate(node.children) if child in positions]
    node = replace(node, children=tuple(positions[node.children[i]] for i in left))
    if isinstance(node, Chance):
        return replace(node, labels=tuple(node.labels[i] for i in left), odds=tuple(node.odds[i] for i in left))
    return node


def _adds_subgame(tree: Tree, origins: list[int], usual: set[int]) -> bool:
    """A subgame that only cards lead to is reached whatever is played, so it asks for nothing more."""

    def is_card(position: int) -> bool:
        node = tree.nodes[position]
        return isinstance(node, Chance) and node.draws_card

    roots = (root for root in subgame_roots(tree) if origins[root] not in usual)
    return any(not is_card(above) for root in roots for above, _ in tree.path(root))


def has_proper_subgame(piece: Piece) -> bool:
    return any(root for case in deck_cases(piece.tree, piece.when) for root in subgame_roots(case.tree))
