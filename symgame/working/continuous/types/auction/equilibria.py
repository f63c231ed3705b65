"""The working for an auction. Its formulas are those that the solver has verified."""

from collections.abc import Iterator
from dataclasses import dataclass

from symgame.algebra import Formula, Region, Variable, unknown
from symgame.calculus.functions import derivative, lowest, substitute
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
class FirstOrderCondition(Step):
    prize: Formula
    effect: Formula
    slope: Formula | None  # of the bid against the type


@dataclass(frozen=True)
class BidFunction(Step):
    when: Region
    start: Start
    factor: Formula | None
    forcing: Formula | None
    initial: Formula  # factor·bid at the start
    bid: Formula | None


@dataclass(frozen=True)
class NoDeviation(Step):
    rate: Formula  # at which the payoff grows with the chance of winning, for a type who imitates another
    has_exit: bool
    has_overbids: bool


@dataclass(frozen=True)
class Expectations(Step):
    when: Region
    low: Formula | None  # the types who bid seriously
    high: Formula | None
    interim: Formula | None
    means: tuple[Mean | None, ...]
    amounts: tuple[Formula | None, ...]


KINDS = (ChanceOfWinning, FirstOrderCondition, BidFunction, NoDeviation, Expectations)


def explain_equilibria(answer: Biddings, work: Work) -> Steps:
    """Cases of the parameters that have the same first-order condition share one argument."""
    arguments: dict[Step, list[Step]] = {}
    for case in (case for case in answer.cases if case.equation):
        winning, condition, *rest = _steps(case, answer)
        arguments.setdefault(condition, [winning, condition]).extend(rest)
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
    yield ChanceOfWinning(
        Region.EVERYWHERE if is_shared else case.when, chance, rules.won * better, rules.lost * better, *outside
    )
    slope = None
    if equation.effect:
        slope = joined(substitute(equation.slope, {CHANCE: chance}) * derivative(chance, kind), kind)
    yield FirstOrderCondition(equation.prize * better, equation.effect * better, slope)
    if start is None:
        return
    yield BidFunction(case.when, start, case.factor, case.forcing, case.initial, case.bid)
    if case.amounts and start.entry is not Entry.NONE:
        yield NoDeviation(_rate(equation, kind, bid) * better, rules.exit is not None, bool(rules.overbid))
        low, high = (start.type, ranks.best)[:: case.auction.side]
        means = tuple(mean and Mean(gathered(mean.fixed, case.when), mean.integrand) for mean in case.means)
        yield Expectations(case.when, low, high, case.interim, means, case.amounts)


def _rate(equation: Equation, kind: Variable, bid: Variable) -> Formula:
    imitated = {kind: Formula(IMITATED)}
    if equation.effect:
        return lowest(equation.prize + equation.effect * substitute(equation.slope, imitated))
    assert equation.neutral is not None
    return substitute(equation.prize, {bid: substitute(equation.neutral, imitated)})
