"""Expected payoffs and reports under an increasing bid function.

A report must be a sum of parts, each in the type and bid of one bidder: one of the first few, or one of the rest. Each
part is then one integral against the density of that order statistic.
"""

from typing import NamedTuple

from symgame.algebra import ONE, ZERO, Formula, Kind, Region, Signs, intersection, total
from symgame.calculus.functions import depends_on, derivative, letters_in, lowest, substitute
from symgame.calculus.integration import Piece
from symgame.calculus.power_sums import joined
from symgame.calculus.signs import holds, with_values
from symgame.model.continuous.types.auction.game import Auction, StandIn, in_order, untied
from symgame.solve.continuous.types.auction.bids import Bidder, Entry, Start
from symgame.solve.continuous.types.auction.cases import Unsolved

NO_SUM = "it is no sum of parts for the first few bidders and each of the rest"


class Mean(NamedTuple):
    """An expected value: a fixed part, and an integral over the types who bid seriously."""

    fixed: Formula
    integrand: Formula


class ByRank(NamedTuple):
    """An amount where all bid seriously: a constant, and parts in the type and the bid of one bidder."""

    constant: Formula
    parts: tuple[Formula, ...]  # of each of the first few and, if there can be more, of each of the rest
    fewer: tuple[Formula, ...]  # the amount with no serious bid and with one, if those are the only exceptions


def interim_payoff(bidder: Bidder, start: Start, bid: Formula) -> Formula:
    """Of a type who bids seriously."""
    rules, ranks, v = bidder.rules, bidder.ranks, Formula(bidder.v)
    chance, unopposed = ranks.winning, ranks.chance_at(ranks.winning, start.type)
    density, found = ranks.density(chance), rules.exit.alone * unopposed if rules.exit else ZERO
    for payoff, odds, ends in (
        (rules.won, chance - unopposed, (start.type, v)),
        (rules.lost, 1 - chance, (v, ranks.best)),
    ):
        own, weight, price = _apart(payoff, bidder)
        found += own * odds + weight * ranks.integral(substitute(price, {bidder.y: bid}) * density, *ends)
    if rules.common:
        found += rules.common * ranks.integral(ranks.rivals_total * density, start.type, v)
    return joined(substitute(found, {bidder.b: bid}), bidder.v)


def _apart(payoff: Formula, bidder: Bidder) -> tuple[Formula, Formula, Formula]:
    """The part without the rival's bid, and the rest as a weight times a formula in that bid alone."""
    own, rate = substitute(payoff, {bidder.y: ZERO}), derivative(payoff, bidder.y)
    if not depends_on(rate, [bidder.v, bidder.b]):
        return own, ONE, lowest(payoff - own)
    if depends_on(rate, [bidder.y]):
        raise Unsolved("it mixes the bidder's type with a rival's bid")
    return own, rate, Formula(bidder.y)


def payoff_mean(bidder: Bidder, start: Start, interim: Formula) -> Mean:
    ranks, outside = bidder.ranks, bidder.rules.exit
    density = ranks.density(ranks.beaten)
    out = ranks.integral(outside.payoff * density, ranks.worst, start.type) if outside else ZERO
    return Mean(out, joined(interim * density, bidder.v))


def amount_mean(bidder: Bidder, start: Start, bid: Formula, position: int) -> Mean:
    """Of a report, or of the payoff of a player who does not bid."""
    means = [_in_one_view(bidder, view, start, position) for view in bidder.auction.views]
    fixed, integrand = (total(parts) / len(means) for parts in zip(*means))
    return Mean(lowest(fixed), joined(substitute(integrand, {bidder.b: bid}), bidder.v))


def amount_by_rank(bidder: Bidder, start: Start, position: int) -> tuple[ByRank, ...]:
    """One for each view, once `amount_mean` has shown that the amount is such a sum."""
    stand_ins, found = _ranking(bidder.auction), []
    for view in () if start.entry is Entry.NONE else bidder.auction.views:
        constant, parts = _parts(whole := _amount(bidder, view, len(stand_ins), position), stand_ins, len(stand_ins))
        fewer: tuple[Formula, ...] = ()
        if start.entry is Entry.SOME and _amount(bidder, view, 2, position) == whole:
            fewer = tuple(_amount(bidder, view, serious, position) for serious in (0, 1))
        shown = zip(parts[: bidder.auction.leaders + 2], stand_ins)
        found.append(ByRank(constant, tuple(part / each.weight for part, each in shown), fewer))
    return tuple(found)


def _ranking(auction: Auction) -> tuple[StandIn, ...]:
    return (auction.stand_ins[0], *auction.rivals)


