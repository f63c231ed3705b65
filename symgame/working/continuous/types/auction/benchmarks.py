"""What sets a solved auction beside others. Each comparison is checked against the solver's own formulas."""

from contextlib import suppress
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Region, Signs, Undecided, Variable, simplify, where
from symgame.calculus.functions import depends_on, derivative, letters_in, lowest, power, substitute
from symgame.calculus.limits import approached
from symgame.calculus.power_products import gathered
from symgame.calculus.power_sums import joined, power_sum
from symgame.calculus.signs import holds, possible, projected
from symgame.model.continuous.types.auction.game import Auction, AuctionGame, untied
from symgame.solve.continuous.types.auction.bids import Entry, Start
from symgame.solve.continuous.types.auction.cases import Unsolved
from symgame.solve.continuous.types.auction.equilibria import Bidding
from symgame.solve.continuous.types.auction.ranks import Ranks
from symgame.solve.continuous.types.auction.rules import Rules
from symgame.working.continuous.claims import always, covers

MANY = 1000


class Payments(NamedTuple):
    """Of risk-neutral bidders with private values, where the worst type who bids expects nothing."""

    first: Formula  # that type
    is_reserved: bool  # whether worse types stay out
    amount: Formula  # that a type expects
    own_bid: Formula  # the bid, if that is what a winner pays
    total: Formula | None  # expected, over all bidders


class BestRules(NamedTuple):
    """The reserve price or the fee that brings the most revenue."""

    margin: Formula  # 1 − F(v) − v·f(v)
    first: Formula  # its zero: the worst type to admit
    parameter: Variable
    value: Formula
    revenue: Formula | None
    open_to_all: Formula | None  # the revenue if every type bids


class Equivalence(NamedTuple):
    payments: Payments
    is_own_bid: bool  # whether a winner pays their own bid, and nobody pays anything else
    best: BestRules | None
    has_fee: bool
    idle: tuple[Variable, ...]  # parameters that move the bids, but not the expected payments
    do_losers_pay: bool  # their bids, as in a contest, which need have no seller


class RiskAversion(NamedTuple):
    """Winners pay their own bids, which are proved to exceed those of risk-neutral bidders where utility is concave."""

    payments: Payments
    averse: Region  # of the parameters, as are the next two
    neutral: Region = Region.NOWHERE  # where the bids are the same
    loving: Region = Region.NOWHERE  # where they are lower


class NaiveBids(NamedTuple):
    """All bid the value that they expect before winning, and a winner pays the best rival bid."""

    price: Formula  # in the best rival's type
    worth: Formula  # of the object, expected given both types
    margin: Formula  # what a win pays where the two are equal
    too_high: Region  # the types for whom that is negative
    too_low: Region


class Curse(NamedTuple):
    mean: Formula  # of a rival's type
    mean_worse: Formula
    before: Formula  # the expected value of the object
    after: Formula  # on winning
    at_tie: Formula | None = None  # the value if the best rival has the same type, where that is the bid
    shaded: Formula | None = None  # the bid, where a winner pays it and it is proved to be below `after`
    is_naive_loss: bool = False  # whether a winner would pay `before`, were all to bid that
    naive: NaiveBids | None = None


def types_are_values(case: Bidding) -> bool:
    """Whether a type is just what a win is worth to that bidder, or what it costs them, in money."""
    rules, (kind, bid, _) = case.rules, case.auction.stand_ins[0]
    if not rules or rules.common or case.line or depends_on(rules.lost, [kind]):
        return False
    rate = derivative(rules.won, kind)
    return rate == case.auction.side or not (rate + derivative(rules.won, bid))


def is_efficiency(auction: Auction, position: int) -> bool:
    """Whether this report holds just if the best type makes the boldest bid, ties apart."""
    own, rival = auction.stand_ins[:2]
    agreement = (Formula(own.bid) - Formula(rival.bid)) * (Formula(own.type) - Formula(rival.type))
    inside = auction.ranges & untied(auction.rivals, auction.side)
    return auction.units == 1 and not any(
        possible(when & inside & where(agreement, Signs.LT if values[position] else Signs.GT)).cells
        for view in auction.views
        for when, values in view
    )


