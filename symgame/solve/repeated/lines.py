"""Subgame-perfect play, round by round, as plain data that can be pickled.

A line is what is played in one round, with the payoffs that the later rounds must then give. Any lines whose payoffs
agree make a course of play, so the courses are never multiplied out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from symgame.algebra import Formula, Region, Variable
from symgame.algebra.radicals import Radical
from symgame.model.ending import Ending, State, Value
from symgame.model.family import Family
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.answers import Question
from symgame.solve.repeated.positions import Position
from symgame.solve.subgames.threats import Threat


class Played(NamedTuple):
    """What a player does at one information set that play reaches."""

    player: int
    name: str  # of the move
    seen: tuple[tuple[str, Value], ...]  # the moves of this round that the player knows there, less the intervals
    mix: tuple[tuple[Value, Formula], ...]  # each action that may be played, with its probability
    has_two_actions: bool = False


class Onward(NamedTuple):
    """An end of the round that play may reach, and after which the game goes on."""

    ending: Ending
    state: State
    payoffs: tuple[Formula, ...]  # of the rest of the game, as seen from its start


@dataclass(frozen=True)
class Line:
    when: Region
    free: tuple[Variable, ...]
    play: tuple[Played, ...]
    onward: tuple[Onward, ...]
    payoffs: tuple[Formula, ...]  # from this round on, as seen from its start
    reports: tuple[Formula, ...] = ()  # their expected values in this round
    radicals: Mapping[Variable, Radical] = field(default_factory=dict)


class Found(NamedTuple):
    """The equilibria from one position on."""

    families: Sequence[Family[Any]]  # for the round before, to which only their payoffs matter
    lines: Sequence[Line]  # the same, finished for reading


@dataclass(frozen=True)
class RoundByRound:
    game: RepeatedGame
    question: Question
    lines: Mapping[Position, Sequence[Line]]  # first things first
    threats: Mapping[Position, Sequence[Sequence[Threat]]]  # for each player, where there is a choice of payoffs
    missing: str = ""

    @property
    def first_lines(self) -> Sequence[Line]:
        return next(iter(self.lines.values()), ())


def played(ending: Ending, move: int, mix: tuple[tuple[Value, Formula], ...]) -> Played:
    """For the move at this position among those of the ending."""
    made = ending.moves[move]
    assert made.player is not None
    earlier = (ending.moves[position] for position in made.saw)
    uses = sum(each.name == made.name for each in ending.moves[: move + 1])
    seen = tuple((each.name or "nature", each.value) for each in earlier if not each.is_interval)
    return Played(made.player, made.name if uses == 1 else f"{made.name}_{uses}", seen, mix)