def _in_one_view(bidder: Bidder, view: tuple[Piece, ...], start: Start, position: int) -> Mean:
    """With the bid still a letter. The amount has one formula if nobody bids, one if one does, and one if more do."""
    ranks, size, stand_ins = bidder.ranks, bidder.auction.size, _ranking(bidder.auction)
    few = bidder.auction.leaders + 1

    def parts(serious: int) -> tuple[Formula, list[Formula]]:
        return _parts(_amount(bidder, view, serious, position), stand_ins, serious)

    if start.entry is not Entry.ALL and few > 2:
        raise Unsolved("it has a case for each number of bids")
    if start.entry is Entry.NONE:
        return Mean(parts(0)[0], ZERO)
    out, unopposed = (ranks.chance_at(chance, start.type) for chance in (ranks.beaten, ranks.winning))
    nobody, one = out * unopposed, size * (1 - out) * unopposed
    densities, anyone = [ranks.of_place(place + 1) for place in range(few)], ranks.anyone
    constant, shares = parts(len(stand_ins))
    fixed, rest = constant * (1 - nobody - one), shares[few:]
    integrand = total(part * density for part, density in zip(shares, densities)) - shares[0] * anyone * unopposed
    if start.entry is Entry.SOME:
        alone, (sole,) = parts(1)
        fixed, integrand = fixed + parts(0)[0] * nobody + alone * one, integrand + sole * anyone * unopposed
    if rest:
        third, last = (each.weight for each in stand_ins[few:])
        if rest[0] / third != rest[1] / last:
            raise Unsolved(NO_SUM)
        step = ZERO  # what one more serious bid adds, besides its own part
        if start.entry is Entry.SOME:
            (partly, mixed), (least, pair) = parts(3), parts(2)
            step = (partly - least) / third
            if mixed != shares[:3] or pair != mixed[:2] or constant != least + step * (size - 2):
                raise Unsolved(NO_SUM)
        fixed -= step * (size - 2) * (1 - nobody - one)
        integrand += (rest[0] / third + step) * (anyone - total(densities))
    if any(letter.kind is Kind.FREE for letter in letters_in([fixed, integrand]) - {bidder.v, bidder.b}):
        raise Unsolved(NO_SUM)
    return Mean(fixed, integrand)


def _amount(bidder: Bidder, view: tuple[Piece, ...], serious: int, position: int) -> Formula:
    """Where the stand-ins are in their order, and the first few bid seriously."""
    auction, rules = bidder.auction, bidder.rules
    stand_ins, side = _ranking(auction), auction.side
    idle = {each.bid: rules.exit.bid for each in stand_ins[serious:] if rules.exit}
    region = intersection(
        [
            auction.ranges,
            in_order(stand_ins, side),
            untied(stand_ins[:serious], side),
            *(_on_path(bidder, each) for each in stand_ins[:serious]),
            *(holds(Formula(letter) - value, Signs.EQ) for letter, value in idle.items()),
        ]
    )
    if (amount := bidder.case.one_formula(view, region, position)) is None:
        bidder.case.divide_by(view)
        raise Unsolved("it has cases of its own")
    return substitute(amount, idle)


def _on_path(bidder: Bidder, stand_in: StandIn) -> Region:
    reserve, bid = bidder.rules.reserve, Formula(stand_in.bid)
    inside = Region.EVERYWHERE if reserve is None else holds((bid - reserve) * bidder.side, Signs.GT)
    return inside & with_values(bidder.allowed, {bidder.v: Formula(stand_in.type), bidder.b: bid})


def _parts(amount: Formula, stand_ins: tuple[StandIn, ...], serious: int) -> tuple[Formula, list[Formula]]:
    """A constant, and a part for each serious bidder, written in the first one's letters."""
    letters = [letter for each in stand_ins for letter in each[:2]]
    if depends_on(amount.denominator, letters):
        raise Unsolved(NO_SUM)
    variables = amount.numerator.variables
    terms = [Formula.from_terms(variables, [term]) / amount.denominator for term in amount.numerator.terms()]
    constant = total(term for term in terms if not depends_on(term, letters))
    parts = [total(term for term in terms if depends_on(term, each[:2])) for each in stand_ins[:serious]]
    if constant + total(parts) != amount:
        raise Unsolved(NO_SUM)
    own = stand_ins[0]
    names = ({each.type: Formula(own.type), each.bid: Formula(own.bid)} for each in stand_ins)
    return constant, [substitute(part, renaming) for part, renaming in zip(parts, names)]
