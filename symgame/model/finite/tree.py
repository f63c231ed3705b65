"""A finite game in extensive form, with formulas for payoffs and for nature's probabilities.

A table is a tree too: the row player moves, and then the column player, who has not seen it.
Nodes lie flat in depth-first order. So a subtree is a range, a pass from the leaves up is a
reversed loop, and nothing recurses on the depth.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from symgame.algebra import Formula, Region, is_empty
from symgame.model.ending import Ending
from symgame.model.family import Family
from symgame.model.form import Form
from symgame.model.game import Game
from symgame.model.game import InformationSet as InformationSet
from symgame.model.game import Leaf as Leaf
from symgame.model.measures import Finding, Measure, Role


@dataclass(frozen=True, slots=True)
class Decision:
    at: InformationSet
    children: tuple[int, ...]  # in the order of the set's actions


@dataclass(frozen=True, slots=True)
class Chance:
    """A move of nature.

    If it draws a card, a branch is part of the game only where its odds, and those of every draw
    above it, are positive. Elsewhere the odds below it are defined but mean nothing.
    """

    labels: tuple[str, ...]
    odds: tuple[Formula, ...]
    children: tuple[int, ...]
    draws_card: bool = False
    name: str = ""  # the name that keeps the result, if any


Node = Leaf | Decision | Chance

# A behaviour strategy for each player: the probability of every action at every information set.
Profile = Mapping[InformationSet, tuple[Formula, ...]]


@dataclass(frozen=True)
class Tree:
    """Nodes in depth-first order, with the root first. Children are positions in `nodes`."""

    nodes: tuple[Node, ...]

    @cached_property
    def members(self) -> dict[InformationSet, list[int]]:
        """The nodes of each information set. The sets come as the walk meets them."""
        found: dict[InformationSet, list[int]] = {}
        for position, node in enumerate(self.nodes):
            if isinstance(node, Decision):
                found.setdefault(node.at, []).append(position)
        return found

    @cached_property
    def distinct_nodes(self) -> list[Node]:
        """Each node once, however many places share it."""
        return list(dict(zip(map(id, self.nodes), self.nodes)).values())

    @cached_property
    def ends(self) -> list[int]:
        """The subtree at `n` is `nodes[n : ends[n]]`."""
        ends = list(range(1, len(self.nodes) + 1))
        for position in reversed(range(len(self.nodes))):
            if children := self.nodes[position].children:
                ends[position] = ends[children[-1]]
        return ends

    @cached_property
    def parents(self) -> dict[int, tuple[int, int]]:
        """For each node but the root, its parent and the branch that leads to it."""
        return {child: (n, i) for n, node in enumerate(self.nodes) for i, child in enumerate(node.children)}

    @property
    def player_count(self) -> int:
        last = self.nodes[-1]
        assert isinstance(last, Leaf)
        return len(last.payoffs)

    @cached_property
    def movers(self) -> tuple[int, ...]:
        """The players who have a real choice somewhere."""
        return tuple(sorted({at.player for at in self.members if len(at.actions) > 1}))

    @cached_property
    def noisy_signals(self) -> frozenset[str]:
        """The outcomes of nature's moves that someone sees, and whose odds depend on what a player did."""
        seen = {at.name.partition(", ")[0] for at in self.members}
        if not any(isinstance(node, Chance) and seen.intersection(node.labels) for node in self.distinct_nodes):
            return frozenset()
        drawn: dict[int, tuple[str, ...]] = {0: ()}
        odds: dict[object, tuple[Formula, ...]] = {}
        noisy: set[str] = set()
        for position, node in enumerate(self.nodes):
            before = drawn.pop(position)
            if isinstance(node, Chance):
                drawn |= {child: (*before, label) for child, label in zip(node.children, node.labels)}
                noisy.update(node.labels if odds.setdefault((before, node.labels), node.odds) != node.odds else ())
            else:
                drawn |= dict.fromkeys(node.children, before)
        return frozenset(noisy & seen)

    def ending_last(self, at: InformationSet) -> list[int]:
        """The set's actions, with those that end the game last. A mix is told by the chance of going on."""
        children = self.nodes[self.members[at][0]].children
        return sorted(range(len(children)), key=lambda action: not self.nodes[children[action]].children)

    def information_sets(self, player: int) -> list[InformationSet]:
        return sorted(at for at in self.members if at.player == player)

    def branches(self, position: int) -> tuple[str, ...]:
        """The labels of the branches that leave a node."""
        node = self.nodes[position]
        return node.at.actions if isinstance(node, Decision) else node.labels if isinstance(node, Chance) else ()

    def path(self, position: int) -> list[tuple[int, int]]:
        """The nodes above this one, from the root down, each with the branch taken."""
        steps = []
        while position:
            steps.append(self.parents[position])
            position = steps[-1][0]
        return steps[::-1]


