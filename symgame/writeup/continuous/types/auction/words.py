"""The words for each step in the working of an auction."""

from collections.abc import Iterator
from typing import cast

from symgame.algebra import ONE, Region, Variable
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on
from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.render.document import Algebra, AlgebraLine, Inline, Math
from symgame.solve.continuous.types.auction.bids import CHANCE, Entry
from symgame.working.continuous.types.auction.equilibria import (
    IMITATED,
    BidFunction,
    ChanceOfWinning,
    Expectations,
    FirstOrderCondition,
    NoDeviation,
)
from symgame.working.steps import Step
from symgame.writeup.continuous.phrases import interval, sentence
from symgame.writeup.continuous.types.auction.equilibria import amount_names, mean_written, solved_side
from symgame.writeup.continuous.types.auction.formulas import Writer, times
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell
from symgame.writeup.textbook.formulas import math

# For each kind of step, its heading and what an exercise asks.
PARTS: dict[type[Step], tuple[str, str]] = {
    ChanceOfWinning: ("The chance of winning", "Let all rivals use one increasing bid function. What does a bid pay?"),
    FirstOrderCondition: ("The first-order condition", "Write down the first-order condition for the bid function."),
    BidFunction: ("The bid function", "Find the boundary value, and solve for the bid function."),
    NoDeviation: ("No type gains by another bid", "Can any type gain by another bid?"),
    Expectations: ("Expected payoffs", "Find what each type expects, and the expected values before types are drawn."),
}
NOUGHT = n.Number(0)


def _writer(voice: Voice, when: Region = Region.EVERYWHERE) -> Writer:
    return Writer(cast(AuctionGame, voice.game), when)


def _ranked(write: Writer, if_highest: str, if_lowest: str) -> str:
    return if_highest if write.game.auction.side > 0 else if_lowest


def _equals(*sides: n.Expression) -> Math:
    return Math(n.Chain(sides, ("=",) * (len(sides) - 1)) if sides[1:] else sides[0])


def _displayed(*lines: Math) -> Algebra:
    return Algebra(tuple(AlgebraLine(line) for line in lines))


def _opening(when: Region, write: Writer, start: str, *rest: Inline) -> Inline:
    return sentence(when, write.game.domain, start, *rest)


def _like(write: Writer, kind: n.Expression) -> dict[Variable, n.Expression]:
    """The bid and the chance of one who bids as this type does."""
    return {write.game.auction.stand_ins[0].bid: write.bid_of(kind), CHANCE: write.chance_of(kind)}


def payoff_words(step: ChanceOfWinning, game: AuctionGame) -> Inline:
    write, rival, pays = Writer(game, step.when), game.auction.stand_ins[1].bid, "costs" if game.costs else "pays"
    y = write.letter("yYw")
    won, lost = (Math(write(payoff, {rival: y})) for payoff in (step.won, step.lost))
    words: list[Inline] = [_opening(step.when, write, f"winning {pays} ", won, f" and losing {pays} ", lost)]
    if any(depends_on(payoff, [rival]) for payoff in (step.won, step.lost)):
        words.append((", where ", Math(y), f" is the {_ranked(write, 'highest', 'lowest')} rival bid"))
    if step.serious is not None and step.out is not None:
        words.append((". Only a bid with ", math(step.serious, game.domain), " can win. Any other stays out, which"))
        words.append((f" at best {pays} ", Math(write(step.out))))
    if step.alone is not None and step.alone != step.won:
        words.append((f". If all rivals stay out, winning {pays} ", Math(write(step.alone))))
    return (*words, ".")


