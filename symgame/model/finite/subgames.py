"""Subgames: finding them, taking them out, and cutting them off."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from symgame.algebra import Formula, Region, Signs, where
from symgame.model.finite.tree import Chance, Decision, InformationSet, Leaf, Node, Tree


def subgame_roots(tree: Tree) -> list[int]:
    """In depth-first order, each node whose subtree holds a decision and splits no information set."""
    first, last = [len(tree.nodes)] * len(tree.nodes), [-1] * len(tree.nodes)
    roots = []
    for position in reversed(range(len(tree.nodes))):
        node = tree.nodes[position]
        if not node.children:
            continue
        own = tree.members[node.at] if isinstance(node, Decision) else []
        first[position] = min([*own[:1], *map(first.__getitem__, node.children)])
        last[position] = max([*own[-1:], *map(last.__getitem__, node.children)])
        if position <= first[position] <= last[position] < tree.ends[position]:
            roots.append(position)
    return roots[::-1]


def nested_subgames(tree: Tree) -> dict[int, list[int]]:
    """For the whole game and each subgame, the roots of its largest proper subgames. Outer ones come first."""
    nested: dict[int, list[int]] = {0: []}
    open_roots = [0]
    for root in subgame_roots(tree):
        if root:
            while tree.ends[open_roots[-1]] <= root:
                open_roots.pop()
            nested[open_roots[-1]].append(root)
            nested[root] = []
            open_roots.append(root)
    return nested


def subtree(tree: Tree, root: int, cut: Mapping[int, tuple[Formula, ...]]) -> Tree:
    """The subtree at `root`, with a leaf of the given payoffs in place of each node in `cut`."""
    if not root and not cut:
        return tree
    kept: dict[int, int] = {}
    position = root
    while position < tree.ends[root]:
        kept[position] = len(kept)
        position = tree.ends[position] if position in cut else position + 1
    nodes: list[Node] = []
    for position in kept:
        node = Leaf(cut[position]) if position in cut else tree.nodes[position]
        nodes.append(replace(node, children=tuple(map(kept.__getitem__, node.children))) if node.children else node)
    return Tree(tuple(nodes))


def restricted(tree: Tree, kept: Mapping[InformationSet, Sequence[int]], skipped: Collection[InformationSet]) -> Tree:
    """The tree with just the kept actions at each set. The sets in `skipped` keep one, and are left out."""
    sets = {at: replace(at, actions=tuple(at.actions[action] for action in own)) for at, own in kept.items()}
    nodes: list[Node] = []
    children: dict[int, list[int]] = {}
    pending = [(0, -1)]
    while pending:
        position, parent = pending.pop()
        node = tree.nodes[position]
        if isinstance(node, Decision):
            if node.at in skipped:
                pending.append((node.children[kept[node.at][0]], parent))
                continue
            node = Decision(sets[node.at], tuple(node.children[action] for action in kept[node.at]))
        children.setdefault(parent, []).append(len(nodes))
        pending += [(child, len(nodes)) for child in reversed(node.children)]
        nodes.append(node)
    return Tree(tuple(replace(n, children=tuple(children[i])) if n.children else n for i, n in enumerate(nodes)))


def dealt_regions(tree: Tree) -> list[Region]:
    """For each node, where the deck can produce the cards on the way to it."""
    return _positive_odds(tree, lambda node: node.draws_card)


def live_regions(tree: Tree) -> list[Region]:
    """For each node, where nature lets play reach it."""
    return _positive_odds(tree, lambda _: True)


def _positive_odds(tree: Tree, counts: Callable[[Chance], bool]) -> list[Region]:
    regions = [Region.EVERYWHERE] * len(tree.nodes)
    for position, node in enumerate(tree.nodes):
        for i, child in enumerate(node.children):
            regions[child] = regions[position]
            if isinstance(node, Chance) and counts(node):
                regions[child] &= where(node.odds[i], Signs.GT)
    return regions
