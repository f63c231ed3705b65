"""What the working of any game is made of: a sequence of steps, which may split into cases."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum, auto
from functools import cache
from typing import ClassVar, NamedTuple, TypeAlias, TypeVar

from symgame.algebra import Formula, Region

T = TypeVar("T")


@dataclass(frozen=True)
class Step:
    """One step of an argument. Each form of game adds its own kinds, and has their words in `writeup`."""

    is_major: ClassVar[bool] = False  # a case that holds such a step may get a heading of its own


Steps: TypeAlias = tuple[Step, ...]


class Mover(NamedTuple):
    """A player at one decision."""

    player: str
    knowing: str = ""  # what the player knows there; empty for a player's only decision


class Distribution(NamedTuple):
    """A probability for each of a mover's actions, or for each of the situations that the mover may be in."""

    mover: Mover
    labels: tuple[str, ...]
    odds: tuple[Formula, ...]

    @property
    def support(self) -> tuple[str, ...]:
        return tuple(label for label, odds in zip(self.labels, self.odds) if odds)


@dataclass(frozen=True)
class Subcase:
    steps: Steps
    when: Region = Region.EVERYWHERE  # read inside the enclosing cases
    supposing: tuple[Distribution, ...] = ()  # these movers use just these actions
    kind: str = ""  # what a course calls such a candidate, such as "pooling"
    given: Region | None = None  # what is known before the split, if that is more than the domain


@dataclass(frozen=True)
class Split(Step):
    """Cases that together leave nothing out."""

    cases: tuple[Subcase, ...]


class Topic(Enum):
    STRATEGIES = auto()
    STRATEGIC_FORM = auto()
    STATES = auto()
    POSTERIORS = auto()
    HEADCOUNT = auto()
    DOMINANCE = auto()
    BEST_REPLIES = auto()
    MINIMAX = auto()
    MIXING = auto()
    REPLY_FUNCTIONS = auto()
    BACKWARD_INDUCTION = auto()
    SUBGAME = auto()  # the only proper one
    SUBGAMES = auto()
    TRUNCATED_GAME = auto()
    FIRST_MOVE = auto()
    MATCHING = auto()
    VETO = auto()
    LAST_CHOICE = auto()
    CANDIDATES = auto()
    BELIEFS = auto()
    SEPARATING = auto()
    POOLING = auto()
    SEMI_SEPARATING = auto()
    NO_SIGNAL = auto()
    CHECK = auto()
    GUESS = auto()
    NO_OTHERS = auto()
    DEVIATIONS = auto()
    MAXIMISING = auto()
    PHASE_VALUES = auto()
    INTUITIVE_CRITERION = auto()
    STABILITY = auto()
    TREMBLES = auto()
    OBEDIENCE = auto()
    PAYOFF_SET = auto()


@dataclass(frozen=True)
class Begin(Step):
    """The steps that follow are about this."""

    is_major = True

    topic: Topic


class Gap(Enum):
    """What was too long to print."""

    SEARCH = auto()  # the cases that lead to the list of equilibria
    MIXED_CANDIDATES = auto()  # those in which a type of sender mixes
    SELECTION = auto()  # the method behind a selection of the equilibria
    SUBGAMES = auto()
    TIE_BREAKS = auto()  # the whole strategies behind the courses of play
    THREATS = auto()  # those behind the courses of Nash equilibria
    TABLE = auto()  # elimination in the table of what is left of a tree
    BELIEFS = auto()  # why no beliefs support a profile
    FAMILIES = auto()  # the checks of further equilibria
    DEVIATIONS = auto()
    EQUATIONS = auto()  # the lines between a system of equations and its solution
    CONSISTENCY = auto()  # why some perfect Bayesian equilibria are not sequential
    TIES = auto()  # what follows a tie that needs an equation among the parameters
    BORDERLINE = auto()  # such a case in a game with beliefs; the count is of its equilibria
    KNIFE_EDGES = auto()  # the cases that need an equation among the real parameters


@dataclass(frozen=True)
class Omitted(Step):
    gap: Gap
    count: int = 0  # how many there are, if that is known


@dataclass(frozen=True)
class Illustration(Step):
    """A picture belongs here. Subclasses say of what. It holds no claims, and is left out of the JSON."""


def every(kind: type[T], within: object) -> Iterator[T]:
    """Each step or claim of a kind, at any depth, in the order of reading."""
    if isinstance(within, kind):
        yield within
    if isinstance(within, tuple):
        for part in within:
            yield from every(kind, part)
    else:
        own: type = type(within)
        for name in _searched_fields(own):
            yield from every(kind, getattr(within, name))


@cache
def _searched_fields(kind: type) -> tuple[str, ...]:
    is_searched = is_dataclass(kind) and not issubclass(kind, Region | Illustration)
    return tuple(field.name for field in fields(kind)) if is_searched else ()