def limits_in_size(case: Bidding, game: AuctionGame) -> list[Formula | None]:
    """Of the bid and then of each amount, as the bidders become many. Empty unless the bid has a finite limit."""
    auction, given = case.auction, case.when & game.domain
    sizes = [letter for letter in game.parameters if Formula(letter) == auction.size]
    many = game.domain & where(auction.size - MANY, Signs.GT)
    if not sizes or case.bid is None or not depends_on(case.bid, sizes) or not case.start:
        return []
    if case.start.entry is not Entry.ALL or not possible(many).cells or not covers(case.when, many):
        return []

    def limit(amount: Formula | None) -> Formula | None:
        inside = given & auction.draw.strictly_around(Formula(auction.draw.variable))
        with suppress(Undecided, ZeroDivisionError):
            found = None if amount is None else approached(amount, sizes[0], None, 1, inside)
            return found if isinstance(found, Formula) else None
        return None

    return [] if (bid := limit(case.bid)) is None else [bid, *map(limit, case.amounts)]


def benchmark(case: Bidding, game: AuctionGame) -> Equivalence | RiskAversion | Curse | None:
    with suppress(Undecided, Unsolved, ZeroDivisionError):
        if game.better > 0 and not case.line:
            return _benchmark(case, Ranks(case.auction, case.when & game.domain))
    return None


def _benchmark(case: Bidding, ranks: Ranks) -> Equivalence | RiskAversion | Curse | None:
    rules, start, auction = case.rules, case.start, case.auction
    if not rules or not start or start.type is None or start.entry is Entry.NONE or case.bid is None:
        return None
    (kind, bid, _), rival, side = auction.stand_ins[0], auction.stand_ins[1].bid, auction.side
    v, inside = Formula(kind), ranks.given & auction.draw.strictly_around(Formula(kind))
    unpaid = {bid: ZERO, rival: ZERO}
    if rules.common:
        if side < 0 or not always(rules.common, Signs.GT, ranks.given):
            return None
        return _curse(rules, case.bid, ranks)
    if depends_on(rules.lost, [kind]) or (rules.exit and rules.exit.payoff):
        return None
    rate, payments = derivative(rules.won, kind), _payments(start.type, start.entry is Entry.SOME, ranks)
    if rate == side and case.interim is not None:
        # A prize or a cost that is no payment would make the sum of the payments something other than revenue.
        fee = substitute(rules.lost, unpaid) if rules.exit else ZERO
        is_standard = substitute(rules.won, unpaid) - v * side == fee == substitute(rules.lost, unpaid)
        gap = (v * ranks.winning - payments.amount) * side - case.interim
        if is_standard and not gathered(joined(gap, kind), inside):
            is_own_bid = rules.won == (v - Formula(bid)) * side and not rules.lost
            felt = letters_in([payments.amount, payments.first, ranks.beaten, auction.size, v])
            idle = tuple(sorted(letters_in([case.bid]) - felt))
            return Equivalence(
                payments, is_own_bid, _best(start, ranks), bool(fee), idle, depends_on(rules.lost, [bid])
            )
        return None
    is_margin = not rate + derivative(rules.won, bid) and not depends_on(rules.won, [rival]) and not rules.lost
    if side > 0 and is_margin and not rules.exit and case.equation and case.equation.neutral == v:
        excess = gathered(joined(case.bid - payments.own_bid, kind), inside)
        return _risk_aversion(payments, excess, derivative(rate, kind), ranks)
    return None


def _risk_aversion(payments: Payments, excess: Formula, curvature: Formula, ranks: Ranks) -> RiskAversion | None:
    """Divides the parameters by the sign of the excess over the risk-neutral bid, if the curvature agrees with it."""
    v, bid = Formula(ranks.type), Formula(ranks.auction.stand_ins[0].bid)
    inside = ranks.given & ranks.auction.draw.strictly_around(v)

    def is_proved(signs: Signs, when: Region) -> bool:
        gaining = inside & when & where(v - bid, Signs.GT)
        return always(-curvature, signs, gaining) and always(excess, signs, inside & when)

    if is_proved(Signs.GT, Region.EVERYWHERE):
        return RiskAversion(payments, Region.EVERYWHERE)
    parts = {
        signs: simplify(possible(projected(holds(excess, signs) & inside, [ranks.type])), ranks.given)
        for signs in (Signs.GT, Signs.EQ, Signs.LT)
    }
    averse, neutral, loving = parts.values()
    if averse.cells and covers(averse | neutral | loving, ranks.given) and all(map(is_proved, parts, parts.values())):
        return RiskAversion(payments, averse, neutral, loving)
    return None


