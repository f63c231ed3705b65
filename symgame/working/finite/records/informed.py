"""Steps in the working of a simultaneous game with types."""

from dataclasses import dataclass

from symgame.algebra import Formula
from symgame.working.claims import Fact
from symgame.working.steps import Distribution, Mover, Step


@dataclass(frozen=True)
class Posterior(Step):
    """What a type believes about nature's draws."""

    belief: Distribution
    chances: tuple[tuple[Formula, ...], ...]  # for each way that the draws can go, the probability of each draw
    about: str = ""  # the player whose type is all that is unknown


@dataclass(frozen=True)
class PivotalGains(Step):
    """A player's choice matters only if `count` of the others play the first action."""

    actions: tuple[str, ...]
    count: int
    others: int
    states: tuple[str, ...]
    stakes: tuple[Formula, ...]  # in each state, what the first action then gains
    votes: tuple[Formula, ...]  # in each state, the probability that any one player takes it
    types: tuple[tuple[Mover, tuple[Formula, ...]], ...]  # with their beliefs


@dataclass(frozen=True)
class KeenerType(Step):
    """One type gains more from an action than another does from its own, whatever the other player does.

    So if the second type uses its action at all, the first is sure to use its own.
    """

    movers: tuple[Mover, Mover]
    actions: tuple[str, str]
    margin: Fact  # the first gain less the second is positive


@dataclass(frozen=True)
class OnlyPure(Step):
    """Against these pure strategies each type of the other player has one best reply, and the table has the result."""

    player: str
    are_all: bool  # whether they are all the player's pure strategies that were left
    strategies: tuple[tuple[Distribution, ...], ...]
