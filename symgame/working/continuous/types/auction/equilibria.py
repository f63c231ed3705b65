"""The working for an auction. Its formulas are those that the solver has verified."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import factorial
from typing import NamedTuple

from symgame.algebra import ONE, ZERO, Formula, Region, Undecided, Variable, total, unknown
from symgame.calculus.functions import depends_on, derivative, lowest, substitute
from symgame.calculus.limits import approached
from symgame.calculus.power_products import gathered
from symgame.calculus.power_sums import joined
from symgame.solve.continuous.types.auction.bids import CHANCE, Entry, Equation, Start
from symgame.solve.continuous.types.auction.check import GuessCheck
from symgame.solve.continuous.types.auction.equilibria import Bidding, Biddings
from symgame.solve.continuous.types.auction.expectations import Mean
from symgame.solve.continuous.types.auction.lines import Line
from symgame.solve.continuous.types.auction.ranks import Ranks, choices
from symgame.solve.work import Work
from symgame.working.steps import Step, Steps

IMITATED = unknown("imitated type", -900)


class CommonValue(NamedTuple):
    """What the rivals' types add to a win. The means are in the best of those types."""

    weight: Formula  # of their sum
    mean_worse: Formula  # of each of the other rivals
    mean_sum: Formula


@dataclass(frozen=True)
class ChanceOfWinning(Step):
    when: Region  # everywhere, unless the argument is for one case
    chance: Formula
    won: Formula
    lost: Formula
    serious: Region | None  # the bids that can win, if others stay out
    alone: Formula | None  # what winning pays where all rivals do
    out: Formula | None  # what staying out pays
    common: CommonValue | None
    ways: tuple[Formula, ...]  # the chances that no rival is ahead, that one is, and so on, which make up `chance`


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
    common: Formula  # the part of the prize that comes from the rivals' types
    rewards_losers: bool


@dataclass(frozen=True)
class BidFunction(Step):
    when: Region
    start: Start
    factor: Formula | None
    growth: Formula | None  # its derivative
    forcing: Formula | None
    initial: Formula  # factor·bid at the start
    bid: Formula | None
    neutral: Formula | None  # the bid at which winning a tie is as good as losing it


@dataclass(frozen=True)
class BidFromPrice(Step):
    """The first-order condition fixes the expected price at a tie, which is an average of the bids of worse types."""

    when: Region
    price: Formula
    behind: Formula  # how many rivals have worse types than the best one who loses
    density: Formula  # of the type that sets the price, which is IMITATED, times `scale`
    scale: Formula  # the chance that all of those rivals have worse types
    is_uniform: bool
    weight: Formula  # of the bid, once the integral is differentiated away
    bid: Formula


@dataclass(frozen=True)
class LinearBid(Step):
    when: Region
    worst: Formula  # type
    line: Line


@dataclass(frozen=True)
class NoDeviation(Step):
    condition: FirstOrderCondition
    rate: Formula  # at which the payoff grows with the chance of winning, for a type who imitates another
    entry: Entry | None  # None if no bid stays out
    has_bids_behind: bool  # serious ones that are more cautious than any type's
    has_overbids: bool
    has_bids_beyond: bool  # bolder ones than any type's


class Share(NamedTuple):
    """A part of an amount, in the type and the bid of one bidder."""

    place: int | None  # 1 for the best type; None for every bidder
    part: Formula
    density: Formula  # of that type


class Average(NamedTuple):
    """An expected amount."""

    mean: Mean | None
    amount: Formula | None
    shares: tuple[Share, ...] = ()  # if they make up the integrand
    density: Formula = ONE  # of the type, for the bidder's payoff
    lone: tuple[Formula, Formula] | None = None  # the amount with just one bid and its chance, if that is the rest
    fee: tuple[Formula, Formula] | None = None  # what each who bids pays and the chance of bidding, likewise


