"""Tells early whether a search is far beyond its budget, by random dives into its tree (Knuth 1975).

A dive takes one branch at each fork, and counts each node for all the nodes that it stands for. On average that is
the size of the tree, so by Markov's inequality a dive is seldom far too high. The dives solve their linear programs in
floats. They decide nothing but whether to go on.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from math import prod
from typing import TypeVar

from flint import fmpq

from symgame.algebra import Formula, Point, Region, Variable
from symgame.algebra.roots import close_fraction
from symgame.solve.work import Work

Node = TypeVar("Node")

DIVES = 5
LEAST_MARGIN = 1e-9


class PastLimit(Exception):
    """One dive has counted more programs than the limit."""


@dataclass
class FloatPrograms:
    """Guesses whether linear conditions can be met, with the letters at one point, and counts how often it is asked."""

    point: Point
    work: Work
    limit: float
    weight: int = 1  # how many nodes the present one stands for
    count: int = 0
    columns: dict[Variable, int] = field(default_factory=dict)
    rows: dict[Formula, list[tuple[int, float]]] = field(default_factory=dict)

    def is_feasible(self, region: Region) -> bool:
        from symgame.algebra.float_program import maximise

        self.count += self.weight
        if self.count > self.limit:
            raise PastLimit
        if not region.cells:
            return False
        # Column 1 is the margin of the strict conditions, which is at most 1 and is to be positive.
        table, height = [(0, 1, 1.0), (1, 0, 1.0), (1, 1, -1.0)], 2
        for polynomial, signs in region.cells[0]:
            for side in (side for side in (1, -1) if not signs.allows(-side)):
                table += [(height, column, side * entry) for column, entry in self._row(polynomial)]
                table += [] if signs.allows(0) else [(height, 1, -1.0)]
                height += 1
        width = 2 + 2 * len(self.columns)
        self.work.spend(1 + len(table) // 2000 + height * width // 40_000, "estimating the size of the search")
        best = maximise(table, height, width)
        return best is not None and best.values[0] > LEAST_MARGIN

    def _row(self, polynomial: Formula) -> list[tuple[int, float]]:
        """Each unknown is the difference of two columns, and the largest entry is 1 in size."""
        if polynomial not in self.rows:
            fixed, entries = polynomial.substitute(self.point), dict[int, fmpq]()
            for powers, coefficient in fixed.terms():
                present = {variable: power for variable, power in zip(fixed.variables, powers) if power}
                roots = (close_fraction(Formula(v)) ** power for v, power in present.items() if v.polynomial)
                unknown = next((variable for variable in present if not variable.polynomial), None)
                column = 0 if unknown is None else self.columns.setdefault(unknown, 2 + 2 * len(self.columns))
                entries[column] = entries.get(column, 0) + prod(roots, start=fmpq(coefficient))
            largest = max(map(abs, entries.values()), default=0) or 1
            row = [(column, float(entry / largest)) for column, entry in entries.items()]
            self.rows[polynomial] = row + [(column + 1, -entry) for column, entry in row if column]
        return self.rows[polynomial]


def passes_limit(
    start: Callable[[], list[Node]], children: Callable[[Node], list[Node]], programs: FloatPrograms
) -> bool:
    """Whether most dives count more programs than the limit."""
    try:
        roots = start()
    except PastLimit:
        return True
    at_start, choose, verdicts = programs.count, random.Random(0).choice, list[bool]()
    while max(verdicts.count(True), verdicts.count(False)) <= DIVES // 2:
        nodes, programs.count, programs.weight = roots, at_start, 1
        try:
            while nodes:
                programs.weight *= len(nodes)
                nodes = children(choose(nodes))
        except PastLimit:
            verdicts.append(True)
        else:
            verdicts.append(False)
    return verdicts[-1]
