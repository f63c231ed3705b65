"""Finds who must see each move for a tree's information sets to follow from what the players have seen.

A move is hidden from a player if it tells two nodes of one of that player's sets apart. That guess is
then played through. A player whose sets it does not give exactly sees every move instead, and has the
sets named with `at`, which can state any sets under perfect recall.
"""

from collections.abc import Collection, Hashable
from dataclasses import dataclass

from symgame.formats.finite.described import mover_at
from symgame.model.finite.tree import Decision, InformationSet, Leaf, Tree

_LONGEST_FORK = 100  # moves between a node and the one it is compared with; past that, `at` is used


@dataclass(frozen=True)
class Audiences:
    hidden: list[set[int]]  # for each player, the nodes whose moves that player does not see
    named: set[InformationSet]


def is_table_at(tree: Tree, position: int) -> bool:
    """Whether one player moves here, then a later one who does not know how, and the play ends."""
    node = tree.nodes[position]
    if not isinstance(node, Decision) or not isinstance(first := tree.nodes[position + 1], Decision):
        return False
    replies = [tree.nodes[child] for child in node.children]
    return (
        node.at.player < first.at.player
        and all(isinstance(reply, Decision) and reply.at == first.at for reply in replies)
        and all(isinstance(tree.nodes[end], Leaf) for reply in replies for end in reply.children)
    )


def audiences(tree: Tree) -> Audiences:
    found = Audiences([], set())
    for player in range(tree.player_count):
        sets = tree.information_sets(player)
        hidden = _telling_moves(tree, sets)
        if hidden is None or not _gives_the_sets(tree, player, hidden):
            hidden = set()
            for at in (at for at in sets if len(tree.members[at]) > 1):
                above = tree.members[at][0] - 1
                if list(tree.nodes[above].children) == tree.members[at] and is_table_at(tree, above):
                    hidden.add(above)
                else:
                    found.named.add(at)
        found.hidden.append(hidden)
    return found


def _telling_moves(tree: Tree, sets: Collection[InformationSet]) -> set[int] | None:
    hidden: set[int] = set()
    for at in sets:
        for left, right in zip(tree.members[at], tree.members[at][1:]):
            ways: tuple[list[tuple[int, int]], list[tuple[int, int]]] = [], []
            while left != right:  # the later node cannot be above the earlier, so it is the one to climb
                way = ways[left < right]
                way.append(tree.parents[max(left, right)])
                left, right = (left, way[-1][0]) if left < right else (way[-1][0], right)
                if len(way) > _LONGEST_FORK:
                    return None
            moves = [[(mover_at(tree, node), tree.branches(node)[branch]) for node, branch in way] for way in ways]
            is_parallel = [mover for mover, _ in moves[0]] == [mover for mover, _ in moves[1]]
            for way, own, other in zip(ways, moves, moves[::-1]):
                for step, ((node, _), move) in enumerate(zip(way, own)):
                    if move != other[step] if is_parallel else move not in other:
                        hidden.add(node)
    return hidden


def _gives_the_sets(tree: Tree, player: int, hidden: Collection[int]) -> bool:
    lists: dict[Hashable, int] = {}
    seen = [0] * len(tree.nodes)
    pairs: set[tuple[int, InformationSet]] = set()
    for position, node in enumerate(tree.nodes):
        mover = mover_at(tree, position)
        if isinstance(node, Decision) and mover == player:
            pairs.add((seen[position], node.at))
        for child, label in zip(node.children, tree.branches(position)):
            if position in hidden and mover != player:
                seen[child] = seen[position]
            elif tree.nodes[child].children:
                seen[child] = lists.setdefault((seen[position], mover, label), len(lists) + 1)
    return len(pairs) == len({one for one, _ in pairs}) == len({at for _, at in pairs})
