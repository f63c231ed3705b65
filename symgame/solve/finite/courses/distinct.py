"""The distinct subgames of a tree. Two are one if they differ only by what each player has gained before."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from symgame.algebra import Formula, Region, simplify, without
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.subgames import nested_subgames, subtree
from symgame.model.finite.tree import Decision, InformationSet, Leaf, Tree
from symgame.solve.subgames.recursion import Link


@dataclass(frozen=True)
class DistinctSubgames:
    """Each subgame goes by the root of the first one that is equal to it."""

    tree: Tree
    domain: Region
    present: Sequence[Region]  # for each node, where its subgame must be solved
    live: Sequence[Region]  # and where nature lets play reach it, if that bears on the answer
    _short: dict[Region, Region] = field(default_factory=dict)

    @cached_property
    def nested(self) -> dict[int, list[int]]:
        return nested_subgames(self.tree)

    @cached_property
    def first_equal(self) -> dict[int, int]:
        numbers: dict[object, int] = {}
        kinds: dict[int, int] = {}
        for root in reversed(self.nested):
            kinds[root] = numbers.setdefault(self._description(root, kinds), len(numbers))
        firsts = {kind: root for root, kind in kinds.items()}
        return {root: firsts[kind] for root, kind in kinds.items()}

    def _description(self, root: int, kinds: dict[int, int]) -> object:
        base, sets = self._first_payoffs(root), dict[InformationSet, int]()
        parts: list[object] = [self.where_present(root), self._shortened(self.live[root])]
        for position in self._stage_nodes(root):
            node = self.tree.nodes[position]
            if isinstance(node, Leaf) or (position != root and position in kinds):
                parts.append((kinds.get(position), *(a - b for a, b in zip(self._first_payoffs(position), base))))
            elif isinstance(node, Decision):
                parts.append((sets.setdefault(node.at, len(sets)), node.at.player, node.at.actions))
            else:
                parts.append((node.labels, node.odds, node.draws_card))
        return tuple(parts)

    @cached_property
    def _first_leaves(self) -> list[Leaf]:
        leaves: list[Leaf] = []
        for node in reversed(self.tree.nodes):
            leaves.append(node if isinstance(node, Leaf) else leaves[-1])
        return leaves[::-1]

    def _first_payoffs(self, position: int) -> tuple[Formula, ...]:
        return self._first_leaves[position].payoffs

    def _shortened(self, region: Region) -> Region:
        if region not in self._short:
            self._short[region] = simplify(region, self.domain)
        return self._short[region]

    def where_present(self, root: int) -> Region:
        return self._shortened(self.present[root])

    def _stage_nodes(self, root: int) -> list[int]:
        """The positions of a subgame's nodes, down to the roots of its own subgames."""
        positions, position = [], root
        while position < self.tree.ends[root]:
            positions.append(position)
            position = self.tree.ends[position] if position != root and position in self.nested else position + 1
        return positions

    def stage(self, root: int) -> Tree:
        """Its leaves are the ends, in order. Their payoffs mean nothing."""
        return subtree(self.tree, root, {end: self._first_payoffs(end) for end in self.end_positions(root)})

    def end_positions(self, root: int) -> list[int]:
        """The roots of the largest subgames inside this one, and the first nodes after which no player moves."""
        ends, position = [], root
        while position < self.tree.ends[root]:
            if (position != root and position in self.nested) or not self._has_decision(position):
                ends.append(position)
                position = self.tree.ends[position]
            else:
                position += 1
        return ends

    @cached_property
    def _decisions_before(self) -> list[int]:
        return [0, *itertools.accumulate(int(isinstance(node, Decision)) for node in self.tree.nodes)]

    def _has_decision(self, position: int) -> bool:
        return self._decisions_before[position] < self._decisions_before[self.tree.ends[position]]

    def links(self, root: int) -> list[Link[int]]:
        return [self._link(position, root) for position in self.end_positions(root)]

    def _link(self, position: int, root: int) -> Link[int]:
        if position == root or position not in self.nested:
            return Link(None, expected_payoffs(self.tree, {}, position))
        first = self.first_equal[position]
        offset = tuple(a - b for a, b in zip(self._first_payoffs(position), self._first_payoffs(first)))
        around, own = self.where_present(root), self.where_present(position)
        return Link(first, offset, absent=Region.NOWHERE if own == around else without(self.domain & around, own))