@dataclass(frozen=True)
class Expectations(Step):
    when: Region
    low: Formula | None  # the types who bid seriously
    high: Formula | None
    interim: Formula | None
    averages: tuple[Average, ...]
    payoffs: ChanceOfWinning
    bid: Formula | None  # or the expected price at a tie, if a bid further behind sets it
    is_dominant: bool  # then no earlier step has said what a type expects
    few: tuple[Formula, Formula]  # the chances that nobody bids, and that just one does


KINDS = (
    DominantBid,
    ChanceOfWinning,
    FirstOrderCondition,
    BidFunction,
    BidFromPrice,
    LinearBid,
    NoDeviation,
    Expectations,
)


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
    serious, alone, out = (
        (rules.serious, rules.exit.alone * better, rules.exit.payoff * better) if rules.exit else (None, None, None)
    )
    when = Region.EVERYWHERE if is_shared else case.when
    common = None
    if rules.common:
        mean = ZERO if case.auction.size == 2 else ranks.mean_worse
        common = CommonValue(rules.common * better, mean, ranks.rivals_total)
    ways = tuple(ranks.behind(ahead) for ahead in range(case.auction.units))
    payoffs = ChanceOfWinning(when, chance, rules.won * better, rules.lost * better, serious, alone, out, common, ways)
    is_alike = all(other.rules == rules for other in answer.cases)
    dominant = _dominant(case, payoffs if is_alike else replace(payoffs, when=case.when))
    slope = None
    if equation.effect and not case.line:
        slope = joined(substitute(equation.slope, {CHANCE: chance}) * derivative(chance, kind), kind)
    condition = FirstOrderCondition(
        equation.prize * better, equation.effect * better, slope, equation.common * better, equation.rewards_losers
    )
    yield from [dominant] if dominant else [payoffs, condition]
    if start is None:
        return
    if case.auction.lag:
        yield from _bid_from_price(case, ranks)
    elif case.line and start.type is not None:
        yield LinearBid(case.when, start.type, case.line)
    elif not dominant:
        growth = case.factor and joined(derivative(case.factor, kind), kind)
        yield BidFunction(case.when, start, case.factor, growth, case.forcing, case.initial, case.bid, equation.neutral)
    if case.amounts and start.entry is not Entry.NONE:
        if not dominant:
            entry, rate = start.entry if rules.exit else None, _rate(equation, kind, bid) * better
            if case.line:
                rate = (
                    (Formula(kind) - Formula(IMITATED)) * substitute(case.line.rate, {kind: Formula(IMITATED)}) * better
                )
            is_capped = Formula(kind) in case.auction.bids[:2]
            has_overbids = bool(rules.overbid) and not is_capped
            yield NoDeviation(
                condition, rate, entry, start.bid != rules.reserve, has_overbids, not _is_unbounded(case, ranks)
            )
        low, high = (start.type, ranks.best)[:: case.auction.side]
        out, unopposed = (ranks.chance_at(x, start.type) for x in (ranks.beaten, ranks.winning))
        few = gathered(out * unopposed, case.when), gathered(case.auction.size * (1 - out) * unopposed, case.when)
        averages = tuple(_averages(case, out, few[1], ranks))
        price = equation.neutral if case.auction.lag else case.bid
        yield Expectations(case.when, low, high, case.interim, averages, payoffs, price, bool(dominant), few)


def _bid_from_price(case: Bidding, ranks: Ranks) -> Iterator[BidFromPrice]:
    if case.bid is None or case.equation is None or case.equation.neutral is None:
        return
    auction, setter = case.auction, {ranks.type: Formula(IMITATED)}
    behind, lag, density = auction.size - 1 - auction.units, auction.lag, ranks.density(ranks.beaten)
    ways = choices(behind, lag) * lag
    last = joined(ranks.raised(behind - lag) * density, ranks.type)
    between = (ranks.beaten - substitute(ranks.beaten, setter)) ** (lag - 1)
    weight = ways * factorial(lag - 1) * last * (density ** (lag - 1) if auction.draw.is_uniform else ONE)
    joint, scale = ways * between * substitute(last, setter), ranks.raised(behind)
    yield BidFromPrice(
        case.when, case.equation.neutral, behind, joint, scale, auction.draw.is_uniform, weight, case.bid
    )


