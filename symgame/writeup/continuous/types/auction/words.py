"""The words for the rules of an auction, and for the steps that derive its bids."""

from typing import cast

from symgame.algebra import ZERO, Formula, unknown
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, listed
from symgame.solve.continuous.types.auction.bids import Entry
from symgame.working.continuous.types.auction.equilibria import (
    IMITATED,
    BidFromPrice,
    BidFunction,
    ChanceOfWinning,
    CommonValue,
    DominantBid,
    Expectations,
    FirstOrderCondition,
    LinearBid,
    NoDeviation,
)
from symgame.working.steps import Step
from symgame.writeup.continuous.phrases import times
from symgame.writeup.continuous.types.auction import bid_words as bid_words  # it registers the words for its steps
from symgame.writeup.continuous.types.auction.formulas import Writer
from symgame.writeup.continuous.types.auction.phrases import (
    NOUGHT,
    all_out,
    best_rival,
    bidding_like,
    by_side,
    chance_of_winning,
    displayed,
    equals,
    expected_payoff,
    first_type,
    opening,
    rival_types,
    winning_event,
    writer_of,
)
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell

# For each kind of step, its heading and what an exercise asks.
PARTS: dict[type[Step], tuple[str, str]] = {
    DominantBid: ("A dominant strategy", "Show that each type has a weakly dominant bid, and find it."),
    ChanceOfWinning: (
        "The expected payoff from a bid",
        "Suppose that {rivals} increasing bid function. Write down the expected payoff from bidding as some other type "
        "would.",
    ),
    FirstOrderCondition: ("The first-order condition", "Derive the first-order condition for the bid function."),
    BidFunction: ("The bid function", "Solve for the bid function."),
    BidFromPrice: ("The bid function", "Solve for the bid function."),
    LinearBid: ("The bid function", "Find a linear bid function that meets this condition."),
    NoDeviation: ("No type gains by deviating", "Show that no type gains by making another bid."),
    Expectations: ("Expected payoffs", "Find the expected payoff of each type, and its average over the types."),
}
RIVAL_TYPES = unknown("sum of rival types", 5000)


def payoff_words(step: ChanceOfWinning, game: AuctionGame) -> Inline:
    write, rival, gets = Writer(game, step.when), game.auction.stand_ins[1].bid, "pays" if game.costs else "gets"
    y, loser = write.letter("yYw"), "the loser" if write.is_duel else "a loser"
    auction, shared = game.auction, step.common.weight * Formula(RIVAL_TYPES) if step.common else ZERO
    names = {rival: y, RIVAL_TYPES: rival_types(write)}
    won, lost = (Math(write.termwise(payoff, names)) for payoff in (step.won + shared, step.lost))
    winner = "a winner" if auction.units > 1 else "the winner"
    words: list[Inline] = [opening(step.when, write, f"{winner} {gets} ", won, f" and {loser} {gets} ", lost)]
    meanings: list[Inline] = []
    if step.common:
        whose = "the rival's type" if write.is_duel else "the sum of the rivals' types"
        meanings.append((Math(rival_types(write)), f" is {whose}"))
    if any(depends_on(payoff, [rival]) for payoff in (step.won, step.lost)):
        overall = f" (for {winner}, the {write.ranked(auction.leaders)} of all bids)" if auction.leaders > 1 else ""
        meanings.append((Math(y), f" is {best_rival(write, 'bid', auction.lag)}{overall}"))
    words.append((", where ", listed(meanings)) if meanings else "")
    if step.serious is not None and step.out is not None:
        words.append((". Only a bid ", write.region(step.serious), " can win. Any other bid means staying out"))
        words.append(
            (", which costs " if game.costs else ", which pays ", Math(write(step.out)))
            if step.out != step.lost
            else ""
        )
    if step.alone is not None and step.alone != step.won:
        words.append((f". If {all_out(write)}, {winner} {gets} ", Math(write(step.alone))))
    return (*words, ".")


