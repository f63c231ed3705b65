"""Steps about whole equilibria: finding one, checking one, and why there are no others."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from symgame.algebra import Formula, Region
from symgame.model.family import Family
from symgame.working.claims import Expectation, Relation
from symgame.working.finite.records.choices import ActionPayoffs, Temptation, Verdict
from symgame.working.steps import Distribution, Illustration, Mover, Step, Steps


class OffPathReply(NamedTuple):
    """One way to play where play does not get to, and what it needs."""

    plays: tuple[Distribution, ...]
    when: Region  # also on the beliefs there, by their letters


@dataclass(frozen=True)
class Found(Step):
    plays: tuple[Distribution, ...]
    beliefs: tuple[Distribution, ...]  # off the path
    payoffs: tuple[Formula, ...]
    when: Region  # read inside the domain and the cases on the parameters, with every probability in [0, 1]
    fixed_beliefs: tuple[Relation, ...] = ()  # the letters off the path that have taken a value
    sums: tuple[Expectation, ...] = ()  # the payoffs term by term, where they are averages over the players' types
    replies: tuple[OffPathReply, ...] = ()  # if `plays` has only the path, each way to complete it
    aside: tuple[Mover, ...] = ()  # who moves in subgames that were solved above, and that play does not get to


@dataclass(frozen=True)
class CellsCompleted(Step):
    """Each marked cell of the truncated game, with the play found for the subgames, is an equilibrium."""

    equilibria: tuple[Found, ...]


@dataclass(frozen=True)
class AllFound(Illustration):
    """The working's own equilibria, once they are proved to be the solver's. Notes list them in this form."""

    families: tuple[Family, ...]


@dataclass(frozen=True)
class Verified(Step):
    """What each action pays in an equilibrium, wherever play gets to."""

    beliefs: tuple[Distribution, ...]
    choices: tuple[tuple[Distribution, ActionPayoffs, tuple[Verdict, ...]], ...]
    skipped: int = 0  # decisions that are left out, to keep it short
    when: Region = Region.EVERYWHERE  # where the comparisons hold


@dataclass(frozen=True)
class Guessed(Step):
    """The next steps look for an equilibrium with these supports."""

    plays: tuple[Distribution, ...]


@dataclass(frozen=True)
class Interchangeable(Step):
    """In a zero-sum game, the equilibrium just checked shows what every equilibrium must do."""


class Reason(Enum):
    """Why a list of equilibria is complete."""

    CELLS = auto()
    DOMINANCE = auto()
    SADDLE = auto()
    INDUCTION = auto()
    SUBGAMES = auto()
    CUT = auto()  # the subgames have one payoff each
    SUPPORTS = auto()
    BELIEFS = auto()
    CONSISTENCY = auto()
    SYMMETRY = auto()
    ALL_REACHED = auto()  # so beliefs add nothing
    KUHN = auto()  # a tree was solved as its table


class Conclusion(Step):
    """Ends a working with the equilibria in a shorter form than the solver's list."""


@dataclass(frozen=True)
class Complete(Step):
    reasons: tuple[Reason, ...]
    compared: bool  # the cases' equilibria were proved to be the same as the solver's


class Judgement(NamedTuple):
    """Where `when` holds, all but the `hopeful` types are sure to lose by the message. If there is none, none gains."""

    when: Region
    hopeful: tuple[str, ...]
    replies: tuple[str, ...] = ()  # those that reward every type, if all are hopeful; else the best against the hopeful
    tempted: str = ""  # the type that gains after each of those best replies, if the criterion fails
    deterrent: str = ""  # a best reply to some belief in the hopeful, after which no type gains
    hopes: tuple[str, ...] = ()  # for each hopeful type, a reply after which it does not lose, if one always serves


@dataclass(frozen=True)
class Criterion(Step):
    """The intuitive criterion at a message that no type sends."""

    receiver: str
    message: str
    replies: tuple[str, ...]
    never_best: tuple[str, ...]
    types: tuple[Temptation, ...]
    judgements: tuple[Judgement, ...]
    is_only: bool = True  # no other message is unsent


@dataclass(frozen=True)
class Listed(Step):
    """The next steps are about those of the solver's equilibria that use these actions."""

    plays: tuple[Distribution, ...]
    when: Region = Region.EVERYWHERE
    kind: str = ""


class InState(NamedTuple):
    label: str
    steps: Steps


@dataclass(frozen=True)
class StatesApart(Step):
    """All see the state, so an equilibrium is one of each state's table. Each has its own working."""

    states: tuple[InState, ...]
