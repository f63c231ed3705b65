"""The working for a signalling game: replies to a belief, the worst belief, and each way to pool the types."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, Variable, intersection, simplify
from symgame.algebra.meter import own_caches
from symgame.calculus.equations import Solution, solutions
from symgame.calculus.functions import substitute
from symgame.calculus.signs import possible, with_values
from symgame.model.continuous.rules import Choice, Type
from symgame.solve.answers import Reach
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.induction import Subgame
from symgame.solve.continuous.signals.equilibria import Candidate, Pools, Signals, kind_of, with_every_type
from symgame.solve.continuous.signals.off_path import OffPath, fewest_threats
from symgame.solve.continuous.signals.receivers import as_weighted, responses, stages_by_label
from symgame.solve.continuous.supremum import fewest, suprema
from symgame.solve.work import Work
from symgame.working.claims import Relation
from symgame.working.continuous import equilibria
from symgame.working.continuous.claims import region_of
from symgame.working.continuous.records import LeftOut, Part, TooLong
from symgame.working.steps import Step, Steps

MOST_FAILURES_SHOWN = 2  # for one way to pool the types
Drawn = tuple[Type, ...]


@dataclass(frozen=True)
class Belief(Step):
    signal: Choice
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
    objective: Formula | None  # what any signal pays, if that is one formula


@dataclass(frozen=True)
class Deterrence(Step):
    signal: Choice
    given: Region
    worst: tuple[WorstBelief, ...]
    elsewhere: Region  # where no one belief is the worst for all
    fallbacks: tuple[Fallback, ...]


@dataclass(frozen=True)
class Constraint:
    """A type does not gain by a pool's signal or, if none is named, by deviating under the worst beliefs."""

    drawn: Drawn
    imitated: tuple[Drawn, ...]
    case: Region
    relation: Relation
    given: Region
    unsent: Formula | None = None  # the label to which it would deviate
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
    pinning: Constraint | None  # one that leaves a signal a single value, which the others then have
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
    has_worst_beliefs: bool  # so that the constraints are all there is to meet


class Temptation(NamedTuple):
    """Unsent signals that can pay only these types, and pay one of them once that is believed."""

    types: tuple[Drawn, ...]
    signals: Region
    # For one such type: the most that each other type can get by the signal, and then the least that this one gets.
    bounds: tuple[tuple[Drawn, Relation], ...]


class Refined(NamedTuple):
    kind: str
    pools: tuple[tuple[Drawn, ...], ...]
    signals: tuple[Formula, ...]  # of each pool
    replies: tuple[Mapping[Choice, Formula], ...]
    given: Region
    temptations: tuple[Temptation, ...]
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
    fallbacks = [[] if parts.signalled.labels else list(fallbacks_of(t, off_path)) for t in off_path.types]
    threats = fewest_threats(answer.threats)
    worst = (WorstBelief(t.when, parts.types[t.believed].drawn, t.response.play) for t in threats)
    signal, every = parts.signalled, tuple(each for own in fallbacks for each in own)
    return (
        Belief(signal, tuple((each.drawn, chance) for each, chance in zip(parts.types, parts.belief))),
        *_replies(answer.receivers, off_path, work),
        Deterrence(signal, off_path.domain & parts.sendable, tuple(worst), answer.unthreatened, every),
        *(_pooling(pools, signal, answer, fallbacks) for pools in dict.fromkeys(c.pools for c in answer.candidates)),
        *([Criterion(signal, tuple(_refined(answer, off_path)))] if answer.families else []),
    )


def _replies(receivers: Subgame, off_path: OffPath, work: Work) -> Iterator[Step]:
    """If the receivers face the same problem after every label, it is solved once."""
    parts = off_path.parts
    stages = list(stages_by_label(parts, off_path.domain, work)) if parts.signalled.labels else [receivers]

    def problem(stage: Subgame) -> list[object]:
        return [
            (f.when, c.player, c.name, c.labels, x, f.payoffs[c.player])
            for f in stage.families
            for c, x in f.play.items()
        ]

    is_one = len(stages) > 1 and all(problem(stage) == problem(stages[0]) for stage in stages)
    for stage in stages[:1] if is_one else stages:
        for step in equilibria.backward(parts.shared, as_weighted(parts, stage, work), work, {}):
            if isinstance(step, Part):  # that a belief is a probability goes without saying
                case = simplify(step.case, parts.game.domain & parts.simplex)
                step = replace(step, case=case, moves=step.moves[1:] if is_one else step.moves)
            yield step


def fallbacks_of(t: int, off_path: OffPath) -> Iterator[Fallback]:
    pieces, better = off_path.deviations[t], off_path.parts.game.better
    values = {substitute(piece.value, {off_path.unsent: Formula(off_path.parts.signal)}) for piece in pieces}
    objective = values.pop() * better if len(values) == 1 else None
    for top in fewest(suprema(pieces, off_path.domain, off_path.work)) if pieces else ():
        signal = top.values.get(off_path.unsent) if top.reach is Reach.ATTAINED else None
        payoff = None if top.height is None else top.height * better
        yield Fallback(off_path.parts.types[t].drawn, simplify(top.when, off_path.domain), payoff, signal, objective)


