"""Steps that find the pure equilibria of a game whose strategic form is too large to mark."""

from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import Formula, Region
from symgame.working.finite.records.choices import ActionPayoffs
from symgame.working.finite.records.informed import PivotalGains
from symgame.working.finite.records.results import Conclusion
from symgame.working.steps import Mover, Step

Plan = tuple[str, ...]  # an action for each of a player's types


class Gains(NamedTuple):
    """What a type gains from one action over another."""

    mover: Mover
    action: str
    over: str
    others: tuple[Mover, ...]  # the types that it may meet
    beliefs: tuple[Formula, ...]
    amounts: tuple[tuple[tuple[str, Formula], ...], ...]  # for each of those types, against each of its actions


class Outdone(NamedTuple):
    round: int
    gains: Gains
    worst: tuple[Formula, ...]  # against each type, if those have to be averaged
    veto: str = ""  # the expected gain is zero against this, and otherwise positive


@dataclass(frozen=True)
class TypeByType(Step):
    """Iterated strict dominance, among the equilibria in which no one uses a veto."""

    vetoes: tuple[tuple[str, str], ...]  # a player, and an action that leaves the other indifferent
    removed: tuple[Outdone, ...]
    is_symmetric: bool  # only the first player's removals are given
    cornered: str  # a player who has only the veto left


@dataclass(frozen=True)
class CutOff(Step):
    """The gain from the action falls from each type to the next."""

    types: tuple[Mover, ...]
    action: str
    over: str
    falls: tuple[Formula, ...]
    is_exact: bool  # otherwise they are the least that it falls
    may_mix: bool = False


@dataclass(frozen=True)
class Vetoed(Step):
    """The other player's strategies against which a veto is a best reply."""

    switches: tuple[Gains, ...]
    others: tuple[Mover, ...]
    plans: tuple[tuple[Plan, Region], ...]
    is_mirrored: bool  # the same holds with the roles exchanged


class TypeReply(NamedTuple):
    options: ActionPayoffs
    best: tuple[tuple[str, Region], ...]  # the actions that are best somewhere


@dataclass(frozen=True)
class RepliesToEach(Step):
    """The best replies of one player's types to each pure strategy of the other."""

    types: tuple[Mover, ...]  # of the other
    replies: tuple[tuple[Plan, tuple[TypeReply, ...]], ...]
    are_all: bool  # otherwise some strategies have been ruled out


class Candidate(NamedTuple):
    plan: Plan
    reply: Plan
    options: tuple[ActionPayoffs, ...]  # of each type that has a part in the plan
    when: Region  # it is an equilibrium
    payoffs: tuple[Formula, ...]


@dataclass(frozen=True)
class CandidatesTested(Step):
    types: tuple[tuple[Mover, ...], tuple[Mover, ...]]  # of the plan, and of the reply
    candidates: tuple[Candidate, ...]
    skips_ties: bool  # a reply is left out if another gives the same payoffs, and rewards no deviation more


@dataclass(frozen=True)
class CommonPlansTested(Step):
    """Each strategy against itself."""

    types: tuple[Mover, ...]  # of the first player
    candidates: tuple[Candidate, ...]
    are_all: bool  # otherwise some strategies have been ruled out
    worked: tuple["WorkedPlan", ...] = ()


class WorkedPlan(NamedTuple):
    """A common strategy that stands, with where each type keeps to it: against each other action in turn."""

    candidate: Candidate
    keeps: tuple[tuple[Region, ...], ...]
    pivotal: PivotalGains | None


@dataclass(frozen=True)
class PureProfiles(Conclusion):
    types: tuple[tuple[Mover, ...], tuple[Mover, ...]]
    equilibria: tuple[Candidate, ...]
    has_more: bool  # some of the replies that were left out give equilibria too
    unplayed: tuple[Plan, ...] = ()  # if every equilibrium has a veto, the pairs of other actions that never meet


class Distributed(NamedTuple):
    """So many of the alike players use each action. Where none does, the action has no payoff and no switch."""

    counts: tuple[int, ...]
    payoffs: tuple[Formula | None, ...]
    switches: tuple[tuple[Formula, ...], ...]  # for each action, the payoffs on leaving it that can be the best
    when: Region  # it is an equilibrium


@dataclass(frozen=True)
class Distributions(Step):
    actions: tuple[str, ...]
    rows: tuple[Distributed, ...]


@dataclass(frozen=True)
class PureDistributions(Conclusion):
    actions: tuple[str, ...]
    equilibria: tuple[Distributed, ...]
