"""The words for the steps that solve the first-order condition for the bid function."""

from symgame.algebra import ONE, ZERO, Formula, Region
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import added
from symgame.calculus.power_sums import joined
from symgame.render.document import Algebra, AlgebraLine, Math, listed
from symgame.solve.continuous.types.auction.bids import Entry
from symgame.solve.continuous.types.auction.lines import SLOPE
from symgame.working.continuous.types.auction.equilibria import (
    IMITATED,
    BidFromPrice,
    BidFunction,
    LinearBid,
)
from symgame.writeup.continuous.phrases import interval, times
from symgame.writeup.continuous.types.auction.equilibria import ends_of_integral, solved_side
from symgame.writeup.continuous.types.auction.formulas import Writer, over
from symgame.writeup.continuous.types.auction.phrases import (
    NOUGHT,
    all_out,
    best_rival,
    by_side,
    displayed,
    equals,
    first_type,
    opening,
    writer_of,
)
from symgame.writeup.narration.names import counted
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell
from symgame.writeup.textbook.formulas import math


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
        first, so = first_type(write), "" if start.is_neutral else f", so it bids as {cautious} as it can"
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
