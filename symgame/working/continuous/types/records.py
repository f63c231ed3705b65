"""The kinds of step in the working of a game with continuous types."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from symgame.algebra import ONE, Formula, Region, Variable
from symgame.model.continuous.profiles import Rule
from symgame.model.continuous.rules import Choice
from symgame.solve.continuous.types.shapes import Pattern
from symgame.solve.continuous.types.single_crossing import Crossing, Parabola
from symgame.working.claims import Expectation, Relation
from symgame.working.continuous.areas import Area
from symgame.working.continuous.records import System
from symgame.working.steps import Step, Steps


class Aim(Enum):
    INFORMED = auto()
    LAST_MOVE = auto()
    AVERAGE = auto()
    SELECTION = auto()
    DOMINANCE = auto()
    NO_REGRET = auto()
    CUT_OFF_FORM = auto()
    LINEAR_FORM = auto()
    CUT_OFFS = auto()
    SEQUEL = auto()
    LINES = auto()
    REPLIES = auto()
    CORNERS = auto()


@dataclass(frozen=True)
class Chapter(Step):
    is_major = True

    aim: Aim
    mover: int | None  # the one player that it is about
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
    peaks: tuple[tuple[Formula, Formula | None], ...]  # as in `Expects`


@dataclass(frozen=True)
class Average(Step):
    player: int
    densities: tuple[tuple[Variable, Formula | None], ...]  # None for one with several cases
    given: Region
    before: tuple[Payoff, ...]
    after: tuple[Payoff, ...]
    areas: tuple[tuple[Area, ...], ...]  # for each case after, the integrals that add up to it, if they are plain
    is_like_first: bool = False  # whether it is the first mover's, with the two movers' picks swapped
    supposed: Region | None = None  # the histories after which the later strategies have the form that it uses


@dataclass(frozen=True)
class AdverseSelection(Step):
    """A payoff turns on a uniform type only after one reply, which comes from the types that make it least."""

    player: int
    reply: Choice
    label: str
    area: Area
    when: Region  # where some types make that reply and some do not
    given: Region
    prior_mean: Formula


@dataclass(frozen=True)
class DominantCutOff(Step):
    """The others' actions decide only whether the choice matters."""

    guess: Guess
    values: Mapping[Variable, Formula]
    gain: Formula  # from the label of the higher types, when it does
    given: Region
    is_last: bool  # of the movers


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
    # For each, the chance of its first action if it has one cut-off, or the mean of a line that no bound cuts off.
    means: tuple[Formula | None, ...]


@dataclass(frozen=True)
class Expects(Step):
    """What a mover expects against the guesses, in the cases that arise at the equilibrium that is worked out."""

    choice: Choice
    letter: Variable  # of a pick
    types: tuple[Variable, ...]
    given: Region
    payoffs: tuple[Payoff, ...]
    peaks: tuple[tuple[Formula, Formula | None], ...]  # for each case of a pick, the derivative and its only zero
    areas: tuple[Area, ...] = ()  # the integrals that add up to the only case
    chance: Formula = ONE  # that the mover gets to move, by which their densities have been divided
    belief: Area | None = None  # the density of the unseen type and its range, if the moves so far have narrowed it
    sums: tuple[Expectation | tuple[Area, ...], ...] = ()  # for each label, the terms that add up to its payoff
    best: Formula | None = None  # a pick that no first-order condition gives
    is_like_first: bool = False  # whether this is the first mover's problem, with the two movers' letters swapped


@dataclass(frozen=True)
class Conditions(Step):
    """On the unknowns: types at cut-offs are indifferent, and each guess at a pick is its peak."""

    patterns: frozenset[Pattern]
    equations: tuple[Relation, ...]
    system: System | None  # the way to their solution
    alike: Mapping[Variable, Formula]  # if that supposes that all play as the first mover does, what it puts in
    spread: Formula | None = None  # positive; the first two equations differ by this times the gap in their unknowns
    # Indifference as it first stood, and as it stands among the equations, once a gap between two replies is cancelled.
    cancelled: tuple[tuple[Relation, Relation], ...] = ()


class Finding(NamedTuple):
    values: Mapping[Variable, Formula]
    holds: Region  # where no type would deviate


class Tempted(NamedTuple):
    """Where all types take one action, the type who gains most from the other, with what each pays that type."""

    choice: Choice
    type: Variable
    value: Formula
    payoffs: tuple[Payoff, ...]


@dataclass(frozen=True)
class Solutions(Step):
    given: Region
    findings: tuple[Finding, ...]
    are_derived: bool  # by the step before
    is_sufficient: bool  # single crossing makes the conditions enough
    is_concave: bool  # each expected payoff is, at the first finding and in the case that was shown
    untyped: tuple[tuple[Choice, tuple[Payoff, ...]], ...]  # what each label pays there, to movers with no type
    is_solvable: bool  # whether the conditions have any solution in range
    tempted: tuple[Tempted, ...] = ()
    has_cut_offs: bool = False


class Corner(NamedTuple):
    """One mover takes the same action with every type, and the other plays a best reply to that."""

    fixed: Guess
    reply: Guess
    values: Mapping[Variable, Formula]
    when: Region
    deviators: Region  # the first mover's types who would change, where some would
    holds: Region
    replying: tuple[Payoff, ...]  # what each action pays the other, against the first
    keeping: tuple[Payoff, ...]  # and the first, against that reply


class Checked(NamedTuple):
    """One mover in an equilibrium, with what each action pays against the others."""

    guess: Guess
    finding: Finding
    payoffs: tuple[Payoff, ...]


class Pooling(NamedTuple):
    """All types act alike, so that some movers are not reached."""

    guesses: tuple[Guess, ...]
    unreached: tuple[Choice, ...]
    holds: Region


class Babbling(NamedTuple):
    """In cheap talk, every type sends the first message, and the reply is the best under the prior."""

    sender: Choice
    receiver: Choice
    reply: Formula
    holds: Region


@dataclass(frozen=True)
class OtherCases(Step):
    patterns: frozenset[Pattern]
    given: Region
    corners: tuple[Corner, ...]  # if they cover all the cases
    has_equilibria: bool
    is_symmetric: bool = False  # whether the second mover's corners are left out, as mirror images of the first's
    checks: tuple[tuple[Checked, ...], ...] = ()  # of further equilibria, where there are no `corners`
    is_complete: bool = False  # whether every pattern of cut-offs was searched in full
    unreached: tuple[Pooling, ...] = ()  # all the further equilibria, if they are of this kind
    babbling: tuple[Babbling, ...] = ()
    pulls: tuple[Formula, ...] = ()  # how far each best reply can follow the others' picks, if all are below 1
