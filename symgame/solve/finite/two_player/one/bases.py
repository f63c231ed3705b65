"""Computes the players' realisation plans from a complementary basis.

A basis names, for each side, the sequences that may have weight, and so must be best replies. One
side's indifference among its named sequences is a square linear system for the other side's weights.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import TypeAlias

from symgame.algebra import ONE, ZERO, Formula, Point, reduced, sign_at, total
from symgame.solve.finite.two_player.one.sequence_game import Direction, FormulaMatrix, Plans, SequenceGame, Weights

Basis: TypeAlias = tuple[frozenset[int], frozenset[int]]


def basis_of(game: SequenceGame, basic: Sequence[Collection[int]]) -> Basis:
    """Drops each sequence that leads to a set with no named action: it has no weight, and need not be a best reply."""
    kept = [set(own) for own in basic]
    for plans, own in zip(game.plans, kept):
        for choice in reversed(plans.choices):
            if own.isdisjoint(choice.sequences):
                own.discard(choice.parent)
    return frozenset(kept[0]), frozenset(kept[1])


def along(direction: Direction, values: Sequence[Formula]) -> Formula:
    return total(value if step > 0 else -value for s, step in direction.items() if (value := values[s]) is not ZERO)


def restricted(gains: FormulaMatrix, own: Iterable[Direction], other: Collection[Direction]) -> list[list[Formula]]:
    """What each of a side's directions gains against each of the other's."""
    columns = list(zip(*gains))
    rows = ([along(direction, column) for column in columns] for direction in own)
    return [[along(direction, row) for direction in other] for row in rows]


def basic_weights(game: SequenceGame, basis: Basis, point: Point) -> tuple[Weights, Weights]:
    """Each side's plan, as formulas that are defined at a point where the basis is regular."""
    directions = [list(plans.directions(own).values()) for plans, own in zip(game.plans, basis)]

    def weights(side: int) -> Weights:
        indifference = restricted(game.gains(1 - side), directions[1 - side][1:], directions[side])
        return _combined(game.plans[side], directions[side], null_vector(indifference, partial(sign_at, point=point)))

    return weights(0), weights(1)


def _combined(plans: Plans, directions: Sequence[Direction], amounts: Sequence[Formula]) -> Weights:
    terms: list[list[Formula]] = [[] for _ in range(plans.size)]
    for direction, amount in zip(directions, amounts):
        for sequence, step in direction.items():
            terms[sequence].append(amount if step > 0 else -amount)
    return [reduced(total(row)) for row in terms]


def null_vector(rows: list[list[Formula]], can_divide: Callable[[Formula], object]) -> list[Formula]:
    """The solution that starts with 1, of n homogeneous equations in n + 1 unknowns."""
    pending, solved = rows, list[list[Formula]]()
    for column in range(1, len(rows) + 1):
        pivot = min((row for row in pending if can_divide(row[column])), key=lambda row: row[column].key)
        pending = [row for row in pending if row is not pivot]
        unit = [reduced(entry / pivot[column]) for entry in pivot]
        pending, solved = (
            [[reduced(a - row[column] * b) if b else a for a, b in zip(row, unit)] for row in part]
            for part in (pending, solved)
        )
        solved.append(unit)
    return [ONE, *(-row[0] for row in solved)]
