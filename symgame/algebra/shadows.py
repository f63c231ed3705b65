"""The corners of a linear image of the distributions that meet homogeneous linear inequalities.

The image is built from inside: each facet of the hull so far is pushed outwards by the simplex method, until none
moves (Lassez and Lassez 1992). Signs are taken at one point, but the entries stay formulas. So the last tableaux prove
the result on a region: each corner is feasible, each facet is optimal, and each corner keeps its side of each facet.
"""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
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
    return intersection(_defined_with(formula, Signs.GE) for formula in formulas)


def _defined_with(formula: Formula, signs: Signs) -> Region:
    formula = reduced(formula)
    return where(formula.denominator, Signs.NE) & where(formula, signs)


class _Tableau:
    """A row is a constant and then multiples of the non-basic variables. Weights are numbered before slacks."""

    def __init__(self, inequalities: Matrix, images: Matrix, point: Point) -> None:
        self.point, self.count = point, len(images)
        self.columns = list(range(self.count))
        rows = [*([ZERO, *row] for row in inequalities), [ONE, *[-ONE] * self.count]]
        self.rows = dict(enumerate(rows, self.count))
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
        return sign_at(formula, self.point) if formula.variables else formula.leading_sign if formula else 0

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
        """By Bland's rule, which cannot cycle. Each goal breaks the ties of those before it."""
        for _, column in sorted((variable, column) for column, variable in enumerate(self.columns, 1)):
            if next(filter(None, (self.sign(goal[column]) for goal in goals)), 0) > 0:
                return column
        return None

    def _pivot(self, column: int) -> None:
        room = {basic: -row[0] / row[column] for basic, row in self.rows.items() if self.sign(row[column]) < 0}
        leaving = reduce(lambda a, b: b if self.sign(room[b] - room[a]) < 0 else a, sorted(room))
        old = self.rows.pop(leaving)
        inverse = ONE / old[column]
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
    corners, axes, proofs = [tableau.furthest([ZERO] * size)[0]], list[int](), list[Region]()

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
        proofs.append(not_negative([-excess, *(-rate for rate in rates)]))
        return None

    # First a simplex that spans the image. Each other coordinate is a function of its axes.
    for axis in range(size):
        across, known = normal(corners, [*axes, axis]), len(proofs)
        if found := beyond(across, corners[0]) or beyond([-entry for entry in across], corners[0]):
            del proofs[known:]
            corners.append(found)
            axes.append(axis)
        else:
            proofs.append(_defined_with(across[axis], Signs.NE))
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
    proofs += [_defined_with(each, Signs.of(tableau.sign(each))) for each in heights]
    proofs += [not_negative(corner.slacks) for corner in corners]

    def order(a: Corner, b: Corner) -> int:
        return next(filter(None, (tableau.sign(x - y) for x, y in zip(a.image, b.image))), 0)

    return tuple(sorted(corners, key=cmp_to_key(order))), intersection(proofs)
