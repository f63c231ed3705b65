"""Vertices of the best-reply polytopes, known by their labels, and the equilibria among them.

Two vertices are an extreme equilibrium if each strategy is unplayed at one or a best reply to the
other. The maximal Nash subsets are the maximal bicliques of those pairs (Avis and others 2010).
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from symgame.solve.finite.two_player.bitsets import holders_of, holding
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


class PartnerIndex:
    """Finds, among many vertices of one side, those that are an equilibrium with a vertex of the other."""

    def __init__(self, vertices: Sequence[Labels]) -> None:
        self._all = (1 << len(vertices)) - 1
        self._answered_by = holders_of([vertex.best for vertex in vertices])
        self._playing = holders_of([vertex.played for vertex in vertices])

    def partners(self, vertex: Labels) -> int:
        """As a mask of places in the list."""
        found = holding(self._answered_by, vertex.played, self._all)
        for strategy, holders in self._playing.items():
            if not strategy & vertex.best:
                found &= ~holders
        return found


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
