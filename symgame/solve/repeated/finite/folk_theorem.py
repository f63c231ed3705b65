"""The folk theorem's data for a repeated two-player table: the minmax values, and the polygons of payoffs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cmp_to_key
from itertools import islice, pairwise, permutations
from typing import NamedTuple, TypeAlias

from symgame.algebra import (
    ONE,
    Formula,
    Point,
    Region,
    Signs,
    Undecided,
    greatest,
    holds_at,
    intersection,
    reduced,
    sample,
    sign_at,
    simplify,
    variables_of,
    where,
)
from symgame.model.family import Family
from symgame.model.finite.strategic_form import strategic_form, surely
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.answers import Question, Selection
from symgame.solve.finite.equilibria import solve
from symgame.solve.merge import joined
from symgame.solve.repeated.triggers import has_plain_round
from symgame.solve.work import OutOfBudget, Work

EXAMPLES = (*map(Formula, (5, 3, 1, 0, 2, 4)), ONE / 2, ONE / 4, -ONE)  # values for the letters in a picture
MOST_TRIED, MOST_COMPARED = 3_000, 20
Pair: TypeAlias = tuple[Formula, ...]


class Minmax(NamedTuple):
    """Each family has the other player's punishing play, and as its one payoff the value. They cover the domain."""

    pure: tuple[Family, ...]
    mixed: tuple[Family, ...]
    secure: tuple[Family, ...]  # with the player's own play instead, which ensures the mixed value

    @property
    def kinds(self) -> dict[str, tuple[Family, ...]]:
        return {"pure": self.pure, "mixed": self.mixed}


@dataclass(frozen=True)
class PayoffSets:
    """In averages per round. Corners run anticlockwise."""

    at: Point  # values for the letters in the payoffs
    when: Region  # holds there; on it the corners have these formulas
    minmax: Pair
    feasible: tuple[Pair, ...]
    rational: tuple[Pair, ...]  # the feasible payoffs that give each player at least the minmax value


def repeated_table(game: RepeatedGame) -> FiniteGame | None:
    """The round, if the game is one table of two players over and over."""
    one = next(iter(game.rounds.values())).game
    is_plain = has_plain_round(game) and len(game.players) == 2
    return one if is_plain and isinstance(one, FiniteGame) and is_table(one.shape) else None


def minmax(table: FiniteGame, player: int, work: Work) -> Minmax:
    (own,), (other,) = (table.shape.information_sets(i) for i in (player, 1 - player))
    opposed = table.with_payoffs(
        lambda ending: tuple(ending.gains[player] * (1 if i == player else -1) for i in range(2)), Region.EVERYWHERE
    )
    answer = solve(replace(opposed, zero_sum=True, reports=()), Question(selection=Selection.ONE), work)
    if answer.missing:
        raise OutOfBudget("finding a minmax value")
    mixed, secure = (
        [Family(f.when, f.free, {at: f.play[at]}, (f.payoffs[player],), radicals=f.radicals) for f in answer.families]
        for at in (other, own)
    )
    pure = (Family(when, (), {other: surely(other, action)}, (value,)) for when, action, value in _pure(table, player))
    return Minmax(tuple(joined(pure, table.domain)), tuple(joined(mixed, table.domain)), tuple(secure))


def _pure(table: FiniteGame, player: int) -> Iterator[tuple[Region, int, Formula]]:
    for piece in table.pieces:
        cases: list[tuple[Region, tuple[Formula, ...]]] = [(piece.when, ())]
        for column in zip(*strategic_form(piece.tree).matrix(player, player)):
            worth = [payoff * table.better for payoff in column]
            cases = [(part, (*bests, column[i])) for when, bests in cases for part, i in greatest(worth, when)]
        for when, bests in cases:
            yield from ((part, i, bests[i]) for part, i in greatest([-best * table.better for best in bests], when))


@dataclass
class _Signs:
    """Decides signs at one point, and keeps the region on which they are all the same."""

    at: Point
    when: Region = Region.EVERYWHERE

    def of(self, formula: Formula) -> int:
        found = sign_at(formula, self.at)
        self.when &= where(formula, Signs.of(found))
        return found

    def order(self, a: Pair, b: Pair) -> int:
        return self.of(a[0] - b[0]) or self.of(a[1] - b[1])

    def distinct(self, points: Sequence[Pair]) -> list[Pair]:
        return [point for i, point in enumerate(points) if all(self.order(point, other) for other in points[:i])]


