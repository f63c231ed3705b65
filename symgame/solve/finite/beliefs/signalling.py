"""Sender-receiver games: what kind each equilibrium is, and the intuitive criterion of Cho and Kreps (1987).

An equilibrium fails the criterion if some message is unsent, and some type gains by sending it
whatever the receiver replies who believes only in types that could possibly gain by it.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    dot,
    exists,
    intersection,
    is_empty,
    pruned,
    simplify,
    union,
    unknown,
    where,
    without,
)
from symgame.model.family import Family
from symgame.model.finite.decks import by_deals
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.subgames import dealt_regions
from symgame.model.finite.tree import Chance, Decision, FiniteGame, InformationSet, Profile, Tree
from symgame.solve.answers import Signalling
from symgame.solve.finite.families import mix_over, region_of


@dataclass(frozen=True)
class SenderReceiver:
    """Nature picks a type, the sender sees it and sends a message, and the receiver sees that alone and replies."""

    sender: int
    receiver: int
    types: tuple[InformationSet, ...]  # the sender's set for each type; it has one node
    replies: dict[str, InformationSet]  # the receiver's set after each message, unless the message ends the game
    nodes: dict[str, dict[int, int]]  # for each message, the node that it leads to from each type that can send it


def sender_receiver(tree: Tree) -> SenderReceiver | None:
    """The game's parts, if it is of this kind. Nature may move again after the reply."""
    root = tree.nodes[0]
    firsts = [tree.nodes[child] for child in root.children]
    types = tuple(node.at for node in firsts if isinstance(node, Decision) and len(tree.members[node.at]) == 1)
    if not isinstance(root, Chance) or not 2 <= len(types) == len(firsts) or len({at.player for at in types}) > 1:
        return None
    nodes: dict[str, dict[int, int]] = {}
    for kind, (at, first) in enumerate(zip(types, firsts)):
        for message, child in zip(at.actions, first.children):
            nodes.setdefault(message, {})[kind] = child
    others = {tuple(members): at for at, members in tree.members.items() if at not in types}
    replies = {message: others[key] for message, led in nodes.items() if (key := tuple(led.values())) in others}
    receivers = {at.player for at in replies.values()}
    if len(replies) != len(others) or len(receivers) != 1 or types[0].player in receivers:
        return None
    return SenderReceiver(types[0].player, receivers.pop(), types, replies, nodes)


def classify(game: FiniteGame, families: tuple[Family, ...]) -> tuple[Signalling, ...]:
    """One for each family, or none if the game is not a sender-receiver game."""
    if (parts := sender_receiver(game.shape)) is None:
        return ()
    found = []
    for family in families:
        failing = union(
            region for piece in game.pieces for region in _failing(parts, piece.tree, game.better, family, piece.when)
        )
        passing = without(family.when & game.domain, failing)
        dealt = dealt_regions(game.shape)
        types = [at for at in parts.types if not is_empty(family.when & game.domain & dealt[game.shape.members[at][0]])]
        found.append(Signalling(kind_of(types, family.play), simplify(passing, family.when & game.domain)))
    return tuple(found)


def kind_of(types: Sequence[InformationSet], play: Profile) -> str:
    sent = [{message: p for message, p in zip(at.actions, play[at]) if p} for at in types]
    if all(mix == sent[0] for mix in sent):
        return "pooling"
    return "semi-separating" if any(a.keys() & b.keys() for a, b in itertools.combinations(sent, 2)) else "separating"


def _failing(parts: SenderReceiver, tree: Tree, better: int, family: Family, domain: Region) -> Iterator[Region]:
    """The regions in which the family fails the criterion."""
    everywhere = dealt_regions(tree)
    dealt = [everywhere[tree.members[at][0]] for at in parts.types]
    for part, absent in by_deals(domain, dealt):
        nodes = {
            message: {kind: node for kind, node in led.items() if dealt[kind] not in absent}
            for message, led in parts.nodes.items()
        }
        yield from _objections(replace(parts, nodes=nodes), tree, better, family, part)


def _objections(parts: SenderReceiver, tree: Tree, better: int, family: Family, domain: Region) -> Iterator[Region]:
    earned = [expected_payoffs(tree, family.play, tree.members[at][0])[parts.sender] for at in parts.types]
    for message in parts.replies:
        senders = parts.nodes[message]
        chances = (family.play[parts.types[kind]][parts.types[kind].actions.index(message)] for kind in senders)
        unsent = pruned(intersection([family.when, domain, *(where(chance, Signs.EQ) for chance in chances)]))
        if not unsent.cells or len(senders) < 2:
            continue
        outcomes = {
            kind: [expected_payoffs(tree, {}, child) for child in tree.nodes[node].children]
            for kind, node in senders.items()
        }
        gains = {kind: [(pay[parts.sender] - earned[kind]) * better for pay in row] for kind, row in outcomes.items()}
        to_receiver = {kind: [pay[parts.receiver] * better for pay in row] for kind, row in outcomes.items()}
        anyone = never_best(list(to_receiver.values()), domain)
        for size in range(1, len(senders)):
            for kept in itertools.combinations(senders, size):
                region = unsent
                for kind in senders.keys() - set(kept):
                    region = after_every_reply(region, anyone, gains[kind], Signs.LT)
                never = never_best([to_receiver[kind] for kind in kept], domain) if region.cells else []
                yield from (after_every_reply(region, never, gains[kind], Signs.GT) for kind in kept)


def after_every_reply(region: Region, never: list[Region], gains: list[Formula], signs: Signs) -> Region:
    """The part of the region where the gain has this sign after each reply that may be best."""
    for unfit, gain in zip(never, gains):
        region = pruned(region & (unfit | where(gain, signs)))
    return region


def never_best(payoffs: list[list[Formula]], domain: Region) -> list[Region]:
    """For each reply, where no belief about the types, one to a row, makes it a best reply."""
    names = [unknown(f"belief{i}", 10**15 + i) for i in range(len(payoffs))]
    belief = mix_over([*names])
    values = [dot(belief, column) for column in zip(*payoffs)]
    simplex = domain & region_of([(probability, Signs.GE) for probability in belief])
    best = (intersection([simplex, *(where(value - other, Signs.GE) for other in values)]) for value in values)
    return [without(domain, simplify(exists(region, names), domain)) for region in best]
