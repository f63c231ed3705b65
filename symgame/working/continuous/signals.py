"""The working for a signalling game: replies to a belief, the worst belief, and each way to pool the types."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, Variable, intersection, simplify
from symgame.algebra.meter import own_caches
from symgame.calculus.equations import Solution, solutions
from symgame.calculus.functions import substitute
from symgame.calculus.signs import possible, with_values
from symgame.model.continuous.rules import Choice, Type
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.signals.equilibria import Candidate, Pools, Signals, kind_of, with_every_type
from symgame.solve.continuous.signals.off_path import OffPath
from symgame.solve.continuous.signals.receivers import as_weighted, responses, stages_by_label
from symgame.solve.continuous.supremum import Reach, fewest, suprema
from symgame.solve.work import Work
from symgame.working.claims import Relation
from symgame.working.continuous import equilibria
from symgame.working.continuous.claims import region_of
from symgame.working.continuous.records import LeftOut, TooLong
from symgame.working.steps import Step, Steps

MOST_FAILURES_SHOWN = 2  # for one way to pool the types
Drawn = tuple[Type, ...]


@dataclass(frozen=True)
class Belief(Step):
    signal: Variable
    chances: tuple[tuple[Drawn, Formula], ...]


class WorstBelief(NamedTuple):
    when: Region
    believed: Drawn
    play: Mapping[Choice, Formula]


class Fallback(NamedTuple):
    """The most that a type can get under the worst beliefs."""

    drawn: Drawn
    when: Region
    payoff: Formula | None  # None if there is no bound, or no closed form
    signal: Formula | None  # that attains it


@dataclass(frozen=True)
class Deterrence(Step):
    signal: Choice
    given: Region
    worst: tuple[WorstBelief, ...]
    elsewhere: Region  # where no one belief is the worst for all
    fallbacks: tuple[Fallback, ...]


@dataclass(frozen=True)
class Constraint:
    """A type does not gain by a pool's signal or, if none is named, by any signal under the worst beliefs."""

    drawn: Drawn
    imitated: tuple[Drawn, ...]
    case: Region
    relation: Relation
    given: Region
    result: Region = field(init=False)  # read inside `given` and `case`

    def __post_init__(self) -> None:
        inside = self.given & self.case
        object.__setattr__(self, "result", simplify(possible(region_of(self.relation) & inside), inside))


class Pool(NamedTuple):
    types: tuple[Drawn, ...]
    signal: Formula
    belief: Mapping[Variable, Formula]
    play: Mapping[Choice, Formula]


class Trial(NamedTuple):
    pools: tuple[Pool, ...]
    given: Region
    needs: Region  # for the replies to be best
    constraints: tuple[Constraint, ...]
    solved: tuple[Solution, ...]


@dataclass(frozen=True)
class Pooling(Step):
    """One way to pool the types, with each choice of replies to their signals."""

    kind: str
    pools: tuple[tuple[Drawn, ...], ...]
    signal: Choice
    trials: tuple[Trial, ...]
    failures_left_out: int


class Refined(NamedTuple):
    row: int
    given: Region
    objections: tuple[tuple[tuple[Drawn, ...], Region], ...]  # who alone could gain, and by which signals
    passing: Region


@dataclass(frozen=True)
class Criterion(Step):
    signal: Choice
    rows: tuple[Refined, ...]


@own_caches()
def explain_equilibria(answer: Courses, work: Work) -> Steps:
    if not isinstance(answer, Signals):
        return equilibria.explain_equilibria(answer, work)
    if answer.receivers is None or answer.missing:
        return (LeftOut(TooLong.UNSOLVED),)
    parts = answer.parts
    off_path = OffPath(parts, responses(parts, answer.receivers), with_every_type(parts), work)
    fallbacks = [list(fallbacks_of(t, off_path)) for t in off_path.types]
    worst = (WorstBelief(t.when, parts.types[t.believed].drawn, t.response.play) for t in answer.threats)
    signal, every = parts.signalled, tuple(each for own in fallbacks for each in own)
    stages = stages_by_label(parts, off_path.domain, work) if signal.labels else [answer.receivers]
    return (
        Belief(parts.signal, tuple((each.drawn, chance) for each, chance in zip(parts.types, parts.belief))),
        *(
            part
            for stage in stages
            for part in equilibria.backward(parts.shared, as_weighted(parts, stage, work), work)
        ),
        Deterrence(signal, off_path.domain & parts.sendable, tuple(worst), answer.unthreatened, every),
        *(_pooling(pools, signal, answer, fallbacks) for pools in dict.fromkeys(c.pools for c in answer.candidates)),
        *([Criterion(signal, tuple(_refined(answer)))] if answer.families else []),
    )