@tell.register
def _winning(step: ChanceOfWinning, voice: Voice) -> Told:
    write = _writer(voice, step.when)
    own, v, z = write.game.auction.stand_ins[0], write.type, write.letter("zxw")
    yield paragraph(_opening(step.when, write, "suppose that each rival of type ", Math(v), " bids"))
    yield more(Math(write.bid_of(v)), ", which increases with ", Math(v), ". A bidder who bids ", Math(write.bid_of(z)))
    yield more(
        f"then wins if every rival's type is {_ranked(write, 'below', 'above')} ", Math(z), ", which has the chance"
    )
    yield _displayed(_equals(write.chance_of(z), write(step.chance, {own.type: z})))
    yield paragraph(payoff_words(step, write.game)) if voice.is_new(step) else BREAK
    first = None if step.alone in (None, step.won) else n.Letter(f"{v.name}_0")
    if first:
        yield more("Let ", Math(first), f" be the {_ranked(write, 'lowest', 'highest')} type who bids.")
    yield more("Ties have probability zero, so a type ", Math(v), " who bids like a type ", Math(z), " expects")
    yield _displayed(_equals(n.Applied(write.letter("UVW"), (v, z)), n.sum_of(list(_expected(step, write, z, first)))))


def _expected(step: ChanceOfWinning, write: Writer, z: n.Letter, first: n.Letter | None) -> Iterator[n.Expression]:
    auction, t = write.game.auction, write.letter("tsu")
    rival, chance, like = auction.stand_ins[1].bid, write.chance_of(z), _like(write, z)
    worst, best = interval(auction.draw.low, auction.draw.high, write.given)[:: auction.side]
    if first and step.alone:
        yield times(write(step.alone, like), write.chance_of(first))
    winning = n.Sum((chance, n.Negative(write.chance_of(first)))) if first else chance
    losing = n.Sum((n.Number(1), n.Negative(chance)))
    for payoff, odds, ends in ((step.won, winning, (first or worst, z)), (step.lost, losing, (z, best))):
        if depends_on(payoff, [rival]):  # for falling G, the integral runs downwards
            inside = times(write(payoff, like | {rival: write.bid_of(t)}), write.chance_of(t, is_derivative=True))
            yield n.Integral(inside, t, *ends)
        elif payoff:
            yield times(write(payoff, like), odds)


@tell.register
def _condition(step: FirstOrderCondition, voice: Voice) -> Told:
    write = _writer(voice)
    v, z = write.type, write.letter("zxw")
    like, slope = _like(write, v), write.bid_of(v, is_derivative=True)
    yield paragraph(
        "In an equilibrium the best choice is ", _equals(z, v), ", so the derivative in ", Math(z), " is zero there:"
    )
    terms = [times(write(step.prize, like), write.chance_of(v, is_derivative=True))]
    if step.effect:
        terms.append(times(write(step.effect, like), slope))
    yield _displayed(_equals(n.sum_of(terms), NOUGHT))
    if step.slope is not None:
        yield paragraph("With ", Math(write.chance_of(v)), " put in, this is the differential equation")
        yield _displayed(_equals(slope, write(step.slope, like)))


@tell.register
def _bid_function(step: BidFunction, voice: Voice) -> Told:
    write = _writer(voice, step.when)
    bid = write.bid_of(write.type)
    yield from _boundary(step, write)
    if step.factor is not None and step.forcing is not None:
        left = times(write(step.factor), bid)
        if step.factor == ONE:
            yield more("Integrating the equation gives")
        else:
            yield more("Multiplied by ", Math(write(step.factor)), ", the equation says that ", Math(left))
            yield more("has the derivative ", Math(write(step.forcing)), ". So")
        lines = [AlgebraLine(_equals(left, solved_side(write, step.start, step.forcing, step.initial)))]
        if step.bid is not None:
            lines.append(AlgebraLine(_equals(bid, write.bid_function(step.bid)), "⇒"))
        yield Algebra(tuple(lines))
        if step.bid is None:
            yield paragraph("The work stops here, without a bid function in closed form.")
    elif step.bid is not None:
        yield more("A bid decides only whether the bidder wins, so the first-order condition gives")
        yield _displayed(_equals(bid, write.bid_function(step.bid)))


