"""Where a strategy is dominated, and by which mix of the others.

At one value of the parameters this is a linear programme. Its answer comes with a proof, a mix or
a contradiction, that stays good while a few formulas keep their signs. So the programme is solved at
a value that no proof covers yet, until none is left.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Point,
    Region,
    Signs,
    dot,
    factors_of,
    implies,
    intersection,
    is_empty,
    reduced,
    sample,
    sign_at,
    simplify,
    total,
    union,
    unknown,
    where,
    without,
)
from symgame.algebra.simplex import CONSTANT, Contradiction, Row, Solution, solve_in_fractions, solve_linear
from symgame.solve.work import Work

# For each rival strategy, what it earns more than the strategy at stake, against each profile of the others.
Gains: TypeAlias = Mapping[int, Sequence[Formula]]
Mix: TypeAlias = tuple[tuple[int, Formula], ...]


class Dominator(NamedTuple):
    when: Region  # read inside the region that was searched
    mix: Mix


def beats(gains: Sequence[Formula], margin: Signs) -> Region:
    """Where the gains are all positive (`margin` is GT), or none negative and one positive (GE)."""
    each = intersection(where(gain, margin) for gain in dict.fromkeys(gains))
    return each if margin is Signs.GT or not each.cells else each & where(total(gains), Signs.GT)


def pure_dominators(gains: Gains, margin: Signs, region: Region) -> list[Dominator]:
    """The rivals that dominate somewhere on the region, or just one if it does so everywhere."""
    found = []
    for rival, row in gains.items():
        if not is_empty((when := beats(row, margin)) & region):
            if implies(region, when):
                return [Dominator(Region.EVERYWHERE, ((rival, ONE),))]
            found.append(Dominator(when, ((rival, ONE),)))
    return found


def dominators(gains: Gains, margin: Signs, region: Region, work: Work) -> list[Dominator]:
    """Mixes whose regions together are the part of the region on which the strategy is dominated."""
    found = pure_dominators(gains, margin, region)
    if len(gains) < 2:
        return found
    columns = list(dict.fromkeys(zip(*gains.values())))
    rest = without(region, union(dominator.when for dominator in found))
    for column in columns:  # a best reply to one profile is not dominated
        if rest.cells:
            rest = without(rest, intersection(where(gain, margin.complement) for gain in column))
    anywhere = {letter: ZERO for column in columns for gain in column for letter in gain.letters}
    while (point := sample(rest)) is not None:
        work.spend(len(gains) * len(columns) // 4 + 1, "looking for a mixed dominator")
        proof = _proof_at(columns, margin, anywhere | point, rest)
        if isinstance(proof, Region):
            rest = without(rest, proof)
            continue
        when = _dominates(proof, columns, margin)
        found.append(Dominator(when, tuple((rival, weight) for rival, weight in zip(gains, proof) if weight)))
        rest = without(rest, when)
    return _needed(found, region)


def _needed(found: list[Dominator], region: Region) -> list[Dominator]:
    """Without the dominators that the others make up for; a mix goes before a pure strategy does."""
    for dominator in sorted(found, key=lambda dominator: -len(dominator.mix)):
        others = [other for other in found if other is not dominator]
        if others and implies(region & dominator.when, union(other.when for other in others)):
            found = others
    return [Dominator(simplify(when, region), mix) for when, mix in found]


def _dominates(weights: Sequence[Formula], columns: Sequence[Sequence[Formula]], margin: Signs) -> Region:
    defined = (where(weight.denominator, Signs.NE) & where(weight, Signs.GE) for weight in weights)
    return intersection([*defined, beats([reduced(dot(weights, column)) for column in columns], margin)])


def _proof_at(
    columns: Sequence[Sequence[Formula]], margin: Signs, point: Point, rest: Region
) -> list[Formula] | Region:
    """The weights of a mix that dominates at the point, or a region around it on which none does."""

    def sign(entry: Formula) -> int:
        return sign_at(entry, point)

    count = len(columns[0])
    rows: list[Row] = [{i: ONE} for i in range(count)]
    # The weights are scaled afterwards, so "more than nothing" may be read as "at least 1".
    demands = [(column, ONE if margin is Signs.GT else ZERO) for column in columns]
    if margin is Signs.GE:
        demands.append(([total(row) for row in zip(*columns)], ONE))
    rows += [{i: f for i, f in [*enumerate(column), (CONSTANT, -least)] if f} for column, least in demands]
    if all(entry.number is not None for row in rows for entry in row.values()):  # plain fractions are far quicker
        numeric = [({i: entry.number for i, entry in row.items()}, Signs.GE) for row in rows]
        result = solve_in_fractions(numeric)
        if isinstance(result, Contradiction):
            return Region.EVERYWHERE
        result = Solution({i: Formula(value) for i, value in result.values.items()})
    else:
        result = solve_linear([(row, Signs.GE) for row in rows], ONE, sign)
    if isinstance(result, Contradiction):
        factors = {factor for entry in result.entries for factor in factors_of(entry)}
        return intersection(where(factor, Signs.of(sign(factor))) for factor in factors)
    scale = total(result.values.values())
    vertex = [reduced(result.values.get(i, ZERO) / scale) for i in range(count)]
    reach = rest & _dominates(vertex, columns, margin)
    plain = _plain_mixes([i for i, weight in enumerate(vertex) if weight], columns, margin, point)
    return next((mix for mix in plain if implies(reach, _dominates(mix, columns, margin))), vertex)


def _plain_mixes(
    support: list[int], columns: Sequence[Sequence[Formula]], margin: Signs, point: Point
) -> Iterator[list[Formula]]:
    """Mixes on the support with rounder weights than the programme's own: equal ones, then the simplest for two."""
    count = len(columns[0])
    yield [Formula(i in support, len(support)) for i in range(count)]
    if len(support) == 2:
        x = unknown("x", 0)
        weights = [dict(zip(support, (Formula(x), 1 - Formula(x)))).get(i, ZERO) for i in range(count)]
        at_point = [[reduced(gain.substitute(point)) for gain in column] for column in columns]
        inner = where(Formula(x) * (1 - Formula(x)), Signs.GT) & _dominates(weights, at_point, margin)
        if (found := sample(inner)) is not None:
            yield [weight.substitute(found) for weight in weights]
