"""Steps of the graphical method, for a table in which one player has two strategies."""

from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import Formula
from symgame.working.claims import Expectation, Rearrangement
from symgame.working.finite.records.payoff_tables import Equalised
from symgame.working.steps import Distribution, Step


class Corner(NamedTuple):
    """An end or a kink of an envelope, with the replies whose lines pass through it."""

    chance: Formula
    height: Formula
    replies: tuple[str, ...]


@dataclass(frozen=True)
class Envelope:
    """The line of each reply against the mixer's chance of `action`. The best replies' lines make up the envelope."""

    mixer: str
    action: str
    replier: str
    payee: str  # whose payoffs the lines show: the replier's or, in a constant-sum game, the first player's
    lines: tuple[tuple[str, Formula, Formula], ...]  # each reply, and its heights at the chances 0 and 1
    is_upper: bool
    corners: tuple[Corner, ...]  # from left to right
    optimal: tuple[Corner, ...]  # in a constant-sum game, the corners that are best for the mixer

    def between(self, left: Corner, right: Corner) -> tuple[str, ...]:
        """The best replies between two neighbouring corners."""
        return tuple(reply for reply in left.replies if reply in right.replies)


@dataclass(frozen=True)
class LinesDrawn(Step):
    is_major = True

    envelope: Envelope
    play: Distribution
    outcomes: tuple[tuple[str, Expectation], ...]
    crossings: tuple[tuple[str, str, Rearrangement], ...]  # the equation of two lines at each kink that matters


@dataclass(frozen=True)
class OnlyAtTies(Step):
    """A single best reply leaves the mixer with a single best reply too, except in the cases that follow."""

    envelope: Envelope
    indifferent: tuple[str, ...]  # the best replies against which the mixer's two strategies pay the same
    has_cases: bool


@dataclass(frozen=True)
class OnTheEnvelope(Step):
    """The best replies in a case, and the letters for a mix of them."""

    play: Distribution


@dataclass(frozen=True)
class PeakAnswered(Step):
    """The optimal mixes of a constant-sum game: the best of the envelope, and the other's mix of the lines there."""

    envelope: Envelope
    play: Distribution
    reply: Equalised | None  # None if the best of the envelope is a level stretch, whose line is then played
