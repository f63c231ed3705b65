"""The working for a signalling game: replies to a belief, the worst belief, and each way to pool the types."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, Undecided, Variable, intersection, simplify, without
from symgame.algebra.meter import own_caches
from symgame.calculus.equations import Solution, solutions
from symgame.calculus.functions import depends_on, substitute
from symgame.calculus.signs import possible, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.continuous.signalling import Drawn, SignallingGame
from symgame.model.family import Family
from symgame.solve.answers import Reach, Selection
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.finish import finished, merged
from symgame.solve.continuous.induction import existence
from symgame.solve.continuous.signals.equilibria import Candidate, Pools, Signals, families_of, kind_of, with_every_type
from symgame.solve.continuous.signals.off_path import OffPath, Threat, fewest_threats
from symgame.solve.continuous.signals.receivers import responses
from symgame.solve.continuous.supremum import fewest, suprema
from symgame.solve.work import OutOfBudget, Work
from symgame.working.claims import Relation
from symgame.working.continuous import equilibria
from symgame.working.continuous.claims import region_of
from symgame.working.continuous.disclosure import CutOff, cut_off
from symgame.working.continuous.records import LeftOut, TooLong
from symgame.working.continuous.signal_benchmarks import (
    Ban,
    FullInformation,
    Informed,
    LeastCost,
    banned,
    full_information,
    least_cost,
)
from symgame.working.continuous.signal_criterion import Criterion, refined
from symgame.working.continuous.signal_replies import replies
from symgame.working.steps import Step, Steps

MOST_FAILURES_SHOWN = 3  # for one way to pool the types
DISCLOSURE = "disclosure"  # in place of a kind, where all candidates come in one list


@dataclass(frozen=True)
class Belief(Step):
    signal: Choice
    chances: tuple[tuple[Drawn, Formula], ...]
    after: str = ""  # the label, if only one calls for a belief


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
    near: Formula | None = None  # the signal near which it is approached, if none attains it
    among: Region = Region.NOWHERE  # signals that all attain it


@dataclass(frozen=True)
class Deterrence(Step):
    signal: Choice
    given: Region
    worst: tuple[WorstBelief, ...]
    elsewhere: Region  # where no one belief is the worst for all
    fallbacks: tuple[Fallback, ...]
    holding: tuple[WorstBelief, ...] = ()  # if there is no worst belief: one that holds every type to its fallback
    is_cheap_talk: bool = False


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


class Range(NamedTuple):
    """The signals with which a trial is an equilibrium."""

    values: Mapping[Variable, Formula]
    when: Region
    exists: Region  # the parameters for which there are any


class Trial(NamedTuple):
    pools: tuple[Pool, ...]
    given: Region
    needs: Region  # for the replies to be best
    pinning: Constraint | None  # one that leaves a signal a single value, which the others then have
    constraints: tuple[Constraint, ...]
    solved: tuple[Solution, ...]
    ranges: tuple[Range, ...]  # the same, merged


@dataclass(frozen=True)
class Pooling(Step):
    """One way to pool the types, with each choice of replies to their signals."""

    kind: str
    pools: tuple[tuple[Drawn, ...], ...]
    signal: Choice
    trials: tuple[Trial, ...]
    failures_left_out: int
    has_worst_beliefs: bool  # so that the constraints are all there is to meet
    least_cost: tuple[LeastCost, ...] = ()


@own_caches()
def explain_equilibria(answer: Courses, work: Work) -> Steps:
    if not isinstance(answer, Signals):
        return equilibria.explain_equilibria(answer, work)
    if answer.receivers is None or answer.missing:
        return (LeftOut(TooLong.UNSOLVED),)
    parts = answer.parts
    off_path = OffPath(parts, responses(parts, answer.receivers), with_every_type(parts), work)
    fallbacks = [[] if parts.signalled.labels else list(fallbacks_of(t, off_path)) for t in off_path.types]
    signal, every = parts.signalled, tuple(each for own in fallbacks for each in own)
    holding: list[Threat] = []
    cheapest: tuple[LeastCost, ...] = ()
    informed: tuple[Informed, ...] = ()
    ban: Ban | None = None
    with suppress(Undecided):
        if answer.unthreatened.cells or answer.threats[1:]:
            floors = [
                [(x.when, x.payoff * parts.game.better) for x in own if x.payoff is not None] for own in fallbacks
            ]
            holding = off_path.holding_down(floors)
    worst, held = (
        tuple(WorstBelief(t.when, parts.types[t.believed].drawn, t.response.play) for t in fewest_threats(threats))
        for threats in (answer.threats, holding)
    )
    cut = cut_off(off_path) if parts.revealing or parts.types[2:] else None
    if is_disclosure := bool(cut or parts.revealing):
        worst = tuple(each for each in worst if parts.unsure & {*each.play})
    unsure = [label for k, label in enumerate(signal.labels) if k not in parts.belief_free]
    only = unsure[0] if is_disclosure and len(unsure) == 1 else ""
    steps = [
        Belief(signal, tuple((each.drawn, chance) for each, chance in zip(parts.types, parts.belief)), only),
        *replies(answer.receivers, off_path, work),
        Deterrence(
            signal, off_path.domain & parts.sendable, worst, answer.unthreatened, every, held, off_path.is_cheap_talk
        ),
    ]
    ways = dict.fromkeys(candidate.pools for candidate in answer.candidates)
    poolings = [_pooling(pools, answer, fallbacks, off_path, bool(holding)) for pools in ways]
    if is_disclosure:
        return (*steps, *([cut] if cut else []), _disclosure(poolings, cut, parts))
    with suppress(Undecided, OutOfBudget):  # the equilibria stand without these
        if not signal.labels:
            cheapest = least_cost(answer, off_path) if answer.question.selection is not Selection.ONE else ()
            informed = tuple(full_information(off_path))
            ban = banned(informed, cheapest, off_path)
    steps += (replace(each, least_cost=cheapest) if each.kind == "separating" else each for each in poolings)
    if not off_path.is_cheap_talk and any(len(v.pools) != len(signal.labels) for v in answer.verdicts):
        notable = [each.outcome.signal for each in informed if each.outcome.signal is not None]
        steps.append(Criterion(signal, tuple(refined(answer, off_path, notable))))
    if len(informed) == len(parts.types):
        steps.append(FullInformation(signal, informed, cheapest, ban))
    return tuple(steps)


def fallbacks_of(t: int, off_path: OffPath) -> Iterator[Fallback]:
    pieces, better = off_path.deviations[t], off_path.parts.game.better
    values = {substitute(piece.value, {off_path.unsent: Formula(off_path.parts.signal)}) for piece in pieces}
    objective = values.pop() * better if len(values) == 1 else None
    for top in fewest(suprema(pieces, off_path.domain, off_path.work)) if pieces else ():
        signal = top.values.get(off_path.unsent) if top.reach is Reach.ATTAINED else None
        payoff = None if top.height is None else top.height * better
        near = top.values.get(off_path.unsent) if top.reach is Reach.APPROACHED else None
        when, among = simplify(top.when, off_path.domain), Region.NOWHERE
        if top.piece and top.piece.value == top.height:
            among = with_values(top.piece.region, {off_path.unsent: Formula(off_path.parts.signal)})
        yield Fallback(off_path.parts.types[t].drawn, when, payoff, signal, objective, near, among)


def _pooling(
    pools: Pools, answer: Signals, fallbacks: list[list[Fallback]], off_path: OffPath, is_held: bool
) -> Pooling:
    tried = [candidate for candidate in answer.candidates if candidate.pools == pools]
    if off_path.is_cheap_talk:  # the others differ only in the messages' names
        in_order = {signal: Formula(k) for k, signal in enumerate(tried[0].signals)}
        tried = [candidate for candidate in tried if with_values(candidate.given, in_order).cells]
    failures = [candidate for candidate in tried if not candidate.solved]
    shown = [c for c in tried if c.solved or len(failures) <= MOST_FAILURES_SHOWN]
    types = tuple(tuple(answer.parts.types[t].drawn for t in pool) for pool in pools)
    trials = tuple(_trial(candidate, answer, fallbacks, off_path) for candidate in shown)
    is_deterred = is_held or off_path.is_cheap_talk or not answer.unthreatened.cells
    is_deterred |= len(pools) == len(answer.parts.signalled.labels)
    return Pooling(kind_of(pools), types, answer.parts.signalled, trials, len(tried) - len(shown), is_deterred)


def _disclosure(poolings: Sequence[Pooling], cut: CutOff | None, parts: SignallingGame) -> Pooling:
    """All candidates in one list, with beliefs only where they count. A cut-off leaves fewer, and fewer constraints."""

    def disclosing(trial: Trial) -> list[int]:
        return sorted(cut.rank(t) for p in trial.pools if p.signal == cut.label for t in p.types) if cut else []

    def told(trial: Trial) -> Trial:
        sent = {pool.types: pool.signal for pool in trial.pools}
        constraints = [replace(each, unsent=sent.get(each.imitated, each.unsent)) for each in trial.constraints]
        if cut and trial.solved:
            first = len(parts.types) - len(disclosing(trial))
            constraints = [each for each in constraints if cut.rank(each.drawn) in (first - 1, first)]
        pools = (p._replace(belief={}, play={}) if p.signal.number in parts.belief_free else p for p in trial.pools)
        return trial._replace(pools=tuple(pools), constraints=tuple(constraints))

    trials, left_out = [t for each in poolings for t in each.trials], sum(x.failures_left_out for x in poolings)
    if cut:
        trials = [
            t for t in trials if (ranks := disclosing(t)) == [*range(len(parts.types))][len(parts.types) - len(ranks) :]
        ]
        trials.sort(key=lambda trial: len(disclosing(trial)))
    is_deterred = all(each.has_worst_beliefs for each in poolings)
    return Pooling(DISCLOSURE, (), parts.signalled, tuple(map(told, trials)), left_out, is_deterred)


def _trial(candidate: Candidate, answer: Signals, fallbacks: list[list[Fallback]], off_path: OffPath) -> Trial:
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
        for label, case, worth in () if off_path.is_cheap_talk else _unsent_labels(t, pools, answer):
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
    if not candidate.solved:
        rest = _conflicting(rest, given & with_values(candidate.given, {**labels, **values}))
    needs = simplify(ranges, domain & sendable)
    return Trial(pools, ranges, needs, first, rest, candidate.solved, tuple(_ranges(candidate, off_path)))


def _conflicting(constraints: tuple[Constraint, ...], given: Region) -> tuple[Constraint, ...]:
    """Without those that play no part in the contradiction."""
    for dropped in reversed(constraints):
        rest = tuple(each for each in constraints if each is not dropped)
        if rest and not possible(intersection([given, *(x.result for x in rest if x.case == Region.EVERYWHERE)])).cells:
            constraints = rest
    return constraints


def _ranges(candidate: Candidate, off_path: OffPath) -> Iterator[Range]:
    parts, domain = off_path.parts, off_path.parts.game.domain
    moves = [parts.copies[pool[0]][parts.types[pool[0]].node.choice] for pool in candidate.pools]
    for family in finished(merged([*families_of(candidate, off_path)], domain, off_path.work), domain):
        sent = ((letter, family.play[move][0]) for letter, move in zip(candidate.signals, moves))
        values = {letter: value for letter, value in sent if value != Formula(letter)}
        yield Range(values, family.when, exists_for(family, domain))


def exists_for(family: Family[Choice], domain: Region) -> Region:
    """The parameters for which it has a member, if its conditions on the parameters alone do not already say so."""
    with suppress(Undecided):
        exists = simplify(possible(existence([family]) & domain), domain)
        stated = (tuple(c for c in cell if not depends_on(c[0], family.free)) for cell in family.when.cells)
        if possible(without(Region(tuple(stated)) & domain, exists)).cells:
            return exists
    return Region.EVERYWHERE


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
