"""What sets a solved auction beside others. Each comparison is checked against the solver's own formulas."""

from contextlib import suppress
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Signs, Undecided, where
from symgame.calculus.functions import depends_on, derivative, letters_in, substitute
from symgame.calculus.power_products import gathered
from symgame.calculus.power_sums import joined
from symgame.calculus.signs import holds, possible
from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.solve.continuous.types.auction.bids import Entry
from symgame.solve.continuous.types.auction.cases import Unsolved
from symgame.solve.continuous.types.auction.equilibria import Bidding
from symgame.solve.continuous.types.auction.ranks import Ranks
from symgame.working.continuous.claims import always, covers


class Payments(NamedTuple):
    """Of risk-neutral bidders with private values, where the worst type who bids expects nothing."""

    first: Formula  # that type
    is_reserved: bool  # whether worse types stay out
    amount: Formula  # that a type expects
    own_bid: Formula  # the bid, if that is what a winner pays
    total: Formula | None  # expected, over all bidders


class Equivalence(NamedTuple):
    payments: Payments
    is_own_bid: bool  # whether a winner pays their own bid, and nobody pays anything else
    best: tuple[Formula, Formula] | None  # 1 − F(v) − v·f(v), and its zero: the worst type to admit for most revenue


class RiskAversion(NamedTuple):
    """Winners pay their own bids, which are proved to exceed those of risk-neutral bidders."""

    payments: Payments


class Curse(NamedTuple):
    mean: Formula  # of a rival's type
    mean_worse: Formula
    before: Formula  # the expected value of the object
    after: Formula  # on winning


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
        mean = ranks.integral(v * ranks.density(ranks.beaten), ranks.worst, ranks.best)
        own, weight = substitute(rules.won, unpaid), rules.common * (auction.size - 1)
        return Curse(mean, ranks.mean_worse, own + weight * mean, own + weight * ranks.mean_worse)
    if depends_on(rules.lost, [kind]) or (rules.exit and rules.exit.payoff):
        return None
    rate, payments = derivative(rules.won, kind), _payments(start.type, start.entry is Entry.SOME, ranks)
    if rate == side and case.interim is not None:
        # A prize or a cost that is no payment would make the sum of the payments something other than revenue.
        fee = substitute(rules.lost, unpaid) if rules.exit else ZERO
        is_standard = substitute(rules.won, unpaid) - v * side == fee == substitute(rules.lost, unpaid)
        gap = (v * ranks.winning - payments.amount) * side - case.interim
        if is_standard and not gathered(joined(gap, kind), inside):
            return Equivalence(
                payments, rules.won == (v - Formula(bid)) * side and not rules.lost, _best(payments, ranks)
            )
        return None
    is_margin = not rate + derivative(rules.won, bid) and not depends_on(rules.won, [rival]) and not rules.lost
    if side > 0 and is_margin and not rules.exit and case.equation and case.equation.neutral == v:
        is_concave = always(derivative(rate, kind), Signs.LT, inside & where(v - Formula(bid), Signs.GT))
        if is_concave and always(gathered(joined(case.bid - payments.own_bid, kind), inside), Signs.GT, inside):
            return RiskAversion(payments)
    return None


def _best(payments: Payments, ranks: Ranks) -> tuple[Formula, Formula] | None:
    """Where a parameter of the rules alone sets the worst type who bids, and can make it the best."""
    v, auction = Formula(ranks.type), ranks.auction
    own = letters_in([payments.first]) - letters_in([ranks.beaten, auction.size])
    margin = 1 - ranks.beaten - v * ranks.density(ranks.beaten)
    slope = derivative(margin, ranks.type)
    if auction.side < 0 or len(own) != 1 or depends_on(slope, [ranks.type]) or not always(slope, Signs.LT, ranks.given):
        return None
    best = v - margin / slope
    is_reached = possible(ranks.given & holds(payments.first - best, Signs.EQ)).cells
    return (margin, best) if is_reached and covers(auction.draw.strictly_around(best), ranks.given) else None


def _payments(first: Formula, is_reserved: bool, ranks: Ranks) -> Payments:
    kind, chance, v = ranks.type, ranks.winning, Formula(ranks.type)
    inside = ranks.given & ranks.auction.draw.strictly_around(v)
    area = first * ranks.chance_at(chance, first) + ranks.integral(v * ranks.density(chance), first, v)
    amount, own_bid = (gathered(joined(x, kind), inside) for x in (area, area / chance))
    total = None
    with suppress(Undecided):
        total = gathered(ranks.integral(amount * ranks.anyone, first, ranks.best), ranks.given)
    return Payments(first, is_reserved, amount, own_bid, total)