def _pooling(pools: Pools, signal: Choice, answer: Signals, fallbacks: list[list[Fallback]]) -> Pooling:
    tried = [candidate for candidate in answer.candidates if candidate.pools == pools]
    failures = [candidate for candidate in tried if not candidate.solved]
    shown = [c for c in tried if c.solved or len(failures) <= MOST_FAILURES_SHOWN]
    types = tuple(tuple(answer.parts.types[t].drawn for t in pool) for pool in pools)
    trials = tuple(_trial(candidate, answer, fallbacks) for candidate in shown)
    return Pooling(kind_of(pools), types, signal, trials, len(tried) - len(shown), not answer.unthreatened.cells)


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
        for label, case, worth in _unsent_labels(t, pools, answer):
            deviations.append(Constraint(sender.drawn, (), case, Relation(own, signs, worth), ranges, label))
        for each in (each for each in fallbacks[t] if each.payoff is not None):
            assert each.payoff is not None
            deviations.append(Constraint(sender.drawn, (), each.when, Relation(own, signs, each.payoff), ranges))
    values: dict[Variable, Formula] = {}
    first = None
    for constraint in (each for each in deviations if each.case == Region.EVERYWHERE and not (values or labels)):
        found = list(solutions(constraint.result & ranges, candidate.signals, lambda _: None))
        if len(found) == 1 and found[0].values:
            first, values = constraint, found[0].values
    given = with_values(ranges, values)
    by_type = (each for sender in parts.types for each in (*imitations, *deviations) if each.drawn == sender.drawn)
    rest = tuple(_with(each, values, given) for each in by_type if each is not first)
    return Trial(pools, ranges, simplify(ranges, domain & sendable), first, rest, candidate.solved)


def _unsent_labels(t: int, pools: Sequence[Pool], answer: Signals) -> Iterator[tuple[Formula, Region, Formula]]:
    """Each with a case of the parameters, and what it then pays the type under the worst belief."""
    parts = answer.parts
    for label in map(Formula, range(len(parts.signalled.labels))):
        for when, _, response in answer.threats if all(pool.signal != label for pool in pools) else ():
            at = {parts.signal: label}
            case = simplify(possible(with_values(when, at)), answer.game.domain)
            if case.cells and response.worth(t, parts) is not None:
                yield label, case, substitute(response.amounts[t][parts.sender], at)


def _with(constraint: Constraint, values: Mapping[Variable, Formula], given: Region) -> Constraint:
    left, signs, right = constraint.relation
    relation = Relation(substitute(left, values), signs, substitute(right, values))
    return replace(constraint, relation=relation, given=given)


def _refined(answer: Signals, off_path: OffPath) -> Iterator[Refined]:
    parts, worst = answer.parts, {threat.believed for threat in answer.threats}
    for family, verdict in zip(answer.families, answer.verdicts):
        assert verdict.intuitive is not None
        given = family.when & answer.game.domain
        temptations = tuple(
            _temptation(o.types, o.signals, verdict.earned, given, off_path) for o in verdict.objections
        )
        if (
            not temptations and len(parts.types) == 2 and len(worst) == 1
        ):  # the usual test is shown, and comes to nothing
            tested = _temptation(tuple({0, 1} - worst), Region.NOWHERE, verdict.earned, given, off_path)
            temptations = (tested,) if tested.bounds else ()
        pools = tuple(tuple(parts.types[t].drawn for t in pool) for pool in verdict.pools)
        copies = (parts.copies[pool[0]].items() for pool in verdict.pools)
        replies = tuple(
            {own: family.play[c][0] for own, c in pairs if c in family.play and c.player != parts.sender}
            for pairs in copies
        )
        made = (c for pool in verdict.pools for c in parts.copies[pool[0]].values() if c in family.play)
        signals = tuple(family.play[c][0] for c in made if (c.player, c.name) == (parts.sender, parts.signalled.name))
        yield Refined(kind_of(verdict.pools), pools, signals, replies, given, temptations, verdict.intuitive)


def _temptation(
    kept: tuple[int, ...], signals: Region, earned: Sequence[Formula], given: Region, off_path: OffPath
) -> Temptation:
    parts, better = off_path.parts, off_path.parts.game.better
    extremes = [(t, -1, off_path.extreme(t, Signs.GE, off_path.types)) for t in off_path.types if t not in kept]
    extremes += [(t, 1, off_path.extreme(t, Signs.LE, kept)) for t in kept]
    bounds = tuple(
        (parts.types[t].drawn, Relation(substitute(x, off_path.prime) * better, Signs.of(side * better), earned[t]))
        for t, side, x in extremes
        if x is not None
    )
    is_shown = len(kept) == 1 and len(bounds) == len(earned) and not parts.signalled.labels
    types = tuple(parts.types[t].drawn for t in kept)
    return Temptation(types, simplify(signals, given), bounds if is_shown else ())
