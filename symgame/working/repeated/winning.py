"""Winning and losing positions, in a game such as Nim: two players move in turn, and one of them wins."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from symgame.algebra import Formula, Signs, implies, where
from symgame.model.ending import Ending, State
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame
from symgame.model.repeated.plays import Stop, Turn, visits

LONGEST_PERIOD = 12


class Position(NamedTuple):
    state: State
    mover: int | None  # None if it makes no difference whose turn it is
    is_end: bool = False


Move = tuple[str, ...]  # the picks of one turn
Moves = dict[Position, dict[Move, Position]]


class Period(NamedTuple):
    """Before the end, a position is losing exactly if its number leaves one of these remainders."""

    length: int
    remainders: tuple[int, ...]


@dataclass(frozen=True)
class Positions:
    moves: Moves  # each position comes after all those to which it leads
    wins: Mapping[Position, bool]  # for the player whose turn it is
    start: Position
    first: int  # the player who starts
    prizes: tuple[tuple[Formula, ...], ...]  # the payoffs if the one player wins, and if the other does

    @property
    def winner(self) -> int:
        return self.first if self.wins[self.start] else 1 - self.first

    def winning_moves(self, position: Position) -> dict[Move, Position]:
        return {move: to for move, to in self.moves[position].items() if not self.wins[to]}

    @cached_property
    def period(self) -> Period | None:
        """One that the positions show at least twice over."""
        numbered = [(_number(position), self.wins[position]) for position in self.moves if not position.is_end]
        wins = {number: won for number, won in numbered if number is not None}
        for length in range(2, min(LONGEST_PERIOD, len(wins) // 2) + 1) if len(wins) == len(numbered) else ():
            lost = {number % length for number, won in wins.items() if not won}
            if lost and all(won != (number % length in lost) for number, won in wins.items()):
                return Period(length, tuple(sorted(lost)))
        return None


def winning_positions(game: RepeatedGame) -> Positions | None:
    """None unless every move is seen, nothing is left to chance, and the state at each turn settles what can follow."""
    if len(game.players) != 2 or not game.start or not _pays_only_at_the_end(game) or not is_in_turn(game):
        return None
    has_letters = any(isinstance(x, Formula) and x.variables for state in game.rounds for _, x in state)
    if has_letters or not (prizes := _prizes(game)):
        return None
    opener = {state: each.endings[0].moves[0].player or 0 for state, each in game.rounds.items()}
    first, moves, wins = opener[game.start], Moves(), dict[Position, bool]()
    for part in game.rounds.values():
        own = Moves()
        for ending in part.endings:
            turns = list(_turns(ending))
            last = 1 - (turns[-1][0].mover or 0)
            if ending.next is None:
                end = Position(tuple((name, ending.names[name]) for name, _ in game.start), last, is_end=True)
                if wins.setdefault(end, ending.gains == prizes[last]) != (ending.gains == prizes[last]):
                    return None
            elif opener[ending.next] != last:
                return None
            else:
                end = Position(ending.next, last)
            for (position, move), to in zip(turns, [*(position for position, _ in turns[1:]), end]):
                if own.setdefault(position, {}).setdefault(move, to) != to:
                    return None
        if any(moves.setdefault(position, options) != options for position, options in own.items()):
            return None
    whole = Positions(moves | {end: {} for end in wins}, wins, Position(game.start, first), first, prizes)
    names = _telling_names(whole)
    return _solved(whole, names, is_impartial=True) or _solved(whole, names, is_impartial=False)


def is_in_turn(game: RepeatedGame) -> bool:
    """Whether players move from lists, one at a time and seen by all, and nature never does."""
    for part in game.rounds.values() if game.round_form is Form.FINITE else ():
        turns = [visit.node for visit in visits(part.plays) if not isinstance(visit.node, Stop)]
        if not (turns and part.is_observed) or len({turn.at for turn in turns if isinstance(turn, Turn)}) < len(turns):
            return False
    return game.round_form is Form.FINITE


def _pays_only_at_the_end(game: RepeatedGame) -> bool:
    going_on = (ending for part in game.rounds.values() for ending in part.endings if ending.next is not None)
    return not game.closings and all(d == 1 for d in game.discounts) and not any(any(each.gains) for each in going_on)


def _prizes(game: RepeatedGame) -> tuple[tuple[Formula, ...], ...]:
    """Empty unless the game has two results, and each player prefers a different one."""
    results = {ending.gains for part in game.rounds.values() for ending in part.endings if ending.next is None}
    for one, other in (tuple(results), tuple(results)[::-1]) if len(results) == 2 else ():
        if all(implies(game.domain, where(x * game.better, Signs.GT)) for x in (one[0] - other[0], other[1] - one[1])):
            return one, other
    return ()


def _turns(ending: Ending) -> Iterator[tuple[Position, Move]]:
    """A turn is all that one player picks in a row, such as a pile and then a number."""
    starts = [i for i, move in enumerate(ending.moves) if not i or move.player != ending.moves[i - 1].player]
    for start, end in zip(starts, [*starts[1:], None]):
        picks = tuple(move.label for move in ending.moves[start:end])
        yield Position(ending.states[start], ending.moves[start].player), picks


def _telling_names(whole: Positions) -> set[str]:
    """Without those that never change, or only say whose turn it is."""
    values: dict[tuple[str, int | None], set[object]] = {}
    for position in (position for position in whole.moves if not position.is_end):
        for name, value in position.state:
            values.setdefault((name, position.mover), set()).add(value)
    return {name for (name, _), own in values.items() if len(own) > 1}


def _solved(whole: Positions, names: set[str], is_impartial: bool) -> Positions | None:
    """None if positions that would look the same differ in their moves, or in who has won."""

    # If play stops before the state is brought up to date, an end would bear the name of the position before it.
    are_ends_named = all(to.state != at.state for at, own in whole.moves.items() for to in own.values() if to.is_end)

    def short(position: Position) -> Position:
        state = tuple(pair for pair in position.state if pair[0] in names and (are_ends_named or not position.is_end))
        return Position(state, None if is_impartial else position.mover, position.is_end)

    moves, wins = Moves(), dict[Position, bool]()
    for position, options in whole.moves.items():
        own = {move: short(to) for move, to in options.items()}
        if moves.setdefault(short(position), own) != own:
            return None
        if position.is_end and wins.setdefault(short(position), whole.wins[position]) != whole.wins[position]:
            return None
    try:
        order = list(TopologicalSorter({position: own.values() for position, own in moves.items()}).static_order())
    except CycleError:
        return None
    depth: dict[Position, int] = {}
    for position in order:
        depth[position] = max((depth[to] + 1 for to in moves[position].values()), default=0)
        wins.setdefault(position, not all(wins[to] for to in moves[position].values()))
    start = short(whole.start)
    order.sort(key=lambda position: (depth[position], str(position)))
    if all(_number(position) is not None for position in order if position.state):
        falls = {(_number(to) or 0) < (_number(at) or 0) for at in order for to in moves[at].values() if to.state}
        if len(falls) == 1:
            order.sort(key=lambda at: (bool(at.state), (_number(at) or 0) * (1 if True in falls else -1)))
    return Positions({at: moves[at] for at in order}, wins, start, whole.first, whole.prizes) if names else None


def _number(position: Position) -> int | None:
    """If one whole number is all there is to the position."""
    match position:
        case Position(((_, Formula(number=number)),), None) if number is not None and number == int(number):
            return int(number)
    return None
