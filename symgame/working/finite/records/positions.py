"""Steps of a backward induction that follows payoffs alone, and not the many ways to break ties."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from symgame.algebra import Formula, Region
from symgame.working.claims import Expectation
from symgame.working.finite.records.results import Conclusion
from symgame.working.steps import Step

Payoffs: TypeAlias = tuple[Formula, ...]


class Move(NamedTuple):
    label: str
    name: str = ""  # that the rules keep it under


class Event(NamedTuple):
    """A player's moves in a row; or, with no player, nature's move or the label that wins a vote."""

    player: str
    moves: tuple[Move, ...]
    is_vote: bool = False


class History(NamedTuple):
    events: tuple[Event, ...]
    is_partial: bool = False  # the events that are left out make no difference
    is_example: bool = False  # other histories lead to the same subgame


class Option(NamedTuple):
    event: Event
    paid: tuple[Formula, ...]  # what the mover can get from it in an equilibrium of the subgame


@dataclass(frozen=True)
class Turn(Step):
    """A player's choice, once the subgames after it are solved."""

    after: History
    player: str
    options: tuple[Option, ...]
    rest: Formula | None  # the best that the options which are left out could pay
    sure: Formula  # the best of the options' worst payoffs
    chosen: tuple[Event, ...]  # those that can pay at least that
    results: tuple[Payoffs, ...]
    is_unordered: bool  # each option stands for its moves in any order
    by_rule: str = ""  # the label that the rule for ties names, if that rules out a result


@dataclass(frozen=True)
class Vote(Step):
    """Voters choose in turn between two labels, and only the one that wins matters afterwards."""

    after: History
    labels: tuple[str, str]
    results: tuple[Payoffs, Payoffs]
    needed: tuple[int, int]  # votes
    supporters: tuple[tuple[str, ...], tuple[str, ...]]
    indifferent: tuple[str, ...]
    winners: tuple[str, ...]
    by_rule: str = ""  # the label for which the indifferent vote


@dataclass(frozen=True)
class Draw(Step):
    """A move of nature, with each player's average over its results."""

    after: History
    sums: tuple[tuple[Expectation, ...], ...]  # several, if later ties leave a choice
    is_last: bool  # it ends the game


@dataclass(frozen=True)
class Fork(Step):
    """The other choices depend on the parameters."""

    skips_ties: bool  # the cases that follow leave out the thresholds between them
    has_rule: bool = False  # for ties


class Course(NamedTuple):
    events: tuple[Event, ...]  # up to the first move of nature
    payoffs: Payoffs
    when: Region


@dataclass(frozen=True)
class Courses(Conclusion):
    """The outcomes of the pure subgame-perfect equilibria."""

    courses: tuple[Course, ...]
    are_examples: bool  # there is just one for each of the payoffs
    has_chance: bool
    covers_mixing: bool  # every subgame has one result, so mixing changes none
    ties: tuple[str, ...] = ()  # the labels that an indifferent player takes; of several, the first