@tell.register
def _dominant(step: DominantBid, voice: Voice) -> Told:
    write = writer_of(voice, step.payoffs.when)
    y, bid, rival = write.letter("yYw"), write.bid_function(step.bid), write.game.auction.stand_ins[1].bid
    short, beyond = (Math(n.relation(y, sign, bid)) for sign in by_side(write, "<>", "><"))
    bolder, softer = by_side(write, "higher", "lower"), by_side(write, "lower", "higher")
    won, lost = (write(payoff, {rival: y}) for payoff in (step.payoffs.won, step.payoffs.lost))
    rival_bid = f" be {best_rival(write, 'bid')}"
    floor = "" if step.reserve is None else (" (or ", Math(write(step.reserve)), f", if that is {bolder})")
    yield paragraph(
        opening(step.payoffs.when, write, "let ", Math(y), rival_bid),
        floor,
        f". The {write.noun}'s own bid decides only who",
    )
    yield more("wins, and not the price. Winning is better than losing if and only if")
    better = Math(n.relation(won, "<" if voice.game.costs else ">", lost))
    yield Algebra((AlgebraLine((better, "  ⇔  ", short)),))
    yield paragraph(
        "A bid of ", Math(bid), f" wins in just these cases. A {bolder} bid makes a difference only if it wins"
    )
    yield more(
        "against some ", beyond, f", and that is a loss. A {softer} bid makes a difference only if it loses to some"
    )
    yield more(short, ", and that gives up a gain. So it is weakly dominant to bid")
    yield displayed(equals(write.bid_of(write.type), bid))
    if step.reserve is not None:
        yield paragraph(f"A type for whom this is {softer} than ", Math(write(step.reserve)), " stays out.")


@tell.register
def _winning(step: ChanceOfWinning, voice: Voice) -> Told:
    write = writer_of(voice, step.when)
    v, z = write.type, write.letter("zxw")
    yield paragraph(payoff_words(step, write.game)) if voice.is_new(step) else BREAK
    yield more(opening(step.when, write, "we look for an equilibrium in which type ", Math(v), " bids"))
    yield more(Math(write.bid_of(v)), ", which increases with ", Math(v), f". Suppose that one {write.noun} bids")
    yield more(
        Math(write.bid_of(z)), " instead, as type ", Math(z), " would. This bid wins if ", winning_event(write, z), ","
    )
    yield more("which has probability")
    yield displayed(chance_of_winning(step, write, z))
    if step.common and not write.is_duel:
        yield from _common_value(step.common, write)
    first = None if step.alone in (None, step.won) else first_type(write)
    if first:
        yield more("Let ", Math(first), f" be the {by_side(write, 'lowest', 'highest')} type who bids.")
    yield more(f"Ties have probability zero, so the {write.noun}'s expected ", voice.payoff, " is")
    yield displayed(equals(n.Applied(write.letter("UVW"), (v, z)), expected_payoff(step, write, z, first)))
    if first and step.alone:
        yield more(f"The first term is for the case in which {all_out(write)}.")
    t, whose = write.letter("tsu"), best_rival(write, "type")
    if write.game.auction.lag:
        yield more("In the integral, ", Math(t), f" is {whose}, and ", Math(write.price_of(t)), " is the expected")
        yield more("value of ", Math(write.letter("yYw")), " given ", Math(t), ".")
    elif any(depends_on(payoff, [write.game.auction.stand_ins[1].bid]) for payoff in (step.won, step.lost)):
        yield more(
            "In the integral, ", Math(t), f" is {whose}, and ", Math(write.bid_of(t)), " is the bid of that type."
        )
    elif step.common and write.is_duel:
        yield more("In the integral, ", Math(t), f" is {whose}.")


def _common_value(common: CommonValue, write: Writer) -> Told:
    t, others = write.letter("tsu"), write(write.game.auction.size - 2)
    names, side = {write.game.auction.draw.variable: t}, by_side(write, "below", "above")
    mean, is_one = write(common.mean_worse, names), write.game.auction.size == 3
    who: Inline = "the other rival's type" if is_one else ("each of the other ", Math(others), " rival types")
    yield paragraph(
        f"Winning says something about the rivals' types. If the {write.ranked()} of them is ", Math(t), ","
    )
    yield more("then ", who, f" lies {side} ", Math(t), ", and has the mean ", Math(mean), ". So the expected value of")
    yield more(Math(rival_types(write)), " is")
    yield displayed(equals(n.Sum((t, times(others, mean))), write(common.mean_sum, names)))


