"""What an auction pays one bidder who comes first, who does not, and who stays out.

A bid is *serious* if it can win: it passes the reserve price, or pays the entry fee. Any other bid *stays out*.
"""

from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Kind, Region, Signs, Variable, where
from symgame.calculus.functions import RUIN, depends_on, letters_in, substitute
from symgame.calculus.integration import Piece
from symgame.calculus.signs import holds, never, possible, with_values
from symgame.model.continuous.types.auction.game import Auction, untied
from symgame.solve.continuous.types.auction.cases import Case, Unsolved

MANY_CASES = "the payoff has more cases than winning, losing and staying out"


class Exit(NamedTuple):
    bids: Region  # the best of those that stay out
    bid: Formula  # one of them
    payoff: Formula  # from that one
    alone: Formula  # from a serious bid, if all rivals stay out
    is_any: bool  # whether other such bids are as good


class Rules(NamedTuple):
    """In the bidder's type and bid, and the rival's bid, which stands for the one that sets the price.

    Payoffs are to be maximised.
    """

    won: Formula
    lost: Formula
    reserve: Formula | None  # where serious bids begin; None if they have no such end
    serious: Region  # in the bid
    exit: Exit | None
    overbid: tuple[Piece, ...]  # what winning pays with a bid beyond one's type, if that has formulas of its own
    has_fair_ties: bool = False  # whether a tie is a lottery between winning and losing
    has_plain_ties: bool = False  # whether it is that, a win or a loss
    common: Formula = ZERO  # a winner also gets this times the sum of the rivals' types


def rules_of(auction: Auction, better: int, case: Case) -> Rules:
    own, rival = auction.stand_ins[:2]
    views = (auction.with_ties,) if auction.with_ties else auction.views
    pieces = [Piece(when, (values[0] * better,)) for when, values in views[0]]
    reserve, is_closed = _reserve(auction, pieces, case)
    for signs in (Signs.GE, Signs.GT) if is_closed else (Signs.GT,):
        bid = Formula(own.bid)
        serious = Region.EVERYWHERE if reserve is None else holds((bid - reserve) * auction.side, signs)
        if found := _with_serious(auction, pieces, reserve, serious, case):
            won, common = _apart_from_rival_types(auction, found.won, case)
            hidden = letters_in([won, found.lost]) - {own.type, own.bid, auction.price_setter.bid}
            if any(letter.kind is Kind.FREE for letter in hidden) or RUIN in (won + found.lost).variables:
                break
            if auction.lag or common:
                won = substitute(won, {auction.price_setter.bid: Formula(rival.bid)})
                return _checked(found._replace(won=won, common=common), auction)
            ties = [Piece(when, (values[0] * better,)) for view in views for when, values in view]
            fair, plain = (_ties_are_lotteries(auction, found, ties, case, x) for x in (Signs.GT, Signs.GE))
            return found._replace(has_fair_ties=fair, has_plain_ties=plain)
    case.divide_by(pieces)
    raise Unsolved(MANY_CASES)


def _apart_from_rival_types(auction: Auction, won: Formula, case: Case) -> tuple[Formula, Formula]:
    if (parts := auction.without_rival_types(won)) is None:
        raise Unsolved(MANY_CASES)
    for each in auction.rivals if parts[1] else ():
        if not depends_on(won, [each.type]) and not case.always(auction.size - 2, Signs.EQ):
            raise Unsolved("the prize depends on the types of some rivals and not of others")
    return parts


def _checked(rules: Rules, auction: Auction) -> Rules:
    """Common values, and a price that is set behind the best losing bid, each combine with little else."""
    feature = "common values" if rules.common else "a price that is set behind the best losing bid"
    if rules.exit or rules.overbid:
        raise Unsolved(f"the method does not take {feature} together with a reserve price, a fee or a budget")
    if rules.common and auction.leaders > 1:
        raise Unsolved("the method takes common values only where the two best bids settle the result")
    own, rival = (each.bid for each in auction.stand_ins[:2])
    if auction.lag and (depends_on(rules.won, [own]) or depends_on(rules.lost, [own, auction.price_setter.bid, rival])):
        raise Unsolved(f"the method does not take {feature} together with any other payment")
    return rules


