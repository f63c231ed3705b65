"""Which beliefs off the path are consistent in the sense of Kreps and Wilson (1982), decided exactly.

Let each action of probability zero be a slip, of size k·εᵒ. The nodes of a set that are believed are
those of least order, so a choice of believed nodes is possible if linear conditions on the orders o
can be met. Their odds are then products of the factors k, and such factors exist if and only if the
beliefs satisfy one equation for each linear dependency among the slips (Kohlberg and Reny 1997).
"""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import gcd
from typing import NamedTuple

from flint import fmpz_mat

from symgame.algebra import Formula, Region, Signs, intersection, is_empty, total, unknown, where
from symgame.model.finite.tree import InformationSet
from symgame.solve.finite.beliefs.support_cells import Slips
from symgame.solve.work import Work


class Pattern(NamedTuple):
    """The nodes believed at each set, and powers of their (belief / odds) whose product must be 1."""

    believed: dict[InformationSet, list[int]]
    proportions: list[tuple[int, int]]  # two nodes of one set that need the same slips
    dependencies: list[dict[int, int]]  # an exponent for each node


@dataclass(frozen=True)
class _Class:
    """The nodes of a set that need the same slips."""

    slips: Slips
    nodes: list[int]

    @property
    def order(self) -> Formula:
        return total(Formula(unknown(f"order{slip}", slip)) for slip in self.slips)


def consistent_patterns(slips: Mapping[InformationSet, Mapping[int, Slips]], work: Work) -> Iterator[Pattern]:
    """Patterns that hold every consistent belief. One with no dependency also holds those on fewer nodes."""
    classes = {at: _classes(nodes) for at, nodes in slips.items()}
    used = {slip for nodes in slips.values() for needed in nodes.values() for slip in needed}
    positive = intersection(where(_Class(frozenset([slip]), []).order, Signs.GT) for slip in used)
    unconstrained: list[set[int]] = []
    sets = list(classes)
    pending: list[tuple[Region, list[tuple[_Class, ...]]]] = [(positive, [])]
    while pending:
        orders, chosen = pending.pop()
        widest = {
            group.nodes[0] for groups in chosen + [tuple(classes[at]) for at in sets[len(chosen) :]] for group in groups
        }
        if any(widest <= earlier for earlier in unconstrained):
            continue
        work.spend(1, "ranking the trembles")
        if is_empty(orders):
            continue
        if len(chosen) == len(sets):
            believed = {at: sorted(n for group in groups for n in group.nodes) for at, groups in zip(sets, chosen)}
            proportions = [(group.nodes[0], n) for groups in chosen for group in groups for n in group.nodes[1:]]
            pattern = Pattern(believed, proportions, _dependencies(chosen, sorted(used)))
            unconstrained += [] if pattern.dependencies else [widest]
            yield pattern
            continue
        groups = classes[sets[len(chosen)]]
        for size in range(1, len(groups) + 1):
            for least in itertools.combinations(groups, size):
                ranks = (where(g.order - least[0].order, Signs.EQ if g in least else Signs.GT) for g in groups)
                pending.append((intersection([orders, *ranks]), [*chosen, least]))


def _classes(nodes: Mapping[int, Slips]) -> list[_Class]:
    """Without the nodes that need all the slips of another, and more."""
    groups: dict[Slips, list[int]] = {}
    for node, slips in nodes.items():
        groups.setdefault(slips, []).append(node)
    return [_Class(slips, members) for slips, members in groups.items() if not any(other < slips for other in groups)]


def _dependencies(chosen: list[tuple[_Class, ...]], slips: list[int]) -> list[dict[int, int]]:
    pairs = [(groups[0], other) for groups in chosen for other in groups[1:]]
    if not pairs:
        return []
    differences = fmpz_mat([[(slip in b.slips) - (slip in a.slips) for a, b in pairs] for slip in slips])
    kernel, dimension = differences.nullspace()
    found = []
    for column in range(dimension):
        entries = [kernel[row, column] for row in range(len(pairs))]
        divisor = gcd(*map(int, entries))
        exponents: dict[int, int] = {}
        for (a, b), entry in zip(pairs, entries):
            exponents[a.nodes[0]] = exponents.get(a.nodes[0], 0) - int(entry) // divisor
            exponents[b.nodes[0]] = int(entry) // divisor
        found.append({node: exponent for node, exponent in exponents.items() if exponent})
    return found