def _curse(rules: Rules, equilibrium: Formula, ranks: Ranks) -> Curse:
    auction, v = ranks.auction, Formula(ranks.type)
    bid, rival = auction.stand_ins[0].bid, auction.stand_ins[1]
    inside = ranks.given & auction.draw.strictly_around(v)
    mean = ranks.integral(v * ranks.density(ranks.beaten), ranks.worst, ranks.best)
    own, weight = substitute(rules.won, {bid: ZERO, rival.bid: ZERO}), rules.common * (auction.size - 1)
    before, after = own + weight * mean, own + weight * ranks.mean_worse
    found, price = Curse(mean, ranks.mean_worse, before, after), own - rules.won
    with suppress(Undecided):
        # The naive bids must be allowed, and rank the bidders by their types.
        is_ranked = always(derivative(own, ranks.type), Signs.GT, inside)
        can_be_naive = is_ranked and covers(auction.bids.around(before), inside)
        if price == Formula(bid) and not rules.lost:
            found = found._replace(is_naive_loss=can_be_naive)
            if always(gathered(joined(after - equilibrium, ranks.type), inside), Signs.GT, inside):
                found = found._replace(shaded=equilibrium)
        at_tie = own + rules.common * ranks.rivals_total
        if price == Formula(rival.bid) and not rules.lost and always(at_tie - equilibrium, Signs.EQ, inside):
            found, theirs = found._replace(at_tie=at_tie), {ranks.type: Formula(rival.type)}
            worth, margin = own + rules.common * substitute(ranks.rivals_total, theirs), lowest(at_tie - before)
            too_high, too_low = (simplify(holds(margin, x) & inside, inside) for x in (Signs.LT, Signs.GT))
            if can_be_naive and too_high.cells and too_low.cells:
                found = found._replace(naive=NaiveBids(substitute(before, theirs), worth, margin, too_high, too_low))
    return found


def _best(start: Start, ranks: Ranks) -> BestRules | None:
    """Where a parameter of the rules alone sets the worst type who bids, and can make it the best."""
    v, auction = Formula(ranks.type), ranks.auction
    if auction.side < 0 or start.gain is None:
        return None
    own = letters_in([start.gain]) - letters_in([ranks.beaten, auction.size, v])
    margin = 1 - ranks.beaten - v * ranks.density(ranks.beaten)
    if len(own) != 1 or (best := _falling_through_zero(margin, ranks)) is None:
        return None
    parameter, gain = own.pop(), ranks.at(joined(start.gain, ranks.type), best)
    rate = derivative(gain, parameter)
    if depends_on(rate, [parameter]) or not covers(auction.draw.strictly_around(best), ranks.given):
        return None
    value = gathered(lowest(Formula(parameter) - gain / rate), ranks.given)
    if not possible(ranks.given & holds(Formula(parameter) - value, Signs.EQ)).cells:
        return None
    everyone = None if ranks.worst is None else _payments(ranks.worst, False, ranks).total
    return BestRules(margin, best, parameter, value, _payments(best, True, ranks).total, everyone)


def _falling_through_zero(margin: Formula, ranks: Ranks) -> Formula | None:
    """The type below which the margin is positive and above which it is negative, if that has a closed form."""
    v, given = Formula(ranks.type), ranks.given
    for line in (margin, lowest(margin / ranks.density(ranks.beaten))):
        slope = derivative(line, ranks.type)
        if not depends_on(slope, [ranks.type]) and always(slope, Signs.LT, given):
            return lowest(v - line / slope)
    found = power_sum(margin, ranks.type)
    terms = {p: c for (p, q), c in found.terms.items() if not q} if found else {}
    if not found or found.base != v or ranks.worst != ZERO or len(found.terms) != 2 or len(terms) != 2:
        return None
    constant = terms.pop(ZERO, ZERO)
    exponent, coefficient = terms.popitem()
    is_falling = all(always(x, Signs.GT, given) for x in (constant, exponent, -coefficient))
    return power(-constant / coefficient, 1 / exponent) if is_falling else None


def _payments(first: Formula, is_reserved: bool, ranks: Ranks) -> Payments:
    kind, chance, v = ranks.type, ranks.winning, Formula(ranks.type)
    inside = ranks.given & ranks.auction.draw.strictly_around(v)
    area = first * ranks.chance_at(chance, first) + ranks.integral(v * ranks.density(chance), first, v)
    amount, own_bid = (gathered(joined(x, kind), inside) for x in (area, area / chance))
    total = None
    with suppress(Undecided):
        total = gathered(ranks.integral(amount * ranks.anyone, first, ranks.best), ranks.given)
    return Payments(first, is_reserved, amount, own_bid, total)
