"""The words for the rules of an auction, and for the steps that derive its bids."""

from typing import cast

from symgame.algebra import ONE, ZERO, Formula, Region, unknown
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import added
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.power_sums import joined
from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, listed
from symgame.solve.continuous.types.auction.bids import Entry
from symgame.solve.continuous.types.auction.lines import SLOPE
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
from symgame.writeup.continuous.phrases import interval, times
from symgame.writeup.continuous.types.auction.equilibria import ends_of_integral, solved_side
from symgame.writeup.continuous.types.auction.formulas import Writer, over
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
    opening,
    rival_types,
    winning_event,
    writer_of,
)
from symgame.writeup.narration.voice import BREAK, Told, Voice, counted, more, paragraph, tell
from symgame.writeup.textbook.formulas import math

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
    first = None if step.alone in (None, step.won) else _first(write)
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


def _first(write: Writer) -> n.Letter:
    """The worst type who bids."""
    return n.Letter(f"{write.type.name.partition('_')[0]}_0")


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
def _bid_function(step: BidFunction, voice: Voice) -> Told:
    write, start = writer_of(voice, step.when), step.start
    v, worst = write.type, by_side(write, "lowest", "highest")
    bid = write.bid_of(v)
    yield BREAK
    if start.entry is Entry.NONE:
        yield more(opening(step.when, write, "no type gains even from a sure win, so all stay out."))
        return
    if step.when != Region.EVERYWHERE:
        yield more("Let ", math(step.when, write.game.domain), ".")
    yield from _boundary(step, write)
    if step.factor is None or step.growth is None or step.forcing is None:
        if step.bid is not None:
            yield more("The first-order condition holds only if its first factor is zero, so")
            yield displayed(equals(bid, write.bid_function(step.bid)))
        return
    left = times(write(step.factor), bid)
    if step.factor != ONE:
        yield more(
            "Multiply the equation by ",
            Math(write(step.factor)),
            ", and collect the terms in ",
            Math(write.letter("βσB")),
            ":",
        )
        terms = [times(write(step.factor), write.bid_of(v, is_derivative=True)), times(write(step.growth), bid)]
        yield displayed(equals(n.sum_of(terms), write(step.forcing)))
        yield more("The left side is the derivative of ", Math(left), ".")
        if start.top is not None:
            best = by_side(write, "highest", "lowest")
            yield more(
                f"As bids are bounded, that product is zero at the {best} type, ", equals(v, write(start.top)), "."
            )
        elif start.is_neutral and start.type is None:
            yield more("We take the solution in which this product vanishes with the chance of winning.")
        elif start.is_neutral and start.type is not None:
            yield more(f"That product is zero at the {worst} type, ", equals(v, write(start.type)), ".")
        elif start.type is not None:
            yield more("At ", equals(v, write(start.type)), " that product is ", Math(write(step.initial)), ".")
    ends = [Math(write(end)) for end in ends_of_integral(start, write.game.auction)[0] if end is not None]
    yield more("Integrating", (" from ", ends[0], " to ", ends[1]) if ends[1:] else "", " gives")
    lines = [AlgebraLine(equals(left, solved_side(write, start, step.forcing, step.initial)))]
    if step.bid is not None and step.factor == ONE:
        lines = [AlgebraLine(equals(bid, solved_side(write, start, step.forcing, step.initial), write(step.bid)))]
    elif step.bid is not None:
        lines.append(AlgebraLine(equals(bid, write.bid_function(step.bid)), "⇒"))
    yield Algebra(tuple(lines))
    if step.bid is None:
        yield paragraph("No closed form was found for this integral.")
    elif start.top is not None and step.neutral is not None:
        yield paragraph(f"So every type but the {by_side(write, 'highest bids more', 'lowest bids less')} than")
        yield more(Math(write(step.neutral)), ", the bid at which winning and losing a tie are equally good.")
        yield more(f"It does so because a {by_side(write, 'higher', 'lower')} bid improves what it gets if it loses.")