def fallbacks_of(t: int, off_path: OffPath) -> Iterator[Fallback]:
    pieces, better = off_path.deviations[t], off_path.parts.game.better
    for top in fewest(suprema(pieces, off_path.domain, off_path.work)) if pieces else ():
        signal = top.values.get(off_path.unsent) if top.reach is Reach.ATTAINED else None
        payoff = None if top.height is None else top.height * better
        yield Fallback(off_path.parts.types[t].drawn, simplify(top.when, off_path.domain), payoff, signal)


def _pooling(pools: Pools, signal: Choice, answer: Signals, fallbacks: list[list[Fallback]]) -> Pooling:
    tried = [candidate for candidate in answer.candidates if candidate.pools == pools]
    failures = [candidate for candidate in tried if not candidate.solved]
    shown = [c for c in tried if c.solved or len(failures) <= MOST_FAILURES_SHOWN]
    types = tuple(tuple(answer.parts.types[t].drawn for t in pool) for pool in pools)
    trials = tuple(_trial(candidate, answer, fallbacks) for candidate in shown)
    return Pooling(kind_of(pools), types, signal, trials, len(tried) - len(shown))


def _trial(candidate: Candidate, answer: Signals, fallbacks: list[list[Fallback]]) -> Trial:
    """A constraint that leaves a signal one value goes first, and that value is put into the others."""
    parts, domain = answer.parts, answer.game.domain
    signs = Signs.GE if parts.game.better > 0 else Signs.LE
    ranges = intersection([domain, *(response.when for response in candidate.responses)])
    labels = next(solutions(ranges, candidate.signals, lambda _: None)).values if parts.signalled.labels else {}
    ranges = with_values(ranges, labels)
    pools = tuple(
        Pool(
            tuple(parts.types[t].drawn for t in pool),
            labels.get(signal, Formula(signal)),
            parts.posterior(pool),
            response.play,
        )
        for pool, signal, response in zip(candidate.pools, candidate.signals, candidate.responses)
    )
    sendable = intersection(with_values(parts.sendable, {parts.signal: pool.signal}) for pool in pools)
    imitations, deviations = [], []
    for t, sender in enumerate(parts.types):
        own = candidate.responses[k := candidate.pool_of(t)].amounts[t][parts.sender]
        for j, other in enumerate(candidate.responses):
            if j != k and other.worth(t, parts) is not None:
                relation = Relation(own, signs, other.amounts[t][parts.sender])
                imitations.append(Constraint(sender.drawn, pools[j].types, Region.EVERYWHERE, relation, ranges))
        for each in (each for each in fallbacks[t] if each.payoff is not None):
            assert each.payoff is not None
            deviations.append(Constraint(sender.drawn, (), each.when, Relation(own, signs, each.payoff), ranges))
    values: dict[Variable, Formula] = {}
    first = []
    for constraint in (each for each in deviations if each.case == Region.EVERYWHERE and not values):
        found = list(solutions(constraint.result & ranges, candidate.signals, lambda _: None))
        if len(found) == 1 and found[0].values:
            first, values = [constraint], found[0].values
    given = with_values(ranges, values)
    rest = [_with(each, values, given) for each in (*imitations, *deviations) if each not in first]
    return Trial(pools, ranges, simplify(ranges, domain & sendable), (*first, *rest), candidate.solved)


def _with(constraint: Constraint, values: Mapping[Variable, Formula], given: Region) -> Constraint:
    left, signs, right = constraint.relation
    relation = Relation(substitute(left, values), signs, substitute(right, values))
    return Constraint(constraint.drawn, constraint.imitated, constraint.case, relation, given)


def _refined(answer: Signals) -> Iterator[Refined]:
    for row, (family, verdict) in enumerate(zip(answer.families, answer.verdicts), 1):
        assert verdict.intuitive is not None
        given = family.when & answer.game.domain
        objections = (
            (tuple(answer.parts.types[t].drawn for t in each.types), simplify(each.signals, given))
            for each in verdict.objections
        )
        yield Refined(row, given, tuple(objections), verdict.intuitive)
