"""A linear bid function, where the bid also sets the demand and so the differential equation is not linear.

The winner gains w(v, b), which is linear in the type. If G is a power of the distance from the worst type, the
first-order condition is a polynomial identity in the line's slope. A type v who bids like z then gains at v − z times
the rate of growth of G(z)·∂w/∂v, so no bid in the range of the line gains if that rate is positive.
"""

from collections.abc import Iterator
from typing import NamedTuple

from symgame.algebra import Formula, Signs, Variable, total, unknown, where
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.solve.continuous.types.auction.bids import Bidder
from symgame.solve.continuous.types.auction.cases import Unsolved

SLOPE = unknown("slope of the bid", -1400)
NO_LINE = "the differential equation is not linear in the bid, and no line was proved to be an equilibrium"


class Line(NamedTuple):
    first: Formula  # the bid of the worst type, to whom a win is worth nothing
    whole_terms: tuple[Formula, ...]  # of the first-order condition, in SLOPE
    terms: tuple[Formula, ...]  # without their common factor
    slope: Formula
    bid: Formula
    rate: Formula  # at which G·∂w/∂v grows with G


def linear_bid(bidder: Bidder) -> Line:
    rules, ranks, case, auction = bidder.rules, bidder.ranks, bidder.case, bidder.auction
    v, b, side, prize = bidder.v, bidder.b, bidder.side, rules.won - rules.lost
    ends = [end for end in auction.bids[:2] if end is not None]
    is_plain = not (rules.exit or rules.overbid or rules.common or any(depends_on(end, [v]) for end in ends))
    if not is_plain or ranks.degree is None or ranks.worst is None or ranks.best is None:
        raise Unsolved(NO_LINE)
    distance, exponent = Formula(v) - ranks.worst, ranks.degree * (auction.size - 1)
    for first, _ in _roots(substitute(prize, {v: ranks.worst}), b, v):
        tried = {b: first + Formula(SLOPE) * distance}
        terms = [substitute(x, tried) for x in (exponent * prize, distance * Formula(SLOPE) * derivative(prize, b))]
        for slope, factor in _roots(residual := total(terms), SLOPE, v):
            bid, gain = first + slope * distance, derivative(prize, v)
            rate = substitute(gain + derivative(gain, b) * slope * distance / exponent, {b: bid})
            bolder = where((Formula(b) - substitute(bid, {v: ranks.best})) * side, Signs.GT)
            if (
                case.always(slope, Signs.GT)
                and case.always(rate * side, Signs.GT, bidder.types)
                and case.always(derivative(prize, b) * side, Signs.LE, bidder.types & bidder.allowed & bolder)
                and all(
                    end is None or case.always((bid - end) * way, Signs.GT, bidder.types)
                    for end, way in ((auction.bids.low, 1), (auction.bids.high, -1))
                )
            ):
                whole = (prize * derivative(ranks.winning, v), derivative(prize, b) * Formula(SLOPE) * ranks.winning)
                whole_terms = tuple(substitute(term, tried) for term in whole)
                return Line(
                    first, whole_terms, tuple(-side * term * factor / residual for term in terms), slope, bid, rate
                )
    raise Unsolved(NO_LINE)


def _roots(formula: Formula, letter: Variable, kind: Variable) -> Iterator[tuple[Formula, Formula]]:
    """Those that hold for every type, each with its linear factor."""
    for factor, _ in formula.numerator.factored()[1]:
        if factor.degree(letter) == 1 and not depends_on(factor, [kind]):
            constant, slope = factor.coefficients(letter)
            yield -constant / slope, factor
