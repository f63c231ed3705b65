"""Finds the move that signals a player's type, in any tree that has one, and tells whether it is cheap talk."""

from bisect import bisect
from collections.abc import Collection, Iterator, Sequence

from symgame.model.finite.tree import Chance, Decision, InformationSet, Node, Tree
from symgame.solve.finite.beliefs.signalling import sender_receiver


def sets_above(tree: Tree, at: InformationSet) -> set[InformationSet]:
    nodes = (tree.nodes[above] for node in tree.members[at] for above, _ in tree.path(node))
    return {node.at for node in nodes if isinstance(node, Decision)}


def senders(tree: Tree) -> tuple[InformationSet, ...]:
    """For each type that nature draws, its first move, if another player learns of that move but not of the type."""
    if parts := sender_receiver(tree):
        return parts.types
    draws = [*_first_draws(tree, 0)]
    drawn = {at: {bisect(draws, node) - 1 for node in nodes} for at, nodes in tree.members.items()}
    for player in tree.movers if draws[1:] else ():
        own = tree.information_sets(player)
        types = tuple(at for at in own if sets_above(tree, at).isdisjoint(own))
        if not types[1:] or sorted(draw for at in types for draw in drawn[at]) != [*range(len(draws))]:
            continue
        for at in (at for at, kinds in drawn.items() if sum(bool(kinds & drawn[each]) for each in types) > 1):
            sent = {move for node in tree.members[at] for move in _moves_of(types, tree, node)}
            if sent and any(set(each.actions) - sent for each in types):
                return types
    return ()


def _first_draws(tree: Tree, position: int) -> Iterator[int]:
    """The nodes at which nature's opening moves are over."""
    if not isinstance(node := tree.nodes[position], Chance):
        yield position
        return
    for child in node.children:
        yield from _first_draws(tree, child)


def _moves_of(sets: Collection[InformationSet], tree: Tree, node: int) -> list[str]:
    way = ((tree.nodes[above], branch) for above, branch in tree.path(node))
    return [each.at.actions[branch] for each, branch in way if isinstance(each, Decision) and each.at in sets]


def opening_move(tree: Tree) -> tuple[InformationSet, int] | None:
    """The one move that comes before the signal, and the action that leads on to it."""
    types = senders(tree)
    before = {at for each in types for at in sets_above(tree, each)}
    moves = {move for each in types for node in tree.members[each] for move in _moves_of(before, tree, node)}
    return (first := before.pop(), first.actions.index(moves.pop())) if len(before) == len(moves) == 1 else None


def free_messages(tree: Tree) -> tuple[str, ...]:
    """The sender's messages, if every type has them all and they bear on no payoff."""
    types = senders(tree)
    if len({at.actions for at in types}) != 1 or any(sets_above(tree, at) for at in types):
        return ()
    sequels, seen = set(), list[InformationSet]()
    for message in range(len(types[0].actions)):
        starts = [tree.nodes[node].children[message] for at in types for node in tree.members[at]]
        nodes = [node for start in starts for node in tree.nodes[start : tree.ends[start]]]
        sets = [*dict.fromkeys(node.at for node in nodes if isinstance(node, Decision))]
        sequels.add(tuple(_nameless(node, sets) for node in nodes))
        seen += sets
    return types[0].actions if len(sequels) == 1 and len(seen) == len(set(seen)) else ()


def is_long_talk(tree: Tree) -> bool:
    """Whether this is cheap talk with so many ways to meet an unsent message that one of them has to do for all."""
    messages, parts = free_messages(tree), sender_receiver(tree)
    return bool(messages and parts and parts.replies and len(messages) + len(parts.types) > 4)


def _nameless(node: Node, sets: list[InformationSet]) -> object:
    if isinstance(node, Decision):
        return sets.index(node.at), node.at.player, node.at.actions
    return (node.labels, node.odds) if isinstance(node, Chance) else node.payoffs


def is_first_naming(messages: Sequence[str], sent: Sequence[Collection[str]]) -> bool:
    """Singles out one of the ways for the types to use free messages that differ only in the messages' names."""
    users = [[message in own for own in sent] for message in messages]
    return users == sorted(users, reverse=True)
