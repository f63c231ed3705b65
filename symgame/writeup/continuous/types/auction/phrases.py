"""Phrases and formulas that several steps in the working of an auction share."""

from typing import cast

from symgame.algebra import ZERO, Formula, Region, Signs, Variable, signs_on
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import calls_in, depends_on, derivative, substitute
from symgame.calculus.power_sums import joined
from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.render.document import Algebra, AlgebraLine, Inline, Math
from symgame.solve.continuous.types.auction.bids import CHANCE
from symgame.working.continuous.types.auction.equilibria import (
    ChanceOfWinning,
)
from symgame.writeup.continuous.phrases import interval, sentence, times
from symgame.writeup.continuous.types.auction.formulas import Writer
from symgame.writeup.narration.names import counted
from symgame.writeup.narration.voice import Voice

NOUGHT = n.Number(0)


def writer_of(voice: Voice, when: Region = Region.EVERYWHERE) -> Writer:
    return Writer(cast(AuctionGame, voice.game), when)


def by_side(write: Writer, if_highest: str, if_lowest: str) -> str:
    return if_highest if write.game.auction.side > 0 else if_lowest


def best_rival(write: Writer, what: str, lag: int = 0) -> str:
    """Of the rival whom a bidder must beat, or of one who is some places behind."""
    place = write.game.auction.units - 1 + lag
    return f"the rival's {what}" if write.is_duel else f"the {write.ranked(place)} rival {what}"


def all_out(write: Writer) -> str:
    if (units := write.game.auction.units) > 1:
        return f"fewer than {counted(units, 'rival')} bid"
    return "the rival stays out" if write.is_duel else "all rivals stay out"


def rival_types(write: Writer) -> n.Letter:
    return write.letter("wxu" if write.is_duel else "STR")


def equals(*sides: n.Expression) -> Math:
    return Math(n.Chain(sides, ("=",) * (len(sides) - 1)) if sides[1:] else sides[0])


def displayed(*lines: Math) -> Algebra:
    return Algebra(tuple(AlgebraLine(line) for line in lines))


def opening(when: Region, write: Writer, start: str, *rest: Inline) -> Inline:
    return sentence(when, write.game.domain, start, *rest)


def bidding_like(write: Writer, kind: n.Expression) -> dict[Variable, n.Expression]:
    """The bid and the chance of one who bids as this type does."""
    return {write.game.auction.stand_ins[0].bid: write.price_of(kind), CHANCE: write.chance_of(kind)}


def winning_event(write: Writer, kind: n.Letter) -> Inline:
    """The event whose chance is G."""
    count, side = write.game.auction.size - 1, by_side(write, "below ", "above ")
    if (ahead := write.game.auction.units - 1) > 0:
        has = "has a type" if ahead == 1 else "have types"
        return (f"at most {counted(ahead, 'rival')} {has} {by_side(write, 'above', 'below')} ", Math(kind))
    who: Inline = "the rival's type is " if count == 1 else ("the types of all ", Math(write(count)), " rivals are ")
    return ("both rivals' types are " if count == 2 else who, side, Math(kind))


def chance_of_winning(step: ChanceOfWinning, write: Writer, kind: n.Expression) -> Math:
    names = {write.game.auction.draw.variable: kind}
    ways = n.sum_of([write.factored(way, names) for way in step.ways]) if step.ways[1:] else None
    return equals(write.chance_of(kind), *([ways] if ways else []), write(step.chance, names))


def expected_payoff(
    step: ChanceOfWinning, write: Writer, z: n.Letter, first: n.Expression | None, bid: Formula | None = None
) -> n.Expression:
    """Of one who bids as type z does. With a `bid`, that and the chance of winning are written out."""
    auction, t = write.game.auction, write.letter("tsu")
    (kind, own, _), (other, rival, _) = auction.stand_ins[:2]
    won = step.won
    if step.common:
        won += step.common.weight * substitute(step.common.mean_sum, {kind: Formula(other)})

    def amount(payoff: Formula) -> n.Expression:
        if bid is None:
            return write.termwise(payoff, bidding_like(write, z) | {rival: write.price_of(t), other: t})
        bids = {own: bid, rival: substitute(bid, {kind: Formula(other)})}
        if sum(depends_on(payoff, [letter]) for letter in (own, rival, other)) < 2 or calls_in([payoff]):
            return write.termwise(substitute(payoff, bids), {other: t})
        gross = substitute(payoff, dict.fromkeys(bids, ZERO))
        parts = [write.termwise(gross, {other: t})]
        for letter, value in bids.items():
            rate = derivative(payoff, letter)
            if rate and signs_on(rate, write.given).within(Signs.LE):
                parts.append(n.Negative(write(-rate * value, {other: t})))
            elif rate:
                parts.append(write(rate * value, {other: t}))
        return n.sum_of([term for part in parts for term in (part.terms if isinstance(part, n.Sum) else (part,))])

    def chance(at: n.Expression, is_derivative: bool = False) -> n.Expression:
        if bid is None:
            return write.chance_of(at, is_derivative)
        return write(joined(derivative(step.chance, kind), kind) if is_derivative else step.chance, {kind: at})

    only_losers_pay = depends_on(step.lost, [own]) and not depends_on(won, [own])
    if not (first or only_losers_pay or any(depends_on(payoff, [rival, other]) for payoff in (won, step.lost))):
        prize = times(amount(step.won - step.lost), chance(z))
        if bid is not None and step.won - step.lost == Formula(kind):
            prize = write(joined(Formula(kind) * step.chance, kind))
        return n.sum_of([prize, amount(step.lost)]) if step.lost else prize
    worst, best = interval(auction.draw.low, auction.draw.high, write.given)[:: auction.side]
    terms = [times(amount(step.alone), chance(first))] if first and step.alone else []
    winning = n.Sum((chance(z), n.Negative(chance(first)))) if first else chance(z)
    losing = n.Sum((n.Number(1), n.Negative(chance(z))))
    for payoff, odds, ends in ((won, winning, (first or worst, z)), (step.lost, losing, (z, best))):
        if depends_on(payoff, [rival, other]):  # for falling G, the integral runs downwards
            terms.append(n.Integral(times(amount(payoff), chance(t, is_derivative=True)), t, *ends))
        elif payoff:
            terms.append(times(amount(payoff), odds))
    return n.sum_of(terms)


def first_type(write: Writer) -> n.Letter:
    """The worst type who bids."""
    return n.Letter(f"{write.type.name.partition('_')[0]}_0")
