"""The working for an auction. Its formulas are those that the solver has verified."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from symgame.algebra import ONE, Formula, Region, Variable, unknown
from symgame.calculus.functions import depends_on, derivative, lowest, substitute
from symgame.calculus.power_products import gathered
from symgame.calculus.power_sums import joined
from symgame.solve.continuous.types.auction.bids import CHANCE, Entry, Equation, Start
from symgame.solve.continuous.types.auction.check import GuessCheck
from symgame.solve.continuous.types.auction.equilibria import Bidding, Biddings
from symgame.solve.continuous.types.auction.expectations import Mean
from symgame.solve.continuous.types.auction.ranks import Ranks
from symgame.solve.work import Work
from symgame.working.steps import Step, Steps

IMITATED = unknown("imitated type", -900)


@dataclass(frozen=True)
class ChanceOfWinning(Step):
    when: Region  # everywhere, unless the argument is for one case
    chance: Formula
    won: Formula
    lost: Formula
    serious: Region | None  # the bids that can win, if others stay out
    alone: Formula | None  # what winning pays where all rivals do
    out: Formula | None  # what staying out pays


@dataclass(frozen=True)
class DominantBid(Step):
    """A bid decides only who wins, and winning is better than losing just if the best rival bid falls short of this."""

    payoffs: ChanceOfWinning
    bid: Formula
    reserve: Formula | None  # if some bids stay out


@dataclass(frozen=True)
class FirstOrderCondition(Step):
    prize: Formula
    effect: Formula
    slope: Formula | None  # of the bid against the type


@dataclass(frozen=True)
class BidFunction(Step):
    when: Region
    start: Start
    factor: Formula | None
    growth: Formula | None  # its derivative
    forcing: Formula | None
    initial: Formula  # factor·bid at the start
    bid: Formula | None


@dataclass(frozen=True)
class NoDeviation(Step):
    condition: FirstOrderCondition
    rate: Formula  # at which the payoff grows with the chance of winning, for a type who imitates another
    entry: Entry | None  # None if no bid stays out
    has_bids_behind: bool  # serious ones that are more cautious than any type's
    has_overbids: bool


class Rank(Enum):
    """In the order of `Ranks.densities`."""

    BEST = auto()
    SECOND = auto()
    EVERY = auto()


class Average(NamedTuple):
    """An expected amount."""

    mean: Mean | None
    amount: Formula | None
    rank: Rank | None = None  # if the integrand is `part` times this rank's density
    density: Formula = ONE  # of that rank or, for the bidder's payoff, of the type
    lone: tuple[Formula, Formula] | None = None  # the amount with just one bid and its chance, if that is the rest
    part: Formula = ONE  # of the amount, in the type and the bid of that rank


@dataclass(frozen=True)
class Expectations(Step):
    when: Region
    low: Formula | None  # the types who bid seriously
    high: Formula | None
    interim: Formula | None
    averages: tuple[Average, ...]
    payoffs: ChanceOfWinning
    bid: Formula | None
    is_dominant: bool  # then no earlier step has said what a type expects


KINDS = (DominantBid, ChanceOfWinning, FirstOrderCondition, BidFunction, NoDeviation, Expectations)


def explain_equilibria(answer: Biddings, work: Work) -> Steps:
    """Cases of the parameters that have the same first-order condition share one argument."""
    arguments: dict[Equation | None, list[Step]] = {}
    for case in (case for case in answer.cases if case.equation):
        steps = arguments.setdefault(case.equation, [])
        shared = {type(step) for step in steps} & {ChanceOfWinning, FirstOrderCondition}
        steps += (step for step in _steps(case, answer) if type(step) not in shared)
    found: list[Step] = []
    for steps in arguments.values():
        found += sorted(dict.fromkeys(steps), key=lambda step: KINDS.index(type(step)))
    return tuple(found)


def explain_check(check: GuessCheck, work: Work) -> Steps:
    return tuple(step for step in explain_equilibria(check.solved, work) if not isinstance(step, Expectations))


def _steps(case: Bidding, answer: Biddings) -> Iterator[Step]:
    rules, chance, start, better = case.rules, case.chance, case.start, answer.game.better
    assert rules is not None and chance is not None and case.equation is not None
    equation = case.equation
    kind, bid, _ = case.auction.stand_ins[0]
    ranks = Ranks(case.auction, case.when)
    is_shared = all(other.equation == equation and other.chance == chance for other in answer.cases)
    outside = (
        (rules.serious, rules.exit.alone * better, rules.exit.payoff * better) if rules.exit else (None, None, None)
    )
    when = Region.EVERYWHERE if is_shared else case.when
    payoffs = ChanceOfWinning(when, chance, rules.won * better, rules.lost * better, *outside)
    is_alike = all(other.rules == rules for other in answer.cases)
    dominant = _dominant(case, payoffs if is_alike else replace(payoffs, when=case.when))
    slope = None
    if equation.effect:
        slope = joined(substitute(equation.slope, {CHANCE: chance}) * derivative(chance, kind), kind)
    condition = FirstOrderCondition(equation.prize * better, equation.effect * better, slope)
    yield from [dominant] if dominant else [payoffs, condition]
    if start is None:
        return
    if not dominant:
        growth = case.factor and joined(derivative(case.factor, kind), kind)
        yield BidFunction(case.when, start, case.factor, growth, case.forcing, case.initial, case.bid)
    if case.amounts and start.entry is not Entry.NONE:
        if not dominant:
            entry, rate = start.entry if rules.exit else None, _rate(equation, kind, bid) * better
            is_capped = Formula(kind) in case.auction.bids[:2]
            yield NoDeviation(condition, rate, entry, start.bid != rules.reserve, bool(rules.overbid) and not is_capped)
        low, high = (start.type, ranks.best)[:: case.auction.side]
        averages = tuple(_averages(case, start, ranks))
        yield Expectations(case.when, low, high, case.interim, averages, payoffs, case.bid, bool(dominant))


def _dominant(case: Bidding, payoffs: ChanceOfWinning) -> DominantBid | None:
    """The solver has proved that the prize falls with the rival's bid. Here a reserve price must act as such a bid."""
    assert case.rules is not None and case.equation is not None
    rules, (own, rival) = case.rules, case.auction.stand_ins[:2]
    is_plain = bool(case.amounts) and rules.has_fair_ties and not rules.overbid and not case.equation.effect
    if not is_plain or depends_on(rules.lost, [own.bid, rival.bid]) or case.equation.neutral is None:
        return None
    if rules.exit and rules.reserve is not None:
        is_rival = rules.exit.alone == substitute(rules.won, {rival.bid: rules.reserve})
        if not is_rival or rules.exit.payoff != rules.lost:
            return None
    return DominantBid(payoffs, case.equation.neutral, rules.reserve if rules.exit else None)