def payoff_sets(table: FiniteGame, values: Sequence[Minmax]) -> PayoffSets:
    at = _example(table)
    piece = next(piece for piece in table.pieces if holds_at(piece.when, at))
    cases = [next(family for family in each.mixed if holds_at(family.when, at)) for each in values]
    signs, floor = _Signs(at, piece.when & cases[0].when & cases[1].when), tuple(case.payoffs[0] for case in cases)
    cells = list(dict.fromkeys(strategic_form(piece.tree).cells))
    rational = feasible = _hull(cells, sorting := _Signs(at))
    # The order in which the points were sorted may change while the polygon keeps its corners.
    signs.when &= _where_hull(feasible, cells) if feasible[2:] else sorting.when
    for player, value in enumerate(floor):
        rational = _clipped(rational, [(corner[player] - value) * table.better for corner in rational], signs)
    letters = variables_of(payoff for cell in cells for payoff in cell)
    shown = {letter: at[letter] for letter in table.parameters if letter in letters}
    return PayoffSets(shown, simplify(signs.when, table.domain), floor, tuple(feasible), tuple(rational))


def _example(table: FiniteGame) -> Point:
    """Small values of the parameters, with no needless tie between payoffs, and then with as many corners as may be."""
    if (point := sample(table.domain)) is None:
        raise Undecided
    first = dict.fromkeys(table.parameters, ONE) | point
    cells = list(dict.fromkeys(ending.gains for ending in table.endings()))
    letters = [v for v in variables_of(payoff for cell in cells for payoff in cell) if v in table.parameters]

    def merit(at: Point) -> tuple[int, int]:
        corners = _hull(cells, signs := _Signs(at))
        return -len(signs.when.equations), len(corners)

    tried = (first | dict(zip(letters, values)) for values in permutations(EXAMPLES, len(letters)))
    fitting = (at for at in islice(tried, MOST_TRIED) if holds_at(table.domain, at))
    return max([*islice(fitting, MOST_COMPARED), first], key=merit) if len(table.pieces) == 1 else first


def _hull(points: Sequence[Pair], signs: _Signs) -> list[Pair]:
    """By Andrew's monotone chain."""
    ordered = sorted(signs.distinct(points), key=cmp_to_key(signs.order))

    def half(run: Sequence[Pair]) -> list[Pair]:
        chain: list[Pair] = []
        for point in run:
            while len(chain) > 1 and signs.of(_turn(*chain[-2:], point)) <= 0:
                chain.pop()
            chain.append(point)
        return chain[:-1]

    return half(ordered) + half(ordered[::-1]) or ordered


def _where_hull(corners: Sequence[Pair], points: Sequence[Pair]) -> Region:
    """Where the polygon turns left at each corner, and no point lies to the right of an edge."""
    ring = (*corners, *corners[:2])
    turns = (where(_turn(*ring[i : i + 3]), Signs.GT) for i in range(len(corners)))
    sides = (where(_turn(a, b, point), Signs.GE) for a, b in pairwise(ring[:-1]) for point in points)
    return intersection((*turns, *sides))


def _turn(*corners: Pair) -> Formula:
    a, b, c = corners
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _clipped(corners: Sequence[Pair], heights: Sequence[Formula], signs: _Signs) -> list[Pair]:
    """The part of a polygon on which a linear function, with these values at its corners, is not negative."""
    kept = []
    for i, (corner, height) in enumerate(zip(corners, heights)):
        following, next_height = corners[(i + 1) % len(corners)], heights[(i + 1) % len(corners)]
        if signs.of(height) >= 0:
            kept.append(corner)
        if signs.of(height) * signs.of(next_height) < 0:
            kept.append(
                tuple(reduced(a + (b - a) * height / (height - next_height)) for a, b in zip(corner, following))
            )
    return list(dict.fromkeys(kept))  # a segment is crossed twice, at one point
