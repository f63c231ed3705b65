"""Vertices of the best-reply polytopes, known by their labels, and the equilibria among them.

Two vertices are an extreme equilibrium if each strategy is unplayed at one or a best reply to the
other. The maximal Nash subsets are the maximal bicliques of those pairs (Avis and others 2010).
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from symgame.solve.work import Work


class Labels(NamedTuple):
    """Each field has a bit for each strategy."""

    played: int
    best: int  # the other side's best replies


Pair: TypeAlias = tuple[Labels, Labels]


class NashSubset(NamedTuple):
    """Any mix of the first side's vertices is an equilibrium with any mix of the second's."""

    vertices: tuple[list[Labels], list[Labels]]

    @property
    def supports(self) -> tuple[int, int]:
        rows, columns = (reduce(or_, (vertex.played for vertex in own)) for own in self.vertices)
        return rows, columns


def bits(mask: int) -> list[int]:
    """The powers of two that add up to the mask."""
    found = []
    while mask:
        found.append(lowest := mask & -mask)
        mask ^= lowest
    return found


def members(mask: int) -> list[int]:
    """The places of the mask's bits, rising."""
    found = []
    while mask:
        found.append(place := mask.bit_length() - 1)
        mask ^= 1 << place
    return found[::-1]


def subsets(mask: int, size: int) -> Iterator[int]:
    return map(sum, itertools.combinations(bits(mask), size))


def as_mask(flags: Sequence[bool]) -> int:
    return int(bytes(flags[::-1]).translate(bytes.maketrans(b"\0\1", b"01")), 2)


def holders_of(masks: Sequence[int]) -> dict[int, int]:
    """The transpose: for each bit, a mask of the places in the list that have it."""
    width = max(masks, default=0).bit_length()
    digits = "".join([format(mask, f"0{width}b") for mask in reversed(masks)])
    return {1 << k: int(digits[width - 1 - k :: width], 2) for k in range(width)}


def holding(holders: dict[int, int], mask: int, among: int) -> int:
    """The places among these that have every bit of the mask."""
    while mask and among:
        lowest = mask & -mask
        among &= holders.get(lowest, 0)
        mask ^= lowest
    return among


def nash_subsets(pairs: Iterable[Pair], work: Work) -> Iterator[NashSubset]:
    """The second sides of the maximal bicliques are the intersections of the first sides' neighbourhoods."""
    places: dict[Labels, int] = {}
    partners: dict[Labels, set[int]] = {}
    for x, y in pairs:
        partners.setdefault(x, set()).add(places.setdefault(y, len(places)))
    firsts, seconds, neighbourhoods = list(partners), list(places), list(map(frozenset, partners.values()))
    holders: list[list[int]] = [[] for _ in seconds]
    for first, own in enumerate(neighbourhoods):
        for place in own:
            holders[place].append(first)
    pending = list(dict.fromkeys(neighbourhoods))
    seen = set(pending)
    for shared in pending:
        work.spend(1 + sum(len(holders[place]) for place in shared) // 5000, "joining the extreme equilibria")
        common = {i: shared & neighbourhoods[i] for i in sorted({i for place in shared for i in holders[place]})}
        holding_all = [firsts[i] for i, part in common.items() if len(part) == len(shared)]
        yield NashSubset((holding_all, [seconds[place] for place in sorted(shared)]))
        news = [fewer for fewer in dict.fromkeys(common.values()) if fewer not in seen]
        seen.update(news)
        pending += news