def _is_unbounded(case: Bidding, ranks: Ranks) -> bool:
    """Whether the bids were shown to grow without end towards the best type."""
    bid = case.bid or ZERO
    try:
        if ranks.best is not None and not substitute(bid.denominator, {ranks.type: ranks.best}):
            return bool(substitute(bid.numerator, {ranks.type: ranks.best}))
        return isinstance(approached(bid, ranks.type, ranks.best, case.auction.side, case.when), int)
    except (Undecided, ZeroDivisionError):
        return False


def _dominant(case: Bidding, payoffs: ChanceOfWinning) -> DominantBid | None:
    """The solver has proved that the prize falls with the rival's bid. Here a reserve price must act as such a bid."""
    assert case.rules is not None and case.equation is not None
    rules, (own, rival) = case.rules, case.auction.stand_ins[:2]
    is_plain = bool(case.amounts) and rules.has_plain_ties and not rules.overbid and not case.equation.effect
    if not is_plain or depends_on(rules.lost, [own.bid, rival.bid]) or case.equation.neutral is None:
        return None
    if rules.exit and rules.reserve is not None:
        is_rival = rules.exit.alone == substitute(rules.won, {rival.bid: rules.reserve})
        if not is_rival or rules.exit.payoff != rules.lost:
            return None
    return DominantBid(payoffs, case.equation.neutral, rules.reserve if rules.exit else None)


def _averages(case: Bidding, out: Formula, one: Formula, ranks: Ranks) -> Iterator[Average]:
    """The bidder's payoff, and then the other amounts. Most of those come from one rank, or from all alike.

    `out` is the chance that a bidder stays out, and `one` the chance of just one bid.
    """
    assert case.rules is not None and case.bid is not None
    given, reserve = case.when & case.auction.draw.strictly_around(Formula(ranks.type)), case.rules.reserve
    fee = case.rules.exit.payoff - case.rules.lost if case.rules.exit else ZERO
    for position, (mean, amount) in enumerate(zip(case.means, case.amounts)):
        if mean is None:
            yield Average(None, None)
            continue
        found = Average(Mean(gathered(mean.fixed, case.when), mean.integrand), amount)
        if not position:
            yield found._replace(density=ranks.density(ranks.beaten))
            continue
        views, bid = case.by_rank[position], {case.auction.stand_ins[0].bid: case.bid}
        for shares in _shares(views[0].parts, ranks) if len({*views}) == 1 else ():
            integrand = total(substitute(share.part, bid) * share.density for share in shares)
            if not found.shares and not gathered(joined(integrand, ranks.type) - mean.integrand, given):
                found = found._replace(shares=shares)
        if mean.fixed and reserve and not gathered(reserve * one - mean.fixed, given):
            found = found._replace(lone=(reserve, one))
        elif mean.fixed and not gathered(case.auction.size * (1 - out) * fee - mean.fixed, given):
            found = found._replace(fee=(fee, gathered(1 - out, given)))
        yield found


def _shares(parts: tuple[Formula, ...], ranks: Ranks) -> Iterator[tuple[Share, ...]]:
    """Ways to divide an amount: into the same part for all, by places, or into both."""
    few, everyone = parts[: ranks.auction.leaders + 1], Share(None, parts[-1], joined(ranks.anyone, ranks.type))
    densities = [joined(ranks.of_place(place), ranks.type) for place in range(1, len(few) + 1)]

    def places(less: Formula) -> Iterator[Share]:
        return (Share(i + 1, part - less, densities[i]) for i, part in enumerate(few) if part != less)

    yield from ((everyone,), tuple(places(ZERO)), (everyone, *places(everyone.part)))


def _rate(equation: Equation, kind: Variable, bid: Variable) -> Formula:
    imitated = {kind: Formula(IMITATED)}
    prize = equation.prize - equation.common + substitute(equation.common, imitated)
    if equation.effect:
        return lowest(prize + equation.effect * substitute(equation.slope, imitated))
    assert equation.neutral is not None
    return substitute(prize, {bid: substitute(equation.neutral, imitated)})
