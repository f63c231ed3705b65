"""Steps about one mover's choice: what each action pays, what the mover believes, and what follows."""

from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import Formula, Region, Variable
from symgame.working.claims import Expectation, Fact, Rearrangement, Relation
from symgame.working.steps import Distribution, Mover, Step, Steps


@dataclass(frozen=True)
class Named(Step):
    """Letters for the probabilities of actions."""

    plays: tuple[Distribution, ...]
    copies: tuple[Distribution, ...] = ()  # the play of the others, who follow these by symmetry


class ActionPayoff(NamedTuple):
    action: str
    payoff: Expectation


@dataclass(frozen=True)
class ActionPayoffs:
    """What a mover expects from each action."""

    mover: Mover
    options: tuple[ActionPayoff, ...]
    weighted: bool = False  # the payoffs are not divided by the chance of getting to move, which is unknown or may be 0
    payee: str = ""  # whose payoffs they are, if not the mover's
    belief: Relation | None = None  # its letter and value, if a `Cutoff` has shown the best reply to each belief


@dataclass(frozen=True)
class Weighs(Step):
    options: ActionPayoffs


class Verdict(NamedTuple):
    """How one action's payoff compares with another's."""

    action: str
    other: str
    fact: Fact


@dataclass(frozen=True)
class Dominated(Step):
    """One action beats another against all the play that is left: one fact for each way to play."""

    mover: Mover
    action: str
    better: str
    facts: tuple[Fact, ...]
    against: tuple[tuple[str, ...], ...]  # the actions at the other sets for each fact, unless too many to name
    others: tuple[Mover, ...]  # who takes those actions
    left: tuple[str, ...]
    extremes: Fact | None  # the worst that `better` can pay against the best that `action` can, if that settles it
    least_gain: Formula | None  # if one of the facts has the smallest margin throughout the case
    ruled_out: tuple[tuple[Mover, str], ...]  # the actions, removed before, that the facts leave out
    is_truncated: bool  # the payoffs rest on the solution of a later subgame
    sums: tuple[Expectation, ...] = ()  # the two extremes as averages over nature's draws, if they are such


@dataclass(frozen=True)
class Replies(Step):
    """Some actions are worse than others throughout the case. If `tied`, those that are left pay the same."""

    options: ActionPayoffs
    verdicts: tuple[Verdict, ...]
    left: tuple[str, ...]
    tied: bool
    worth: tuple[Formula, ...] = ()  # every player's payoff from here on, if this settles a subgame


@dataclass(frozen=True)
class BetterEverywhere(Step):
    """Play gets to the mover, for whom one action beats the other after each of these moves."""

    mover: Mover
    better: str
    worse: str
    moves: tuple[str, ...]
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class Unreached(Step):
    """Play never gets to the mover, who may therefore do anything."""

    mover: Mover


@dataclass(frozen=True)
class Compares(Step):
    """Where one action is better than another, line by line."""

    mover: Mover
    action: str
    other: str
    chain: Rearrangement
    given: Relation | None = None  # the value of the other mover's probability, if the chain is about just one


@dataclass(frozen=True)
class Chooses(Step):
    """The mover's play in this case, for reasons that were just given."""

    play: Distribution
    indifferent: bool = False  # any mix of these actions will do, so not all of them need be used


@dataclass(frozen=True)
class Thresholds(Step):
    """The values of the parameters at which each action is the one best. Of two, the first is compared line by line."""

    options: ActionPayoffs
    best: tuple[tuple[str, Region], ...]
    chain: Rearrangement | None


@dataclass(frozen=True)
class Decided(Step):
    """What the thresholds above come to in this case."""

    plays: tuple[Distribution, ...]


@dataclass(frozen=True)
class Tie(Step):
    """A knife edge that the working names and does not follow, with who is indifferent there if that is the cause."""

    when: Region
    mover: Mover | None = None
    actions: tuple[str, ...] = ()
    may_mix: bool = True


@dataclass(frozen=True)
class Averages(Step):
    """What each player expects from the move of nature that follows these moves."""

    moves: tuple[str, ...]
    sums: tuple[Expectation, ...]


@dataclass(frozen=True)
class Implied(Step):
    """What is known leaves these movers no other supports."""

    plays: tuple[Distribution, ...]
    since: tuple[Relation, ...] = ()  # the values of their probabilities, if those were found some steps before


@dataclass(frozen=True)
class Supposed(Step):
    """The supports that were asked about."""

    plays: tuple[Distribution, ...]


@dataclass(frozen=True)
class Requires(Step):
    """The mover plays `action`, so it must pay as much as `other`; exactly as much, if both are played."""

    mover: Mover
    action: str
    other: str
    equal: bool
    claim: Rearrangement | Fact  # a fact if the case already settles it, one way or the other
    holds: bool  # somewhere in the case
    provided: Region = Region.EVERYWHERE  # what the chain takes for granted, so that it may divide
    builds_on: bool = False  # the solution of the equation before has been put in


@dataclass(frozen=True, kw_only=True)
class NeedsBelief(Requires):
    """The same for a mover whose best reply turns on a belief alone."""

    bound: Relation  # on the belief's letter


