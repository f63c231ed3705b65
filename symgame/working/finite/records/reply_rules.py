"""Steps that give best replies as functions of the others' mixes, and find where they meet."""

from dataclasses import dataclass
from enum import Enum, auto

from symgame.algebra import Formula, Kind, Region
from symgame.working.claims import Rearrangement, Relation
from symgame.working.steps import Distribution, Mover, Step


@dataclass(frozen=True)
class ReplyRule(Step):
    """A mover with two actions plays the first where the chain holds, either at its tie, and else the second."""

    play: Distribution
    chain: Rearrangement
    in_brief: bool = False  # the payoffs were not written out before it, and the chain is not to be

    @property
    def has_threshold(self) -> bool:
        """Whether the comparison depends on at most one probability, and could be solved for it."""
        letters = [Formula(letter) for letter in self.chain.lines[0].gap.variables if letter.kind is Kind.FREE]
        return not letters or letters == [self.chain.lines[-1].left]


class Meeting(Enum):
    ANY = auto()
    CONDITIONS = auto()  # each best reply is given as a condition for using a weakly dominated action
    ONLY_PURE = auto()  # so no equilibrium follows, since the pure ones were listed before


@dataclass(frozen=True)
class RepliesMeet(Step):
    """The equilibria that follow are all the points at which the two best replies meet."""

    how: Meeting = Meeting.ANY


@dataclass(frozen=True)
class RepliesTraced(Step):
    """Why the equilibria that follow are all, for two movers who each have one best reply to any pure play."""

    movers: tuple[Mover, Mover]
    chains: tuple[tuple[str, str, str], ...]  # an action of the first, the best reply, and the best reply to that
    thresholds: tuple[
        Region, ...
    ]  # where the first and the second are indifferent; none if the first has a dominant action


@dataclass(frozen=True)
class Pivotal(Step):
    """One of two actions is better against some pure play of the others, and they tie against all the rest."""

    mover: Mover
    better: str
    worse: str
    others: tuple[str, ...]
    against: tuple[tuple[str, ...], ...]
    faces: tuple[tuple[Relation, ...], ...]  # the ways in which the others' mixes avoid all that play
