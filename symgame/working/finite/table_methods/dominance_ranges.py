"""For which values of a table's parameters a strategy is dominant or dominated, or one cell survives elimination."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import Region, Signs, implies, intersection, is_empty, simplify, union
from symgame.solve.finite.dominators import beats
from symgame.solve.work import Work
from symgame.working.claims import Relation
from symgame.working.finite.records.payoff_tables import Cell, Elimination, Kept, PayoffTable, Removal
from symgame.working.finite.table_methods.dominance import DominanceWorking, Eliminator
from symgame.working.finite.table_methods.marking import where_best
from symgame.working.finite.table_methods.matrices import payoffs_of


class DominantFor(NamedTuple):
    """The strategy is strictly dominant just where all the comparisons hold."""

    player: int
    strategy: int
    comparisons: tuple[Relation, ...]
    strictly: Region
    weakly: Region


class SolvedFor(NamedTuple):
    """The cell alone survives just where `when` holds."""

    cell: Cell
    when: Region
    elimination: Elimination

    @property
    def by_dominant_strategies(self) -> bool:
        """Whether the first round leaves a choice to one player at most."""
        gone = Counter(removal.player for removals in self.elimination.rounds[:1] for removal in removals)
        return sum(len(own) - gone[player] > 1 for player, own in enumerate(self.elimination.table.strategies)) < 2


@dataclass(frozen=True)
class DominanceRanges:
    table: PayoffTable
    better: int
    domain: Region
    work: Work

    def _on(self, region: Region) -> Eliminator:
        return Eliminator(self.table, self.better, Signs.GT, region & self.domain, self.work)

    def dominant(self) -> Iterator[DominantFor]:
        """The strategies that are strictly dominant for some values."""
        kept = self.table.everything
        for player, strategies in enumerate(kept):
            rows = [payoffs_of(self.table, kept, player, strategy) for strategy in strategies]
            for strategy in strategies if strategies[1:] else ():
                rivals = [list(zip(rows[strategy], rows[rival])) for rival in strategies if rival != strategy]
                comparisons = dict.fromkeys(Relation(a, Signs.of(self.better), b) for row in rivals for a, b in row)
                if not is_empty((strictly := intersection(each.region for each in comparisons)) & self.domain):
                    weakly = intersection(beats([(a - b) * self.better for a, b in row], Signs.GE) for row in rivals)
                    regions = (simplify(region, self.domain) for region in (strictly, weakly))
                    yield DominantFor(player, strategy, tuple(comparisons), *regions)

    def dominated_by_mixes(self) -> Iterator[tuple[Region, Removal]]:
        """The strategies that are strictly dominated for some values only, and then by one mix of two others."""
        kept = self.table.everything
        for (player, strategy), when in self._on(self.domain).where_dominated(kept).items():
            if len(kept[player]) == 3 and not implies(self.domain, when):
                gains = self._on(when).gains(kept, player, strategy).values()
                if not implies(when & self.domain, union(beats(row, Signs.GT) for row in gains)):
                    yield simplify(when, self.domain), self._on(when).removal(kept, player, strategy)

    def solved(self, outcomes: dict[Kept, Region]) -> list[SolvedFor]:
        """Empty if the rounds that lead to some cell are not the same for all its values."""
        found = []
        for kept, when in outcomes.items():
            if all(len(own) == 1 for own in kept):
                if (elimination := self._on(when).rounds()).survivors != kept:
                    return []
                found.append(SolvedFor(tuple(strategy for (strategy,) in kept), when, elimination))
        return found

    def are_the_strict_equilibria(self, solved: list[SolvedFor]) -> bool:
        """Whether each cell survives alone wherever it is a strict equilibrium. The converse always holds."""
        best = where_best(self.table, self.table.everything, self.better, Signs.GT)
        alone, players = {one.cell: one.when for one in solved}, range(len(self.table.players))
        return all(
            implies(intersection(best[cell, p] for p in players) & self.domain, alone.get(cell, Region.NOWHERE))
            for cell in self.table.payoffs
        )


def where_each_survives(working: DominanceWorking) -> dict[Kept, Region]:
    regions: dict[Kept, list[Region]] = {}
    for case in working.cases:
        assert case.elimination
        regions.setdefault(case.elimination.survivors, []).append(case.when)
    return {kept: simplify(union(cases), working.game.domain) for kept, cases in regions.items()}
