"""The symmetric increasing equilibrium of an auction, for each case of the parameters, with what it pays."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import permutations

from symgame.algebra import ONE, ZERO, Formula, Region, Undecided, Variable, equalities, simplify, without
from symgame.algebra.decide import TwoAnswers
from symgame.algebra.meter import own_caches
from symgame.calculus.functions import derivative, substitute
from symgame.calculus.integration import NoClosedForm, Piece
from symgame.calculus.power_products import gathered
from symgame.calculus.signs import possible, with_values
from symgame.model.continuous.types.auction.game import Auction, AuctionGame, sets_demand
from symgame.solve.answers import Question
from symgame.solve.continuous.types.auction.bids import CHANCE, Bidder, Entry, Equation, Start
from symgame.solve.continuous.types.auction.cases import Case, Unsolved
from symgame.solve.continuous.types.auction.expectations import (
    ByRank,
    Mean,
    amount_by_rank,
    amount_mean,
    interim_payoff,
    payoff_mean,
)
from symgame.solve.continuous.types.auction.lines import Line, linear_bid
from symgame.solve.continuous.types.auction.rules import Rules, rules_of
from symgame.solve.continuous.types.equilibria import why_it_stopped
from symgame.solve.work import OutOfBudget, Work

UNDECIDED = "a sign or an identity could not be decided"
NO_BOUNDARY = (
    "No type is the worst, so the differential equation has no boundary value. Its solutions with more cautious bids "
    "are equilibria too, and are not listed. A reserve price would rule them out."
)
NO_CLOSED_FORM = "no closed form was found for its integral"


@dataclass
class Bidding:
    """The work on one case of the parameters, as far as it got. It is an equilibrium if it has `amounts`."""

    when: Region
    auction: Auction  # with the values that the case fixes
    rules: Rules | None = None
    chance: Formula | None = None  # of having a type that wins
    equation: Equation | None = None
    start: Start | None = None
    factor: Formula | None = None  # the integrating factor
    forcing: Formula | None = None  # the derivative of factor·bid
    initial: Formula = ZERO  # its value at the start
    line: Line | None = None  # if the bid was found by trying one
    bid: Formula | None = None  # of a type who bids seriously
    is_only_one: bool = False  # among all symmetric pure equilibria
    interim: Formula | None = None  # what such a type expects
    amounts: tuple[Formula | None, ...] = ()  # a bidder's payoff, the bystanders' and the reports
    means: tuple[Mean | None, ...] = ()  # the integrals behind them
    by_rank: tuple[tuple[ByRank, ...], ...] = ()  # what each is, before averaging
    gaps: tuple[str, ...] = ()


@dataclass(frozen=True)
class Biddings:
    game: AuctionGame
    question: Question
    cases: tuple[Bidding, ...]
    stopped: str = ""

    @property
    def families(self) -> list[Bidding]:
        return [case for case in self.cases if case.amounts]

    @property
    def missing(self) -> str:
        return " ".join(dict.fromkeys(filter(None, [*(gap for case in self.cases for gap in case.gaps), self.stopped])))

    @property
    def rules_out_others(self) -> bool:
        return not self.stopped and all(case.amounts and case.is_only_one for case in self.cases)


@own_caches()
def solve(game: AuctionGame, question: Question, work: Work) -> Biddings:
    found: list[Bidding] = []
    try:
        with work.counting_decisions():
            found += _cases(game, game.domain)
            found = [replace(case, when=simplify(case.when, game.domain)) for case in _with_edges(found, game.domain)]
    except (OutOfBudget, Undecided) as error:
        return Biddings(game, question, tuple(found), why_it_stopped(error, work))
    order = [Entry.SOME, Entry.ALL, Entry.NONE]
    found.sort(key=lambda case: (not case.amounts, order.index(case.start.entry) if case.start else 0))
    return Biddings(game, question, tuple(found))


def _cases(game: AuctionGame, region: Region) -> Iterator[Bidding]:
    values = {letter: value for letter, value in equalities(region).items() if not letter.call}
    found = Bidding(region, _with_values(game.auction, values))
    try:
        _derive(found, game, Case(with_values(region, values)))
    except TwoAnswers as split:
        for part in (region & split.region, without(region, split.region)):
            for cell in simplify(possible(part)).cells:
                yield from _cases(game, Region((cell,)))
        return
    except NoClosedForm:
        found.gaps = (f"The work stops at the bid function: {NO_CLOSED_FORM}.",)
    except (Unsolved, Undecided, ZeroDivisionError) as error:
        found.gaps = (f"The work stops, since {error if isinstance(error, Unsolved) else UNDECIDED}.",)
    yield found


def _derive(found: Bidding, game: AuctionGame, case: Case) -> None:
    rules = found.rules = rules_of(found.auction, game.better, case)
    bidder = Bidder(found.auction, rules, case)
    found.chance = bidder.ranks.winning
    if sets_demand(rules.won, found.auction.stand_ins[0]):
        line = linear_bid(bidder)
        found.equation = Equation(rules.won, derivative(rules.won, bidder.b) * Formula(CHANCE), None)
        found.line, found.bid, found.start = line, line.bid, Start(Entry.ALL, bidder.ranks.worst, line.first, True)
        _add_amounts(found, game, bidder, found.start)
        return
    equation = found.equation = bidder.equation()
    bidder.prove_single_crossing(equation)
    start = bidder.start(equation)
    bid = ZERO
    if start.entry is not Entry.NONE:
        bidder.prove_start(equation, start)
        found.start = start
        if equation.effect:
            found.factor = bidder.integrating_factor(equation)
            found.forcing = bidder.forcing(equation, found.factor)
            found.initial = bidder.initial(start, found.factor)
            bid = bidder.solution(start, found.factor, found.forcing)
        else:
            bid = equation.neutral or ZERO
            bid = bidder.bid_for_price(bid) if found.auction.lag else bid
        bidder.verify(equation, bid)
        found.bid = bid
    found.start, found.is_only_one = start, bidder.is_only_one(equation)
    if start.type is None and start.is_neutral and equation.effect:
        found.is_only_one, found.gaps = False, (NO_BOUNDARY,)
    _add_amounts(found, game, bidder, start)


def _add_amounts(found: Bidding, game: AuctionGame, bidder: Bidder, start: Start) -> None:
    ranks, given, bid = bidder.ranks, bidder.case.given, found.bid
    price = found.equation.neutral if found.equation and found.auction.lag else bid  # as expected at a tie
    names = ["payoff of a bidder", *(f"payoff of {game.players[i]}" for i in game.bystanders), *game.reports]
    for position, name in enumerate(names):
        mean = amount = None
        by_rank: tuple[ByRank, ...] = ()
        try:
            if position:
                mean = amount_mean(bidder, start, bid or ZERO, position)
                by_rank = amount_by_rank(bidder, start, position)
            else:
                interim = (
                    ZERO if price is None else gathered(interim_payoff(bidder, start, price), given & bidder.types)
                )
                found.interim = interim * game.better
                mean = Mean(*(part * game.better for part in payoff_mean(bidder, start, interim)))
            amount = gathered(mean.fixed + ranks.integral(mean.integrand, start.type, ranks.best), given)
        except (Unsolved, Undecided, ZeroDivisionError) as error:
            why = error if isinstance(error, Unsolved) else NO_CLOSED_FORM
            found.gaps += (f"The work stops at the expected {name}: {why}.",)
        found.by_rank += (by_rank,)
        found.means += (mean,)
        found.amounts += (amount,)


def _with_values(auction: Auction, values: Mapping[Variable, Formula]) -> Auction:
    if not values:
        return auction

    def put(end: Formula | None) -> Formula | None:
        return end and substitute(end, values)

    draw, bids = auction.draw, auction.bids
    cdf = tuple((with_values(when, values), substitute(value, values)) for when, value in draw.cdf)
    with_ties, *views = (
        tuple(
            Piece(part, tuple(substitute(x, values) for x in amounts))
            for when, amounts in view
            if (part := with_values(when, values)).cells
        )
        for view in (auction.with_ties, *auction.views)
    )
    size = substitute(auction.size, values)
    stand_ins = tuple(each._replace(weight=substitute(each.weight, values)) for each in auction.stand_ins)
    return auction._replace(
        size=size,
        draw=draw._replace(low=put(draw.low), high=put(draw.high), cdf=cdf),
        bids=bids._replace(low=put(bids.low), high=put(bids.high)),
        stand_ins=stand_ins[: auction.leaders + 1] if size == auction.leaders + ONE else stand_ins,
        views=tuple(views),
        with_ties=with_ties,
    )


def _with_edges(cases: list[Bidding], domain: Region) -> list[Bidding]:
    """A case joins another whose formulas give its own there."""
    for edge, host in permutations(cases, 2):
        if (edge.gaps, edge.is_only_one) == (host.gaps, host.is_only_one):
            values = {letter: value for letter, value in equalities(edge.when).items() if not letter.call}
            with suppress(ZeroDivisionError):
                if [x and substitute(x, values) for x in _results(host)] == _results(edge):
                    wider = replace(host, when=simplify(host.when | edge.when, domain) & domain)
                    return _with_edges([wider if c is host else c for c in cases if c is not edge], domain)
    return cases


def _results(case: Bidding) -> list[Formula | None]:
    return [case.start and case.start.type, case.bid, *case.amounts]
