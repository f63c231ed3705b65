"""Steps that find the pure equilibria of a game whose strategic form is too large to mark."""

from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import Formula, Region
from symgame.working.finite.records.choices import ActionPayoffs
from symgame.working.finite.records.results import Conclusion
from symgame.working.steps import Mover, Step

Plan = tuple[str, ...]  # an action for each of a player's types


class TypeReply(NamedTuple):
    options: ActionPayoffs
    best: tuple[tuple[str, Region], ...]  # the actions that are best somewhere


@dataclass(frozen=True)
class RepliesToEach(Step):
    """The best replies of one player's types to each pure strategy of the other."""

    types: tuple[Mover, ...]  # of the other
    replies: tuple[tuple[Plan, tuple[TypeReply, ...]], ...]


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
class PureProfiles(Conclusion):
    types: tuple[tuple[Mover, ...], tuple[Mover, ...]]
    equilibria: tuple[Candidate, ...]
    has_more: bool  # some of the replies that were left out give equilibria too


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