@dataclass(frozen=True)
class Piece:
    """The game on a part of its domain where every payoff and probability is one formula."""

    when: Region  # lies inside the domain, and includes the domain's own conditions
    tree: Tree


@dataclass(frozen=True, kw_only=True)
class FiniteGame(Game):
    """The pieces do not overlap, cover the domain, and differ only in their formulas."""

    form = Form.FINITE

    pieces: tuple[Piece, ...]

    @property
    def shape(self) -> Tree:
        """A tree for questions that no formula bears on."""
        return self.pieces[0].tree

    def givens(self) -> list[Finding]:
        return [
            Finding(
                piece.when, (), tuple(x for node in piece.tree.nodes if isinstance(node, Leaf) for x in node.payoffs)
            )
            for piece in self.pieces
        ]

    def measures(self, family: Family) -> list[Measure]:
        """Of two labels that are mixed, the chance of one tells both. After a draw, that is the chance of going on."""
        found = []
        for at, mix in sorted(family.play.items()):
            name = self.players[at.player]
            mover = name if len(self.shape.information_sets(at.player)) == 1 else f"{name} ({at.name})"
            order = self.shape.ending_last(at) if isinstance(self.shape.nodes[0], Chance) else range(len(mix))
            used = [Measure(Role.CHANCE, at.actions[i], mix[i], mover) for i in order if mix[i]]
            found += used[:1] if len(used) == 2 else used
        return [*found, *super().measures(family)]

    def action_labels(self, player: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys(action for at in self.shape.information_sets(player) for action in at.actions))

    def type_labels(self, player: int) -> frozenset[str]:
        drawn = {label for node in self.shape.distinct_nodes if isinstance(node, Chance) for label in node.labels}
        drawn -= self.shape.noisy_signals
        return frozenset(
            drawn.intersection(at.name.partition(", ")[0] for at in self.shape.members if at.player == player)
        )

    def is_common_knowledge(self, label: str) -> bool:
        """Whether the players who can be told this label are all told it after the same draws."""
        tree, draws = self.shape, dict[int, set[tuple[int, ...]]]()
        for at, nodes in tree.members.items():
            for node in nodes if at.name.partition(", ")[0] == label else ():
                path = tuple(branch for above, branch in tree.path(node) if isinstance(tree.nodes[above], Chance))
                draws.setdefault(at.player, set()).add(path)
        return all(
            any(a[: len(b)] == b[: len(a)] for b in other)
            for own, other in itertools.permutations(draws.values(), 2)
            for a in own
        )

    def endings(self) -> Iterator[Ending]:
        return (n.ending for piece in self.pieces for n in piece.tree.nodes if isinstance(n, Leaf) and n.ending)

    def with_payoffs(self, payoffs: Callable[[Ending], tuple[Formula, ...]], within: Region) -> "FiniteGame":
        def changed(node: Node) -> Node:
            return replace(node, payoffs=payoffs(node.ending)) if isinstance(node, Leaf) and node.ending else node

        met = [piece for piece in self.pieces if len(self.pieces) == 1 or not is_empty(piece.when & within)]
        pieces = tuple(Piece(piece.when & within, Tree(tuple(map(changed, piece.tree.nodes)))) for piece in met)
        return replace(self, domain=self.domain & within, pieces=pieces)


def table_tree(sets: Sequence[InformationSet], cells: Iterable[tuple[Formula, ...]]) -> Tree:
    """The tree in which the sets' players move at once. The cells run with the last set changing fastest."""
    sizes = [1]
    for at in reversed(sets):
        sizes.insert(0, 1 + len(at.actions) * sizes[0])
    rows = list(cells)
    # Cells that are one object share a leaf, so that a large table of few values is cheap.
    shared = {key: Leaf(payoffs) for key, payoffs in dict(zip(map(id, rows), rows)).items()}
    leaves = map(shared.__getitem__, map(id, rows))
    nodes: list[Node] = []
    depths = [0]
    while depths:
        depth = depths.pop()
        if depth == len(sets):
            nodes.append(next(leaves))
            continue
        first, count = len(nodes) + 1, len(sets[depth].actions)
        nodes.append(Decision(sets[depth], tuple(range(first, first + sizes[depth] - 1, sizes[depth + 1]))))
        if depth + 1 < len(sets):
            depths += [depth + 1] * count
        else:
            nodes += itertools.islice(leaves, count)
    return Tree(tuple(nodes))
