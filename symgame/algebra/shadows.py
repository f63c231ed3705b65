"""The corners of a linear image of the distributions that meet homogeneous linear inequalities.

The image is built from inside: each facet of the hull so far is pushed outwards by the simplex method, until none
moves (Lassez and Lassez 1992). Signs are taken at one point, but the entries stay formulas. So the last tableaux prove
the result on a region: each corner is feasible, each facet is optimal, and each corner keeps its side of each facet.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cmp_to_key, reduce
from typing import NamedTuple

from symgame.algebra.formula import ONE, ZERO, Formula, dot, total
from symgame.algebra.matrices import Matrix, orthogonal_to
from symgame.algebra.meter import report
from symgame.algebra.region import Region, Signs, intersection, where
from symgame.algebra.roots import Point, reduced, sign_at

UPDATES_IN_A_UNIT_OF_WORK = 12


class Corner(NamedTuple):
    image: tuple[Formula, ...]
    weights: tuple[Formula, ...]  # a distribution with that image
    slacks: tuple[Formula, ...]  # it meets the inequalities wherever none of these is negative


def not_negative(formulas: Iterable[Formula]) -> Region:
    return intersection(where(each.denominator, Signs.NE) & where(each, Signs.GE) for each in map(reduced, formulas))


def _around(point: Point, formula: Formula, signs: Signs) -> Region:
    """Where each factor keeps its side, so that the formula keeps the signs that it has at the point."""
    if (formula := reduced(formula)).is_constant:
        return Region.EVERYWHERE
    factors = [(factor, exponent, sign_at(factor, point)) for factor, exponent in formula.factored()[1]]
    if vanishing := next((factor for factor, _, sign in factors if not sign), None):
        return where(formula.denominator, Signs.NE) & where(vanishing, Signs.EQ)
    may_vanish = Signs.EQ if signs.allows(0) else Signs.NONE
    return intersection(
        where(factor, Signs.of(sign).either(may_vanish if exponent > 0 else Signs.NONE))
        for factor, exponent, sign in factors
    )


class _Tableau:
    """A row is a constant and then multiples of the non-basic variables. Weights are numbered before slacks."""

    def __init__(self, inequalities: Matrix, images: Matrix, point: Point) -> None:
        self.point, self.count = point, len(images)
        self.columns = list(range(self.count))
        rows = [*([ZERO, *row] for row in inequalities), [ONE, *[-ONE] * self.count]]
        self.rows = dict(enumerate(rows, self.count))
        # Many inequalities meet at each vertex. Loosening each by its own infinitesimal keeps the pivots from stalling.
        self.loosened = {basic: Formula(1000 + basic**3 % 997) for basic in self.rows}
        self.has_stalled = False
        self.goals = [[ZERO, *values] for values in (*zip(*images), [ONE] * self.count)]
        # All weights zero is feasible. From there their sum is raised to 1, and then held.
        unspent = max(self.rows)
        while unspent in self.rows:
            self._pivot(self._entering([self.goals[-1]]) or 0)
        self.goals.pop()
        place = self.columns.index(unspent)
        del self.columns[place]
        for row in (*self.rows.values(), *self.goals):
            del row[place + 1]

    def sign(self, formula: Formula) -> int:
        if not formula.variables:
            return formula.leading_sign if formula else 0
        report(formula.size)
        return sign_at(formula, self.point)

    def furthest(self, direction: Sequence[Formula]) -> tuple[Corner, list[Formula]]:
        """A corner that is furthest in the direction, and the direction's row, which proves that."""
        self.goals.insert(0, [dot(direction, column) for column in zip(*self.goals)])
        while column := self._entering(self.goals):
            self._pivot(column)
        proof = self.goals.pop(0)
        weights = tuple(reduced(self.rows[i][0]) if i in self.rows else ZERO for i in range(self.count))
        image = tuple(reduced(goal[0]) for goal in self.goals)
        return Corner(image, weights, tuple(row[0] for row in self.rows.values())), proof

    def _entering(self, goals: Matrix) -> int | None:
        """The steepest column; after a stall the first, which cannot cycle (Bland). Later goals break ties."""
        ordered = (column for _, column in sorted((variable, i) for i, variable in enumerate(self.columns, 1)))
        gaining = [i for i in ordered if next(filter(None, (self.sign(goal[i]) for goal in goals)), 0) > 0]
        if self.has_stalled or not gaining:
            return next(iter(gaining), None)
        return self._least(gaining, lambda column: -goals[0][column])[0]

    def _least(self, items: Sequence[int], value: Callable[[int], Formula]) -> list[int]:
        values = [value(item) for item in items]
        least = reduce(lambda a, b: b if self.sign(b - a) < 0 else a, values)
        return [item for item, own in zip(items, values) if not self.sign(own - least)]

    def _pivot(self, column: int) -> None:
        falling = {basic: row[column] for basic, row in sorted(self.rows.items()) if self.sign(row[column]) < 0}
        nearest = self._least([*falling], lambda basic: -self.rows[basic][0] / falling[basic])
        leaving = self._least(nearest, lambda basic: -self.loosened[basic] / falling[basic])[0]
        old = self.rows.pop(leaving)
        inverse = ONE / old[column]
        step = -self.loosened.pop(leaving) * inverse
        self.has_stalled = not self.sign(old[0]) and not self.sign(step)
        self.loosened = {basic: value + self.rows[basic][column] * step for basic, value in self.loosened.items()}
        self.loosened[self.columns[column - 1]] = step
        solved = [inverse if i == column else -entry * inverse for i, entry in enumerate(old)]
        entries = [(i, entry) for i, entry in enumerate(solved) if entry]
        changing = [row for row in (*self.rows.values(), *self.goals) if row[column]]
        report(1 + len(changing) * sum(entry.size for _, entry in entries) // UPDATES_IN_A_UNIT_OF_WORK)
        for row in changing:
            factor, row[column] = row[column], ZERO
            for i, entry in entries:
                row[i] += factor * entry
        self.rows[self.columns[column - 1]], self.columns[column - 1] = solved, leaving


def shadow_at(inequalities: Matrix, images: Matrix, point: Point) -> tuple[tuple[Corner, ...], Region]:
    """The corners at the point, and a region around it on which the same formulas give them.

    `images` has the image of each pure distribution. Some distribution must meet the inequalities.
    """
    tableau, size = _Tableau(inequalities, images, point), len(images[0])
    corners, axes, proofs = [tableau.furthest([ZERO] * size)[0]], list[int](), list[tuple[Formula, Signs]]()

    def normal(through: Sequence[Corner], along: Sequence[int]) -> list[Formula]:
        edges = [[corner.image[k] - through[0].image[k] for k in along] for corner in through[1:]]
        entries = dict(zip(along, orthogonal_to(edges)))
        return [entries.get(k, ZERO) for k in range(size)]

    def height(corner: Corner, direction: Sequence[Formula], base: Corner) -> Formula:
        return dot(direction, [a - b for a, b in zip(corner.image, base.image)])

    def beyond(direction: Sequence[Formula], base: Corner) -> Corner | None:
        """If nothing lies further than the base, the proof of that is kept."""
        found, (_, *rates) = tableau.furthest(direction)
        if tableau.sign(excess := height(found, direction, base)) > 0:
            return found
        proofs.extend((each, Signs.LE) for each in (excess, *rates))
        return None

    # First a simplex that spans the image. Each other coordinate is a function of its axes.
    for axis in range(size):
        across, known = normal(corners, [*axes, axis]), len(proofs)
        if found := beyond(across, corners[0]) or beyond([-entry for entry in across], corners[0]):
            del proofs[known:]
            corners.append(found)
            axes.append(axis)
        else:
            proofs.append((across[axis], Signs.NE))
    centre = Corner(tuple(total(values) / len(corners) for values in zip(*(c.image for c in corners))), (), ())

    def outwards(facets: Iterable[tuple[int, ...]]) -> Iterator[tuple[tuple[int, ...], list[Formula]]]:
        for facet in facets:
            direction = normal([corners[i] for i in facet], axes)
            side = tableau.sign(height(centre, direction, corners[facet[0]]))
            yield facet, [-side * entry for entry in direction]

    facets = dict(outwards(itertools.combinations(range(len(corners)), len(axes)) if axes else ()))
    final: dict[tuple[int, ...], list[Formula]] = {}
    while facets:
        facet = next(iter(facets))
        if (found := beyond(facets[facet], corners[facet[0]])) is None:
            final[facet] = facets.pop(facet)
            continue
        seen = [each for each, out in facets.items() if tableau.sign(height(found, out, corners[each[0]])) > 0]
        ridges = Counter(ridge for each in seen for ridge in itertools.combinations(each, len(axes) - 1))
        corners.append(found)
        facets = {each: out for each, out in facets.items() if each not in seen}
        facets |= outwards((*ridge, len(corners) - 1) for ridge, count in ridges.items() if count == 1)
    heights = (height(corner, out, corners[facet[0]]) for facet, out in final.items() for corner in corners)
    proofs += [(each, Signs.of(tableau.sign(each))) for each in heights]
    proofs += [(slack, Signs.GE) for corner in corners for slack in corner.slacks]

    def order(a: Corner, b: Corner) -> int:
        return next(filter(None, (tableau.sign(x - y) for x, y in zip(a.image, b.image))), 0)

    return tuple(sorted(corners, key=cmp_to_key(order))), intersection(
        _around(point, *proof) for proof in dict.fromkeys(proofs)
    )
