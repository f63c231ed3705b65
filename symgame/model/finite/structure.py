"""Tests of a tree's structure: whether it is a table, whether moves are simultaneous, and whether nature moves."""

from symgame.model.finite.tree import Chance, Decision, Tree


def is_table(tree: Tree) -> bool:
    """Whether every player who moves has one information set, which every play passes through once."""
    sets = list(tree.members)
    passed = [0] * len(tree.nodes)
    for position, node in enumerate(tree.nodes):
        for child in node.children:
            passed[child] = passed[position] + isinstance(node, Decision)
    whole = all(count == len(sets) for node, count in zip(tree.nodes, passed) if not node.children)
    return whole and len({at.player for at in sets}) == len(sets) > 1


def is_simultaneous(tree: Tree) -> bool:
    """Whether each player moves at most once, and learns nothing of the others' moves."""
    if tree.noisy_signals:
        return False
    moves: list[dict[int, tuple[int, int]]] = [{} for _ in tree.nodes]
    for position, node in enumerate(tree.nodes):
        if isinstance(node, Decision) and node.at.player in moves[position]:
            return False
        for action, child in enumerate(node.children):
            chosen = {node.at.player: (position, action)} if isinstance(node, Decision) else {}
            moves[child] = moves[position] | chosen if chosen else moves[position]
    for members in tree.members.values():
        taken: dict[int, set[int]] = {}
        for member in members:
            for position, action in moves[member].values():
                taken.setdefault(position, set()).add(action)
        if any(len(actions) < len(tree.nodes[position].children) for position, actions in taken.items()):
            return False
    return True


def has_chance(tree: Tree) -> bool:
    return any(isinstance(node, Chance) for node in tree.nodes)


def has_perfect_information(tree: Tree) -> bool:
    return all(len(nodes) == 1 for nodes in tree.members.values())


def has_plain_knowledge(tree: Tree) -> bool:
    """Whether it goes without saying who knows what: all players move once, at the same time, and nature never."""
    count = tree.player_count
    return len(tree.members) == count and not has_chance(tree) and (count == 1 or is_table(tree))
