"""The kinds of step in the working of a game with continuous types."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from symgame.algebra import Formula, Region, Variable
from symgame.model.continuous.profiles import Rule
from symgame.model.continuous.rules import Choice
from symgame.solve.continuous.types.shapes import Pattern
from symgame.solve.continuous.types.single_crossing import Crossing, Parabola
from symgame.working.claims import Relation
from symgame.working.steps import Step, Steps


class Aim(Enum):
    INFORMED = auto()
    AVERAGE = auto()
    FORM = auto()
    CONDITIONS = auto()
    OTHER_CASES = auto()


@dataclass(frozen=True)
class Chapter(Step):
    is_major = True

    aim: Aim
    steps: Steps


class Guess(NamedTuple):
    """A strategy with unknowns in it."""

    choice: Choice
    pattern: Pattern
    rule: Rule
    unknowns: tuple[Variable, ...]


class Payoff(NamedTuple):
    """One case of what a mover gets. The action is None for a pick, whose letter is in the formula."""

    action: str | None
    when: Region
    value: Formula


@dataclass(frozen=True)
class InformedReply(Step):
    """A mover who knows all that matters compares payoffs directly."""

    choice: Choice
    given: Region
    payoffs: tuple[Payoff, ...]  # empty if further moves follow
    rule: Rule
    has_ties: bool  # of positive probability, after some history


@dataclass(frozen=True)
class Average(Step):
    player: int
    densities: tuple[tuple[Variable, Formula | None], ...]  # None for one with several cases
    given: Region
    before: tuple[Payoff, ...]
    after: tuple[Payoff, ...]


@dataclass(frozen=True)
class BestReplyForm(Step):
    guess: Guess
    types: tuple[Variable, ...]
    crossings: tuple[Crossing, ...]
    parabola: Parabola | None
    is_proved: bool


@dataclass(frozen=True)
class Supposing(Step):
    guesses: tuple[Guess, ...]


@dataclass(frozen=True)
class Expects(Step):
    """What a mover expects against the guesses, and the equations for the indifferent types or the peak."""

    choice: Choice
    letter: Variable  # of a pick
    types: tuple[Variable, ...]
    given: Region
    payoffs: tuple[Payoff, ...]
    equations: tuple[tuple[Region, Relation], ...]
    peaks: tuple[Formula | None, ...]  # for each equation of a pick, its solution if that is one formula


class Finding(NamedTuple):
    values: Mapping[Variable, Formula]
    when: Region
    objectors: tuple[Choice, ...]
    holds: Region


@dataclass(frozen=True)
class Trial(Step):
    """The solutions of the necessary conditions for one guess at each choice, and which pass the full check."""

    guesses: tuple[Guess, ...]
    unreached: tuple[Choice, ...]
    given: Region
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class Trials(Step):
    trials: tuple[Trial, ...]
    left_out: int
