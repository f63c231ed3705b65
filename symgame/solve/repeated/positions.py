"""The subgames of a repeated game in which every play ends: one for each round and state, whatever led there."""

from graphlib import TopologicalSorter
from typing import NamedTuple

from symgame.algebra import ONE, Formula
from symgame.model.ending import State
from symgame.model.repeated.game import RepeatedGame, Round


class Position(NamedTuple):
    """Round 0 is the opening, and the one after the last is the closing. Under `forever`, every round is round 1."""

    round: int
    state: State


def first_position(game: RepeatedGame) -> Position:
    return Position(0, ()) if game.start is None else Position(1, game.start)


def part_at(game: RepeatedGame, position: Position) -> Round:
    if not position.round:
        return game.opening
    return (game.closings if game.count and position.round > game.count else game.rounds)[position.state]


def after(game: RepeatedGame, position: Position, state: State) -> Position:
    return Position(position.round + 1 if game.count else 1, state)


def discounts_at(game: RepeatedGame, position: Position) -> tuple[Formula, ...]:
    """What the next position's payoffs are multiplied by."""
    return game.discounts if position.round else (ONE,) * len(game.players)


def backwards(game: RepeatedGame) -> list[Position]:
    """The positions that play can reach, each after all those to which it leads."""
    following: dict[Position, list[Position]] = {}
    pending = [first_position(game)]
    while pending:
        if (position := pending.pop()) not in following:
            following[position] = [after(game, position, state) for state in part_at(game, position).successors]
            pending += following[position]
    if game.count:
        return sorted(following, key=lambda position: position.round)[::-1]
    return list(TopologicalSorter(following).static_order())
