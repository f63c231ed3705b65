"""A finite game in extensive form, with formulas for payoffs and for nature's probabilities.

A table is a tree too: the row player moves, and then the column player, who has not seen it.
Nodes lie flat in depth-first order. So a subtree is a range, a pass from the leaves up is a
reversed loop, and nothing recurses on the depth.
"""

import itertools
import re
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
    def draws(self) -> list[tuple[str, ...]]:
        """For each node, what nature has drawn on the way to it."""
        found: list[tuple[str, ...]] = [()] * len(self.nodes)
        for position, node in enumerate(self.nodes):
            for branch, child in enumerate(node.children):
                found[child] = (*found[position], node.labels[branch]) if isinstance(node, Chance) else found[position]
        return found

    @cached_property
    def drawn_labels(self) -> dict[str, str]:
        """All that nature can draw, each with the name that keeps it."""
        return {label: n.name for n in self.distinct_nodes if isinstance(n, Chance) for label in n.labels}

    @cached_property
    def noisy_signals(self) -> frozenset[str]:
        """The outcomes of nature's moves that someone sees, and whose odds depend on what a player did."""
        if not (seen := self.drawn_labels.keys() & {_opening(at) for at in self.members}):
            return frozenset()
        odds: dict[object, tuple[Formula, ...]] = {}
        noisy: set[str] = set()
        sure = {_opening(at) for at, nodes in self.members.items() for n in nodes if _opening(at) not in self.draws[n]}
        for before, node in zip(self.draws, self.nodes):
            if isinstance(node, Chance) and (
                odds.setdefault((before, node.labels), node.odds) != node.odds
                or (not sure.isdisjoint(node.labels) and not before)  # after another move it comes without a draw
            ):
                noisy.update(node.labels)
        return frozenset(noisy & seen)

    @cached_property
    def types(self) -> dict[int, dict[str, set[tuple[str, ...]]]]:
        """For each player, the words that open the names of sets and that only nature decides, with their draws."""
        openings: dict[int, dict[str, set[tuple[str, ...]]]] = {player: {} for player in range(self.player_count)}
        for at, nodes in self.members.items() if self.drawn_labels else ():
            openings[at.player].setdefault(_opening(at), set()).update(self.draws[node] for node in nodes)

        def is_type(word: str, own: Mapping[str, set[tuple[str, ...]]]) -> bool:
            rivals = [own[other] for other in own if other != word and is_bare(other)]
            is_one_of_several = is_bare(word) and 0 < len(rivals) == len(own) - 1
            is_drawn = word in self.drawn_labels and word not in self.noisy_signals
            is_named = is_one_of_several and word not in self.drawn_labels and () not in own[word]
            return (is_drawn or is_named) and all(map(own[word].isdisjoint, rivals))

        return {player: {word: own[word] for word in own if is_type(word, own)} for player, own in openings.items()}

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

    def number_name(self, player: int) -> str:
        """Only where every move is seen. A table has its numbers on its sides."""
        sets = self.shape.members
        if len(sets) < 2 or any(nodes[1:] for nodes in sets.values()):
            return ""
        names = {at.pick for at in sets if at.player == player and any(map(str.isdecimal, at.actions))}
        return names.pop() if len(names) == 1 else ""

    def has_compound_types(self, player: int) -> bool:
        return any(", " in at.name.partition(", after ")[0] for at in self.shape.information_sets(player))

    def type_labels(self, player: int) -> frozenset[str]:
        return frozenset(self.shape.types[player])

    def spoken_name(self, player: int, name: str) -> str:
        tree, (first, *rest) = self.shape, name.split(", ")
        if first not in tree.types[player]:
            is_shown = is_bare(first) and any(at.is_shown for at in tree.information_sets(player) if at.name == name)
            return f"shown {name}" if is_shown else name
        if rest and rest[0] in tree.drawn_labels:
            rest[0] = f"in state {rest[0]}" if tree.drawn_labels[rest[0]] == "state" else f"given {rest[0]}"
        return ", ".join((first, *rest))

    def is_common_knowledge(self, label: str) -> bool:
        """Whether the players who can be told this label are all told it after the same draws."""
        draws = [own[label] for own in self.shape.types.values() if label in own]
        return all(
            any(a[: len(b)] == b[: len(a)] for b in other)
            for own, other in itertools.permutations(draws, 2)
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


def _opening(at: InformationSet) -> str:
    return at.name.partition(", ")[0]


def is_bare(name: str) -> bool:
    """Whether a set's name is a word of the game's own, with nothing to say how the player came to know it."""
    return not re.match(r"start$|(after|holding|dealt|shown|move) |[^,]* = ", name)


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