@dataclass(frozen=True)
class Solved(Step):
    """An equation has fixed a probability, which is in its range where `when` holds."""

    variable: Variable
    value: Formula
    when: Region


@dataclass(frozen=True)
class Eliminates(Step):
    """The equation of a case gives one probability in terms of others."""

    variable: Variable
    value: Formula


@dataclass(frozen=True)
class Beliefs(Step):
    """Letters for the beliefs at each set with several nodes."""

    beliefs: tuple[Distribution, ...]


@dataclass(frozen=True)
class Cutoff(Step):
    """For each action, the beliefs at which it alone is best. Those that are left give a tie."""

    options: ActionPayoffs
    best: tuple[Region, ...]
    tie: Region
    given: Region


@dataclass(frozen=True)
class Bayes(Step):
    """Each belief is the chance of a situation over the chance of them all."""

    beliefs: Distribution
    chances: tuple[tuple[Formula, ...], ...]  # for each node, the probabilities of the moves that lead to it
    values: tuple[Relation, ...]  # the beliefs, by their letters


@dataclass(frozen=True)
class OffPath(Step):
    """Bayes' rule says nothing here, so the beliefs are letters."""

    beliefs: Distribution


@dataclass(frozen=True)
class Averaged(Step):
    """The beliefs after the messages average out to the prior, so they are not all on one side of it."""

    letters: tuple[Formula, ...]
    prior: Formula


@dataclass(frozen=True)
class FreeMessages(Step):
    """The messages bear on no payoff, so of candidates that differ only in their names, one is enough."""

    messages: tuple[str, ...]
    ignores_unsent: bool  # whether the candidates leave out the messages that no type sends


@dataclass(frozen=True)
class Opening(Step):
    """The cases that follow are those in which the action that leads to the signal is played, or else is not."""

    mover: Mover
    action: str
    is_played: bool


class Temptation(NamedTuple):
    """What a type gets in equilibrium, and what each reply to a message would give it."""

    kind: str
    earned: Formula
    payoffs: tuple[Formula, ...]


@dataclass(frozen=True)
class Deters(Step):
    """For each pure reply to an unsent message, where it leaves no type better off by sending it."""

    message: str
    replies: tuple[str, ...]
    types: tuple[Temptation, ...]
    when: tuple[Region, ...]


class FailedCandidate(NamedTuple):
    plays: tuple[Distribution, ...]
    replies: tuple[Replies, ...]  # those that Bayes' rule forces
    objection: "Requires | None"  # if one comparison refutes it


@dataclass(frozen=True)
class FailedCandidates(Step):
    """Further candidates, each refuted in the same way as those before."""

    candidates: tuple[FailedCandidate, ...]


@dataclass(frozen=True)
class Subgame(Step):
    """The next steps solve the subgame that follows these moves."""

    moves: tuple[str, ...]
    decisions: int  # how many are left in it, once its own subgames are cut


@dataclass(frozen=True)
class SameSubgame(Step):
    """The subgame after these moves has the equilibria of one that was solved above."""

    moves: tuple[str, ...]
    original: tuple[str, ...]
    is_mirrored: bool  # with the two players' roles exchanged
    is_shifted: bool  # with a constant added to a player's payoffs
    payoffs: tuple[tuple[Formula, ...], ...]  # in each equilibrium


@dataclass(frozen=True)
class SubgameEquilibria(Step):
    """The cases that follow are the points at which the best replies in a subgame meet."""

    count: int
    pure: bool  # whether mixed ones were left out
    depend: bool = False  # some exist only for some values of the parameters


@dataclass(frozen=True)
class Exists(Step):
    """The best replies meet at this point only where `when` holds."""

    when: Region
    values: tuple[Relation, ...] = ()  # the probabilities there


class Combination(NamedTuple):
    """An equilibrium for each subgame, where they exist, and where each first move is then a best one."""

    plays: tuple[tuple[Distribution, ...], ...]
    when: Region
    options: ActionPayoffs
    best: tuple[tuple[str, Region], ...]


@dataclass(frozen=True)
class Combinations(Step):
    """The first move, for each way to play the subgames that follow these moves."""

    moves: tuple[tuple[str, ...], ...]
    rows: tuple[Combination, ...]
    may_mix: bool
    sequels: Steps  # the equilibria and ties that the rows come to


@dataclass(frozen=True)
class Worth(Step):
    """What the subgame just solved pays each player."""

    payoffs: tuple[Formula, ...]
    sums: tuple[tuple[str, Expectation], ...] = ()  # some players' payoffs, term by term


@dataclass(frozen=True)
class Refuted(Step):
    """There is no equilibrium in this case, or in this part of it."""

    when: Region = Region.EVERYWHERE
    clashes: bool = False  # the best reply that was just found is not the play that the case needs


@dataclass(frozen=True)
class AlreadyListed(Step):
    """These suppositions leave every player one best action, so they lead to no equilibrium but a pure one."""

    plays: tuple[Distribution, ...] = ()
    replier: str = ""  # the one player who was left to choose


@dataclass(frozen=True)
class Stays(Step):
    """What a profile pays a mover, against what each change would."""

    play: tuple[Distribution, ...]
    payoff: Expectation
    changes: ActionPayoffs
    claims: tuple[Rearrangement | Fact, ...]  # for each change, when keeping to the profile is better