def _averages(case: Bidding, start: Start, ranks: Ranks) -> Iterator[Average]:
    """The bidder's payoff, and then the other amounts. Most of those come from one rank, or from all alike."""
    assert case.rules is not None and case.bid is not None
    given, reserve = case.when & case.auction.draw.strictly_around(Formula(ranks.type)), case.rules.reserve
    out, unopposed = (ranks.chance_at(chance, start.type) for chance in (ranks.beaten, ranks.winning))
    one = gathered(case.auction.size * (1 - out) * unopposed, given)
    for position, (mean, amount) in enumerate(zip(case.means, case.amounts)):
        if mean is None:
            yield Average(None, None)
            continue
        found = Average(Mean(gathered(mean.fixed, case.when), mean.integrand), amount)
        if not position:
            yield found._replace(density=ranks.density(ranks.beaten))
            continue
        views, bid = case.by_rank[position], case.auction.stand_ins[0].bid
        parts = views[0].parts if len({*views}) == 1 else ()
        for (rank, density), part in product(zip(Rank, ranks.densities), filter(None, parts)):
            integrand = joined(substitute(part, {bid: case.bid}) * density, ranks.type)
            if found.rank is None and not gathered(integrand - mean.integrand, given):
                found = found._replace(density=joined(density, ranks.type), rank=rank, part=part)
        if mean.fixed and reserve and not gathered(reserve * one - mean.fixed, given):
            found = found._replace(lone=(reserve, one))
        yield found


def _rate(equation: Equation, kind: Variable, bid: Variable) -> Formula:
    imitated = {kind: Formula(IMITATED)}
    if equation.effect:
        return lowest(equation.prize + equation.effect * substitute(equation.slope, imitated))
    assert equation.neutral is not None
    return substitute(equation.prize, {bid: substitute(equation.neutral, imitated)})
