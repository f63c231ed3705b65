"""How one play of a round ends, in a repeated game. Each leaf of a round carries this beside its payoffs."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from symgame.algebra import Formula

Value: TypeAlias = Formula | str  # text is a label
State: TypeAlias = tuple[tuple[str, Value], ...]  # the names that one round hands to the next, with their values


class Made(NamedTuple):
    """A move as it was made."""

    player: int | None  # None is nature
    at: int | None  # the index of the player's information set in this round
    name: str  # of the pick; the player's own for a move with no name, and empty for nature's
    label: str  # for a pick from an interval, its name
    value: Value  # for a pick from an interval, its letter
    is_interval: bool
    seen_by: frozenset[int]  # by the end of the round
    is_public: bool  # seen by all
    saw: tuple[int, ...]  # the positions, among the moves of this play, of those that the mover had seen


@dataclass(frozen=True)
class Ending:
    gains: tuple[Formula, ...]  # for each player, with the signs as written and no discount
    next: State | None  # None if the game ends here
    moves: tuple[Made, ...]
    shown: tuple[tuple[str, Value], ...]  # by `show` or `deal` to all the players: the formula as typed, and its value
    names: dict[str, Value] = field(compare=False)  # every name that has a value at the end, the parameters too
    states: tuple[State, ...] = field(default=(), compare=False)  # as it stood before each move, cards aside

    @property
    def signal(self) -> tuple[tuple[str, Value], ...]:
        """All that everyone has seen of the round."""
        return *((move.name, move.value) for move in self.moves if move.is_public), *self.shown
