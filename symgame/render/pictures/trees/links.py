"""Information sets in a drawing: the rank that brings each set's nodes into line, and the dashes between them."""

from dataclasses import dataclass
from itertools import pairwise
from math import cos, pi, sin

from symgame.render.pictures.trees.nodes import DrawnNode, DrawnSet

MOST_LANES = 2  # past this many curves side by side, a number says more than a line
FIRST_LANE, LANE = 8.0, 12.0  # points out to the first curve, and between two


@dataclass(frozen=True)
class Link:
    start: int
    end: int
    lane: int  # 0 for a straight line; else how far it swings out, to pass the nodes between


@dataclass(frozen=True)
class Links:
    ranks: list[int]
    links: list[Link]
    numbered: set[DrawnSet]  # the sets that no line joins in full

    def reach(self, rank: int) -> float:
        """The room that a rank's curves take."""
        lanes = max((link.lane for link in self.links if self.ranks[link.start] == rank), default=0)
        return _out(lanes) + 4 if lanes else 0


def links_of(nodes: list[DrawnNode]) -> Links:
    members: dict[DrawnSet, list[int]] = {}
    for i, node in enumerate(nodes):
        if node.at is not None:
            members.setdefault(node.at, []).append(i)
    ranks = _ranks(nodes, list(members.values()))
    numbered = {at for at, shown in members.items() if len(shown) < at.size}
    links: list[Link] = []
    for at, shown in members.items():
        if len({ranks[i] for i in shown}) > 1:
            numbered.add(at)
        elif at not in numbered:
            links += _set_links(shown, ranks, links)
    # Two long chains of curves cross again and again.
    chained = {link.end for link in links} & {link.start for link in links}
    crowded = {ranks[link.start] for link in links if link.lane > (1 if link.start in chained else MOST_LANES)}
    numbered.update(at for at, shown in members.items() if len(shown) > 1 and ranks[shown[0]] in crowded)
    return Links(ranks, [link for link in links if ranks[link.start] not in crowded], numbered)


def _set_links(shown: list[int], ranks: list[int], earlier: list[Link]) -> list[Link]:
    rank = ranks[shown[0]]
    taken = {link.lane for link in earlier if ranks[link.start] == rank and link.end > shown[0]}
    lane = min({*range(1, len(taken) + 2)} - taken)
    return [Link(start, end, lane if rank in ranks[start + 1 : end] else 0) for start, end in pairwise(shown)]


def _ranks(nodes: list[DrawnNode], sets: list[list[int]]) -> list[int]:
    """Each node lies below its parent, and level with its set. If the sets cross each other, its depth will do."""

    def pushed(least: list[int]) -> list[int]:
        ranks = list(least)
        for i, node in enumerate(nodes):
            if node.parent is not None:
                ranks[i] = max(ranks[i], ranks[node.parent] + 1)
        return ranks

    ranks = depths = pushed([0] * len(nodes))
    for _ in range(len(sets) + 1):
        level = {i: max(ranks[member] for member in shown) for shown in sets for i in shown}
        if all(ranks[i] == rank for i, rank in level.items()):
            return ranks
        ranks = pushed([level.get(i, rank) for i, rank in enumerate(ranks)])
    return depths


def _out(lane: int) -> float:
    return FIRST_LANE + LANE * (lane - 1)


def swing(lane: int, length: float) -> list[tuple[float, float]]:
    """A link's course: the distance along the straight line, and out from it. It turns in quarter ellipses."""
    if not lane:
        return [(0, 0), (length, 0)]
    turn, out = min(length / 2, 36), _out(lane)
    start = [(turn * (1 - cos(angle)), out * sin(angle)) for angle in (pi * i / 12 for i in range(7))]
    return [*start, *((length - along, away) for along, away in reversed(start))]