def _boundary(step: BidFunction, write: Writer) -> Told:
    start, auction = step.start, write.game.auction
    worst, cautious = _ranked(write, "lowest", "highest"), _ranked(write, "low", "high")
    if start.entry is Entry.NONE:
        yield paragraph(_opening(step.when, write, "even a sure win is not worth a bid to any type, so all stay out."))
        return
    value: Inline = ""
    if start.type is not None and start.bid is not None and step.factor is not None:
        value = (" The boundary value is ", _equals(write.bid_of(write(start.type)), write(start.bid)), ".")
    if start.entry is Entry.SOME and start.gain is not None and start.type is not None:
        first = n.Letter(f"{write.type.name}_0")
        indifferent = _equals(write(start.gain, {auction.draw.variable: first}), NOUGHT)
        yield paragraph(_opening(step.when, write, f"the {worst} type who bids, ", Math(first), ", wins only if all"))
        yield more(
            "rivals stay out, and is indifferent about bidding: ",
            indifferent,
            ", so ",
            _equals(first, write(start.type)),
            ".",
            value,
        )
    elif step.factor is None:
        yield paragraph(_opening(step.when, write, "every type bids."))
    elif not start.is_neutral:
        yield paragraph(
            _opening(step.when, write, f"the {worst} type never wins, and so bids as {cautious} as it can.", value)
        )
    elif start.type is None:
        yield paragraph(
            _opening(
                step.when,
                write,
                "we take the solution in which a type's gain vanishes with its chance of winning.",
            )
        )
    else:
        yield paragraph(
            _opening(
                step.when,
                write,
                f"the {worst} type never wins. It bids just so much that a win would be worth nothing, since "
                "every other solution of the equation runs off to infinity there.",
                value,
            )
        )


@tell.register
def _no_deviation(step: NoDeviation, voice: Voice) -> Told:
    write = _writer(voice)
    v, z = write.type, write.letter("zxw")
    payoff = Math(n.Applied(write.letter("UVW"), (v, z)))
    rate = times(write(step.rate, _like(write, z) | {IMITATED: z}), write.chance_of(z, is_derivative=True))
    yield paragraph(
        "The bid increases with the type. By the first-order condition at ",
        Math(z),
        ", the derivative of ",
        payoff,
        " in ",
        Math(z),
        " is",
    )
    yield _displayed(Math(rate))
    before, after = ("negative", "positive") if voice.game.costs else ("positive", "negative")
    yield paragraph(
        f"This is {before} for ", Math(n.relation(z, "<", v)), f" and {after} for ", Math(n.relation(z, ">", v)), ","
    )
    yield more("so no bid that some type makes is better than ", Math(write.bid_of(v)), ".")
    bold, cautious = _ranked(write, "above", "below"), _ranked(write, "below", "above")
    yield more(f"A bid {bold} them all wins no more often than the boldest of them, and on no better terms.")
    if step.has_exit:
        yield more(
            f"A bid {cautious} them all does no better than the first of them, or else it stays out. "
            f"The gain from bidding {_ranked(write, 'rises', 'falls')} with the type, so nobody who stays "
            "out would rather bid, and nobody who bids would rather stay out."
        )
    else:
        yield more(f"A bid {cautious} them all, if one is allowed, never wins, and so does no better.")
    if step.has_overbids:
        yield more(f"Winning with a bid {bold} the type is no better than losing.")


@tell.register
def _expectations(step: Expectations, voice: Voice) -> Told:
    write = _writer(voice, step.when)
    v = write.type
    if step.interim is not None:
        own = _equals(n.Applied(write.letter("UVW"), (v, v)), write(step.interim))
        yield paragraph(
            _opening(
                step.when,
                write,
                "a type who bids expects ",
                own,
                ". We integrate this against the density of the type.",
            )
        )
    else:
        yield paragraph(_opening(step.when, write, "what a type expects has no closed form that was found."))
    if step.means[1:]:
        yield more("Each other amount is averaged over the types in the same way.")
    lines = [
        AlgebraLine(
            _equals(
                *dict.fromkeys(
                    [mean_written(write, mean, step.low, step.high), *([] if amount is None else [write(amount)])]
                )
            ),
            reason=name,
        )
        for name, mean, amount in zip(amount_names(write.game), step.means, step.amounts)
        if mean
    ]
    if lines:
        yield Algebra(tuple(lines))