def _marginal(step: FirstOrderCondition, write: Writer, kind: n.Expression) -> n.Expression:
    """The derivative of the payoff with respect to the type that is imitated."""
    like = bidding_like(write, kind)
    prize = step.prize - step.common + substitute(step.common, {write.game.auction.draw.variable: Formula(IMITATED)})
    terms = [
        times(
            write.termwise(step.prize if kind == write.type else prize, like | {IMITATED: kind}),
            write.chance_of(kind, is_derivative=True),
        )
    ]
    if step.effect:
        effect = write(step.effect, like)
        is_cost = ((write.game.auction.side > 0) != write.game.costs) != step.rewards_losers
        effect = n.Negative(write(-step.effect, like)) if is_cost and isinstance(effect, n.Sum) else effect
        terms.append(times(effect, write.bid_of(kind, is_derivative=True)))
    return n.sum_of(terms)


@tell.register
def _condition(step: FirstOrderCondition, voice: Voice) -> Told:
    write = writer_of(voice)
    v, z = write.type, write.letter("zxw")
    like, slope = bidding_like(write, v), write.bid_of(v, is_derivative=True)
    payoff = Math(n.Applied(write.letter("UVW"), (v, z)))
    yield paragraph("In equilibrium ", equals(z, v), " is optimal, so the derivative of ", payoff, " with respect to")
    yield more(Math(z), " is zero there:")
    yield displayed(equals(_marginal(step, write, v), NOUGHT))
    if write.game.auction.lag:
        bid = write.game.auction.stand_ins[0].bid
        price = equals(write.price_of(v), write(-substitute(step.prize, {bid: ZERO}) / derivative(step.prize, bid)))
        yield more("So ", price, ". It remains to find the bids that give this expected price.")
    if step.slope is not None:
        yield paragraph("Substituting for ", Math(write.chance_of(v)), " gives the differential equation")
        yield displayed(equals(slope, write(step.slope, like)))


@tell.register
def _no_deviation(step: NoDeviation, voice: Voice) -> Told:
    write = writer_of(voice, cast(AuctionGame, voice.game).auction.draw.strictly_around(Formula(IMITATED)))
    v, z, is_line = write.type, write.letter("zxw"), bool(step.condition.effect) and step.condition.slope is None
    payoff = Math(n.Applied(write.letter("UVW"), (v, z)))
    rate = times(
        (write.factored if is_line else write)(step.rate, bidding_like(write, z) | {IMITATED: z}),
        write.chance_of(z, is_derivative=True),
    )
    yield paragraph("This bid function is increasing, as we supposed. The derivative of ", payoff, " with respect to")
    yield more(Math(z), " is")
    yield displayed(equals(_marginal(step.condition, write, z), rate))
    used = write.price_of(z, is_derivative=bool(step.condition.effect))
    if is_line:
        yield more("Here we put in the formula for ", Math(write.bid_of(z)), ".")
    else:
        yield more("Here we put in ", Math(used), " from the first-order condition of type ", Math(z), ".")
    before, after = ("negative", "positive") if voice.game.costs else ("positive", "negative")
    rising = Math(n.relation(write.chance_of(z, is_derivative=True), by_side(write, ">", "<"), NOUGHT))
    yield more(
        "As ",
        rising,
        f", the derivative is {before} for ",
        Math(n.relation(z, "<", v)),
        f" and {after} for ",
        Math(n.relation(z, ">", v)),
        ",",
    )
    yield more("so ", equals(z, v), " is a global ", "minimum." if voice.game.costs else "maximum.")
    beta = Math(write.letter("βσB"))
    bold, cautious = by_side(write, "above", "below"), by_side(write, "below", "above")
    if step.has_bids_beyond:
        yield more(f"A bid {bold} the range of ", beta, f" cannot help, since the {by_side(write, 'top', 'bottom')} of")
        yield more("that range already wins for sure", ", and beyond it a win is worth less." if is_line else ".")
    else:
        yield more("The range of ", beta, f" is unbounded, so there is no bid {bold} it to consider.")
    if step.has_bids_behind:
        yield more(f"A bid {cautious} the range does no better than its {by_side(write, 'bottom', 'top')}.")
    if step.entry is Entry.SOME:
        yield more(f"The gain from bidding {by_side(write, 'rises', 'falls')} with the type, so types {bold}")
        yield more(Math(first_type(write)), " prefer to bid, and the others prefer to stay out.")
    elif step.entry is Entry.ALL:
        yield more("No type does better by staying out.")
    if step.has_overbids:
        yield more(f"Winning with a bid {bold} ", Math(v), " is no better than losing.")