@tell.register
def _bid_from_price(step: BidFromPrice, voice: Voice) -> Told:
    write = writer_of(voice, step.when)
    auction, v, t, y = write.game.auction, write.type, write.letter("tsu"), Math(write.letter("yYw"))
    below, lag, kind = by_side(write, "below", "above"), auction.lag, auction.draw.variable
    condition = equals(write.price_of(v), write(step.price))
    yield BREAK
    if step.when != Region.EVERYWHERE:
        yield more("Let ", math(step.when, write.game.domain), ".")
    yield more(f"If {best_rival(write, 'type')} is ", Math(v), ", then")
    if step.behind == 1:
        yield more(
            f"one rival has a type {below} ", Math(v), ", and ", y, " is that rival's bid. This type, ", Math(t), ","
        )
        yield more("has the density")
    else:
        between = [(f"{counted(lag - 1, 'other')} between ", Math(t), " and ", Math(v))] if lag > 1 else []
        rest = [] if step.behind == lag else [(f"the rest {below} ", Math(t))]
        count = step.behind.number
        others = (Math(write(step.behind)), " rivals") if count is None else counted(int(count), "rival")
        yield more(others, f" have types {below} ", Math(v), ", and ", y, f" is the bid of the {write.ranked(lag - 1)}")
        yield more("of these types. For that to be ", Math(t), ", one of them must be")
        yield more(listed([Math(t), *between, *rest]), ", so its density is")
    density, scale = write.factored(step.density, {IMITATED: t}), write(step.scale)
    yield displayed(Math(over(density, scale)))
    worst = interval(auction.draw.low, auction.draw.high, write.given)[:: auction.side][0]
    area = n.Integral(times(density, write.bid_of(t)), t, *(worst, v)[:: auction.side])
    yield more("So ", condition, ", multiplied by ", Math(scale), ", reads")
    yield displayed(equals(area, write(joined(step.price * step.scale, kind))))
    often = ("", " twice", " three times")[lag - 1]
    divided = "" if lag == 1 or step.is_uniform else ", and dividing by the density of a type in between,"
    yield more(f"Differentiating both sides{often} with respect to ", Math(v), divided, " gives")
    rate = equals(times(write(step.weight), write.bid_of(v)), write(joined(step.weight * step.bid, kind)))
    solved = equals(write.bid_of(v), write.bid_function(step.bid))
    yield displayed(solved) if step.weight == ONE else Algebra((AlgebraLine(rate), AlgebraLine(solved, "⇒")))


@tell.register
def _linear_bid(step: LinearBid, voice: Voice) -> Told:
    write, line = writer_of(voice, step.when), step.line
    v, s, kind = write.type, write.letter("skγ"), Formula(write.game.auction.draw.variable)
    rise = times(s, write((kind - step.worst) * write.game.auction.side))
    parts = [write(line.first)] if line.first else []
    yield BREAK
    if step.when != Region.EVERYWHERE:
        yield more("Let ", math(step.when, write.game.domain), ".")
    yield more(f"The {by_side(write, 'lowest', 'highest')} type gains nothing from winning with a bid of")
    start = equals(write.bid_of(write(step.worst)), write(line.first))
    yield more(Math(write(line.first)), ". So we try a line with ", start, ":")
    yield displayed(
        equals(write.bid_of(v), n.sum_of([*parts, rise if write.game.auction.side > 0 else n.Negative(rise)]))
    )
    yield more("Putting this and ", Math(write.chance_of(v)), " into the first-order condition gives")
    yield displayed(equals(added(write.factored(term, {SLOPE: s}) for term in line.whole_terms), NOUGHT))
    yield more("Cancelling the common factors leaves")
    condition = equals(n.sum_of([write(term, {SLOPE: s}) for term in line.terms]), NOUGHT)
    yield Algebra((AlgebraLine((condition, "  ⇔  ", equals(s, write(line.slope)))),))
    yield more("So the bid function is")
    yield displayed(equals(write.bid_of(v), write.bid_function(line.bid)))


def _boundary(step: BidFunction, write: Writer) -> Told:
    """Nothing, where the equation itself fixes the first bid."""
    start, worst = step.start, by_side(write, "lowest", "highest")
    if start.type is None:
        return
    value = equals(write.bid_of(write(start.type)), write(start.bid or ZERO))
    cautious = by_side(write, "low", "high")
    if start.entry is Entry.SOME and start.gain is not None:
        first, so = _first(write), "" if start.is_neutral else f", so it bids as {cautious} as it can"
        indifferent = equals(write(start.gain, {write.game.auction.draw.variable: first}), NOUGHT)
        yield more(f"The {worst} type who bids, ", Math(first), f", wins only if {all_out(write)}", so, ".")
        yield more(
            "It must expect no more and no less from bidding than from staying out: ",
            indifferent,
            ", so ",
            equals(first, write(start.type)),
            ".",
        )
        if not start.is_neutral:
            yield more("This gives the boundary condition ", value, ".")
    elif not start.is_neutral:
        yield more(f"The {worst} type never wins, so it bids as {cautious} as it can: ", value, ".")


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
        yield more(Math(_first(write)), " prefer to bid, and the others prefer to stay out.")
    elif step.entry is Entry.ALL:
        yield more("No type does better by staying out.")
    if step.has_overbids:
        yield more(f"Winning with a bid {bold} ", Math(v), " is no better than losing.")