def _reserve(auction: Auction, pieces: list[Piece], case: Case) -> tuple[Formula | None, bool]:
    """The boldest fixed bid at which the rules change, and whether it can be made."""
    bid, (end, is_closed) = auction.stand_ins[0].bid, auction.most_cautious
    for polynomial in dict.fromkeys(f for piece in pieces for f in piece.when.polynomials):
        if polynomial.degree(bid) == 1 and [v for v in letters_in([polynomial]) if v.kind is Kind.FREE] == [bid]:
            constant, slope = polynomial.coefficients(bid)
            if end is None or not case.always((-constant / slope - end) * auction.side, Signs.LE):
                end, is_closed = -constant / slope, True
    if end is not None and depends_on(end, [auction.draw.variable]):
        raise Unsolved("the most cautious bid that is allowed depends on the type")
    return end, is_closed


def _with_serious(
    auction: Auction, pieces: list[Piece], reserve: Formula | None, serious: Region, case: Case
) -> Rules | None:
    own, rival = auction.stand_ins[:2]
    bid, other, anywhere = Formula(own.bid), Formula(rival.bid), auction.ranges
    if auction.lag:  # no claim is made about bids that tie
        anywhere &= untied(auction.rivals, auction.side)
    lead, contested = (bid - other) * auction.side, with_values(serious, {own.bid: other})
    ahead = anywhere & serious & where(lead, Signs.GT)
    margin = (Formula(own.type) - bid) * auction.side
    overbid: tuple[Piece, ...] = ()
    if not case.sometimes(ahead & contested):
        raise Unsolved("no bid that is allowed can win")
    if (won := case.one_formula(pieces, ahead & contested)) is None:
        overbid = tuple(case.met(pieces, ahead & where(margin, Signs.LE)))
        ahead &= where(margin, Signs.GT)
        won = case.one_formula(pieces, ahead & contested)
    lost = case.one_formula(pieces, anywhere & serious & where(lead, Signs.LT))
    if won is None or lost is None:
        return None
    rules = Rules(won, lost, reserve, serious, None, overbid)
    if reserve is None:
        return rules
    signs = Signs.LT if possible(with_values(serious, {own.bid: reserve})).cells else Signs.LE
    idle = holds((bid - reserve) * auction.side, signs)
    if not case.sometimes(anywhere & idle):
        return rules
    end, is_closed = auction.most_cautious
    quiet = end if end is not None and is_closed else reserve - auction.side if end is None else (reserve + end) / 2
    out = case.one_formula(pieces, anywhere & idle)
    unopposed = ahead & with_values(idle, {own.bid: other})
    if out is None or (alone := case.one_formula(pieces, unopposed)) is None:
        return None
    if depends_on(out, [letter for each in auction.stand_ins[1:] for letter in each[:2]]):
        return None
    payoff, sole = substitute(out, {own.bid: quiet}), substitute(alone, {rival.bid: quiet})
    if not (case.always(payoff - out, Signs.GE, anywhere & idle) and case.always(alone - sole, Signs.EQ, unopposed)):
        return None
    best = idle & holds(payoff - out, Signs.EQ)
    is_any = case.sometimes(anywhere & best & holds(bid - quiet, Signs.NE))
    return rules._replace(exit=Exit(best, quiet, payoff, sole, is_any))


def _ties_are_lotteries(auction: Auction, rules: Rules, pieces: list[Piece], case: Case, odds: Signs) -> bool:
    """The chances of winning and of losing must have these signs."""
    own, rival = auction.stand_ins[:2]
    tie = {rival.bid: Formula(own.bid)}
    region = auction.ranges & rules.serious & where(Formula(own.bid) - Formula(rival.bid), Signs.EQ)
    if rules.overbid:
        region &= where((Formula(own.type) - Formula(own.bid)) * auction.side, Signs.GT)
    for when, (payoff,) in case.met(pieces, region):
        level = {each.bid: Formula(own.bid) for each in auction.rivals if _is_level(each.bid, own.bid, when)}
        share = substitute(payoff - rules.lost, tie | level) / substitute(rules.won - rules.lost, tie)
        if depends_on(share, own[:2]) or possible(when & holds(share * (1 - share), odds.complement)).cells:
            return False
    return True


def _is_level(bid: Variable, other: Variable, given: Region) -> bool:
    return never(Formula(bid) - Formula(other), Signs.NE, given)
