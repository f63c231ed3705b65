"""Steps for a game in which alike players have two actions, and care only about how many others play the first."""

from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, reduced
from symgame.working.claims import Expectation, Fact, Rearrangement, Term
from symgame.working.steps import Step


@dataclass(frozen=True)
class Headcount(Step):
    """What the two actions pay a player if 0, 1, … of the others play the first."""

    actions: tuple[str, ...]
    payoffs: tuple[tuple[Formula, Formula], ...]
    better: int  # −1 if they are costs

    @property
    def gains(self) -> list[Formula]:
        """From playing the first action rather than the second."""
        return [reduced((first - second) * self.better) for first, second in self.payoffs]


@dataclass(frozen=True)
class AlwaysGains(Step):
    """Every gain has the same sign, so one action is strictly dominant."""

    action: str
    facts: tuple[Fact, ...]


class PureCount(NamedTuple):
    """This many play the first action, and the rest the second."""

    players: int
    leaving: Formula | None  # what one of these gains by switching
    joining: Formula | None  # what one of the rest does
    when: Region


@dataclass(frozen=True)
class PureCounts(Step):
    actions: tuple[str, ...]
    counts: tuple[PureCount, ...]


@dataclass(frozen=True)
class WhoCanMix(Step):
    """Why the cases that follow are all, up to the order of the players."""

    actions: tuple[str, ...]
    trend: Signs  # of the gain, as more play the first
    cases: int


@dataclass(frozen=True)
class SameChance(Step):
    """Those who mix all use one probability, or the only one who does."""

    action: str
    letter: Formula
    mixing: int
    trend: Signs | None = None  # of the gain over the numbers that they can face, if that is why


@dataclass(frozen=True)
class ExpectedGain(Step):
    """A player's gain from the first action, averaged over the number of others who play it."""

    action: str
    playing: str  # the player's own action; empty for one who mixes
    fewest: int  # the number of others in the first term
    gain: Expectation
    claim: Rearrangement | Fact  # the condition that the player's own play puts on it
    holds: bool


def lone_term(gain: Expectation) -> tuple[Term, Formula] | None:
    """Of three terms or more, the only one whose payoff differs from the rest, and the payoff of those."""
    for term in gain.terms if gain.terms[2:] else ():
        rest = {other.payoff for other in gain.terms if other is not term}
        if len(rest) == 1 and term.payoff not in rest:
            return term, rest.pop()
    return None
