"""The words for each step in the working of an auction."""

from dataclasses import replace
from typing import cast

from symgame.algebra import ONE, ZERO, Formula, Region, Variable
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.power_sums import joined
from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, listed
from symgame.solve.continuous.types.auction.bids import CHANCE, Entry
from symgame.solve.continuous.types.auction.expectations import ByRank
from symgame.working.continuous.types.auction.equilibria import (
    IMITATED,
    Average,
    BidFunction,
    ChanceOfWinning,
    DominantBid,
    Expectations,
    FirstOrderCondition,
    NoDeviation,
    Rank,
)
from symgame.working.steps import Step
from symgame.writeup.continuous.phrases import interval, sentence, times
from symgame.writeup.continuous.types.auction.equilibria import amount_names, each_bidder, mean_written, solved_side
from symgame.writeup.continuous.types.auction.formulas import Writer
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell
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
    NoDeviation: ("No type gains by deviating", "Show that no type gains by making another bid."),
    Expectations: ("Expected payoffs", "Find the expected payoff of each type, and its average over the types."),
}
NOUGHT = n.Number(0)


def _writer(voice: Voice, when: Region = Region.EVERYWHERE) -> Writer:
    return Writer(cast(AuctionGame, voice.game), when)


def _ranked(write: Writer, if_highest: str, if_lowest: str) -> str:
    return if_highest if write.game.auction.side > 0 else if_lowest


def _best_rival(write: Writer, what: str) -> str:
    return f"the rival's {what}" if write.is_duel else f"the {write.ranked()} rival {what}"


def _all_out(write: Writer) -> str:
    return "the rival stays out" if write.is_duel else "all rivals stay out"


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
    write, rival, gets = Writer(game, step.when), game.auction.stand_ins[1].bid, "pays" if game.costs else "gets"
    y, loser = write.letter("yYw"), "the loser" if write.is_duel else "a loser"
    won, lost = (Math(write(payoff, {rival: y})) for payoff in (step.won, step.lost))
    words: list[Inline] = [_opening(step.when, write, f"the winner {gets} ", won, f" and {loser} {gets} ", lost)]
    if any(depends_on(payoff, [rival]) for payoff in (step.won, step.lost)):
        words.append((", where ", Math(y), f" is {_best_rival(write, 'bid')}"))
    if step.serious is not None and step.out is not None:
        words.append((". Only a bid ", write.region(step.serious), " can win. Any other bid means staying out"))
        words.append(
            (", which costs " if game.costs else ", which pays ", Math(write(step.out)))
            if step.out != step.lost
            else ""
        )
    if step.alone is not None and step.alone != step.won:
        words.append((f". If {_all_out(write)}, the winner {gets} ", Math(write(step.alone))))
    return (*words, ".")


def amount_words(name: str, rule: ByRank, write: Writer, can_stay_out: bool) -> tuple[str, *tuple[Inline, ...]]:
    """What a report is, in the bids and the types of the first two bidders."""
    own = write.game.auction.stand_ins[0]
    first, second, *rest = rule.parts
    terms = [write(rule.constant)] if rule.constant else []
    meanings: list[Inline] = []

    def ranked(formula: Formula, place: int) -> n.Expression:
        whose = [f"the {write.ranked(i)} bid" for i in (0, 1)], ("the winner's type", "the runner-up's type")
        names: dict[Variable, n.Expression] = {}
        for variable, letter, words in zip((own.bid, own.type), (write.bid, write.type), whose):
            names[variable] = n.Letter(f"{letter.name.partition('_')[0]}_{'ws'[place]}")
            if depends_on(formula, [variable]):
                meanings.append((Math(names[variable]), " is ", words[place]))
        return write(formula, names)

    amount: Inline
    if first and len({*rule.parts}) == 1:
        total = "the bids" if first == Formula(own.bid) else (Math(write(first)), " over all bidders")
        amount = (*((Math(x), " plus ") for x in terms), "the sum of ", total)
    elif not terms and {first, second} == {Formula(own.bid), ZERO} and not any(rest):
        amount = f"the {write.ranked(0 if first else 1)} bid"
    else:
        terms = [*(ranked(part, place) for place, part in enumerate((first, second)) if part), *terms]
        others = ((", plus ", Math(write(part)), " for each bidder behind the first two") for part in rest if part)
        terms = [each for term in terms for each in (term.terms if isinstance(term, n.Sum) else (term,))]
        amount = (Math(n.sum_of(terms) if terms else NOUGHT), *others)
    fewer: Inline = ""
    if rule.fewer:
        is_usual = not second and rule.fewer[1] == first + rule.constant
        alone = "" if is_usual else (Math(ranked(rule.fewer[1], 0)), " if only one bids, and ")
        fewer = (" It is ", alone, Math(ranked(rule.fewer[0], 0)), " if nobody bids.")
    where = (", where ", listed(dict.fromkeys(meanings))) if meanings else ""
    return (
        f"if nobody stays out, the {name} is " if can_stay_out and not fewer else f"the {name} is ",
        amount,
        where,
        ".",
        fewer,
    )


def _rivals(write: Writer, kind: n.Letter) -> Inline:
    """The event whose chance is G."""
    count, side = write.game.auction.size - 1, _ranked(write, "below ", "above ")
    who: Inline = "the rival's type is " if count == 1 else ("the types of all ", Math(write(count)), " rivals are ")
    return ("both rivals' types are " if count == 2 else who, side, Math(kind))


@tell.register
def _dominant(step: DominantBid, voice: Voice) -> Told:
    write = _writer(voice, step.payoffs.when)
    y, bid, rival = write.letter("yYw"), write.bid_function(step.bid), write.game.auction.stand_ins[1].bid
    short, beyond = (Math(n.relation(y, sign, bid)) for sign in _ranked(write, "<>", "><"))
    bolder, softer = _ranked(write, "higher", "lower"), _ranked(write, "lower", "higher")
    won, lost = (write(payoff, {rival: y}) for payoff in (step.payoffs.won, step.payoffs.lost))
    rival_bid = f" be {_best_rival(write, 'bid')}"
    floor = "" if step.reserve is None else (" (or ", Math(write(step.reserve)), f", if that is {bolder})")
    yield paragraph(
        _opening(step.payoffs.when, write, "let ", Math(y), rival_bid),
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
    yield _displayed(_equals(write.bid_of(write.type), bid))
    if step.reserve is not None:
        yield paragraph(f"A type for whom this is {softer} than ", Math(write(step.reserve)), " stays out.")


@tell.register
def _winning(step: ChanceOfWinning, voice: Voice) -> Told:
    write = _writer(voice, step.when)
    own, v, z = write.game.auction.stand_ins[0], write.type, write.letter("zxw")
    yield paragraph(payoff_words(step, write.game)) if voice.is_new(step) else BREAK
    yield more(_opening(step.when, write, "we look for an equilibrium in which type ", Math(v), " bids"))
    yield more(Math(write.bid_of(v)), ", which increases with ", Math(v), f". Suppose that one {write.noun} bids")
    yield more(
        Math(write.bid_of(z)), " instead, as type ", Math(z), " would. This bid wins if ", _rivals(write, z), ","
    )
    yield more("which has probability")
    yield _displayed(_equals(write.chance_of(z), write(step.chance, {own.type: z})))
    first = None if step.alone in (None, step.won) else _first(write)
    if first:
        yield more("Let ", Math(first), f" be the {_ranked(write, 'lowest', 'highest')} type who bids.")
    yield more(f"Ties have probability zero, so the {write.noun}'s expected ", voice.payoff, " is")
    yield _displayed(_equals(n.Applied(write.letter("UVW"), (v, z)), _expected(step, write, z, first)))
    if first and step.alone:
        yield more(f"The first term is for the case in which {_all_out(write)}.")
    if any(depends_on(payoff, [write.game.auction.stand_ins[1].bid]) for payoff in (step.won, step.lost)):
        t, whose = write.letter("tsu"), _best_rival(write, "type")
        yield more(
            "In the integral, ", Math(t), f" is {whose}, and ", Math(write.bid_of(t)), " is the bid of that type."
        )


def _first(write: Writer) -> n.Letter:
    """The worst type who bids."""
    return n.Letter(f"{write.type.name.partition('_')[0]}_0")


def _expected(
    step: ChanceOfWinning, write: Writer, z: n.Letter, first: n.Expression | None, bid: Formula | None = None
) -> n.Expression:
    """Of one who bids as type z does. With a `bid`, that and the chance of winning are written out."""
    auction, t = write.game.auction, write.letter("tsu")
    (kind, own, _), rival = auction.stand_ins[0], auction.stand_ins[1].bid

    def amount(payoff: Formula) -> n.Expression:
        if bid is None:
            return write(payoff, _like(write, z) | {rival: write.bid_of(t)})
        return write(substitute(payoff, {own: bid, rival: substitute(bid, {kind: Formula(rival)})}), {rival: t})

    def chance(at: n.Expression, is_derivative: bool = False) -> n.Expression:
        if bid is None:
            return write.chance_of(at, is_derivative)
        return write(joined(derivative(step.chance, kind), kind) if is_derivative else step.chance, {kind: at})

    if not first and not any(depends_on(payoff, [rival]) for payoff in (step.won, step.lost)):
        prize = times(amount(step.won - step.lost), chance(z))
        if bid is not None and step.won - step.lost == Formula(kind):
            prize = write(joined(Formula(kind) * step.chance, kind))
        return n.sum_of([prize, amount(step.lost)]) if step.lost else prize
    worst, best = interval(auction.draw.low, auction.draw.high, write.given)[:: auction.side]
    terms = [times(amount(step.alone), chance(first))] if first and step.alone else []
    winning = n.Sum((chance(z), n.Negative(chance(first)))) if first else chance(z)
    losing = n.Sum((n.Number(1), n.Negative(chance(z))))
    for payoff, odds, ends in ((step.won, winning, (first or worst, z)), (step.lost, losing, (z, best))):
        if depends_on(payoff, [rival]):  # for falling G, the integral runs downwards
            terms.append(n.Integral(times(amount(payoff), chance(t, is_derivative=True)), t, *ends))
        elif payoff:
            terms.append(times(amount(payoff), odds))
    return n.sum_of(terms)


def _marginal(step: FirstOrderCondition, write: Writer, kind: n.Expression) -> n.Expression:
    """The derivative of the payoff with respect to the type that is imitated."""
    like = _like(write, kind)
    terms = [times(write(step.prize, like), write.chance_of(kind, is_derivative=True))]
    if step.effect:
        terms.append(times(write(step.effect, like), write.bid_of(kind, is_derivative=True)))
    return n.sum_of(terms)


@tell.register
def _condition(step: FirstOrderCondition, voice: Voice) -> Told:
    write = _writer(voice)
    v, z = write.type, write.letter("zxw")
    like, slope = _like(write, v), write.bid_of(v, is_derivative=True)
    payoff = Math(n.Applied(write.letter("UVW"), (v, z)))
    yield paragraph("In equilibrium ", _equals(z, v), " is optimal, so the derivative of ", payoff, " with respect to")
    yield more(Math(z), " is zero there:")
    yield _displayed(_equals(_marginal(step, write, v), NOUGHT))
    if step.slope is not None:
        yield paragraph("Substituting for ", Math(write.chance_of(v)), " gives the differential equation")
        yield _displayed(_equals(slope, write(step.slope, like)))


@tell.register
def _bid_function(step: BidFunction, voice: Voice) -> Told:
    write, start = _writer(voice, step.when), step.start
    v, worst = write.type, _ranked(write, "lowest", "highest")
    bid = write.bid_of(v)
    yield BREAK
    if start.entry is Entry.NONE:
        yield more(_opening(step.when, write, "no type gains even from a sure win, so all stay out."))
        return
    if step.when != Region.EVERYWHERE:
        yield more("Let ", math(step.when, write.game.domain), ".")
    yield from _boundary(step, write)
    if step.factor is None or step.growth is None or step.forcing is None:
        if step.bid is not None:
            yield more("The first-order condition holds only if its first factor is zero, so")
            yield _displayed(_equals(bid, write.bid_function(step.bid)))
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
        yield _displayed(_equals(n.sum_of(terms), write(step.forcing)))
        yield more("The left side is the derivative of ", Math(left), ".")
        if start.is_neutral and start.type is None:
            yield more("We take the solution in which this product vanishes with the chance of winning.")
        elif start.is_neutral and start.type is not None:
            yield more(f"That product is zero at the {worst} type, ", _equals(v, write(start.type)), ".")
        elif start.type is not None:
            yield more("At ", _equals(v, write(start.type)), " that product is ", Math(write(step.initial)), ".")
    ends = (Math(write(start.type)), Math(v))[:: write.game.auction.side] if start.type is not None else ()
    yield more("Integrating", (" from ", ends[0], " to ", ends[1]) if ends else "", " gives")
    lines = [AlgebraLine(_equals(left, solved_side(write, start, step.forcing, step.initial)))]
    if step.bid is not None and step.factor == ONE:
        lines = [AlgebraLine(_equals(bid, solved_side(write, start, step.forcing, step.initial), write(step.bid)))]
    elif step.bid is not None:
        lines.append(AlgebraLine(_equals(bid, write.bid_function(step.bid)), "⇒"))
    yield Algebra(tuple(lines))
    if step.bid is None:
        yield paragraph("No closed form was found for this integral.")


def _boundary(step: BidFunction, write: Writer) -> Told:
    """Nothing, where the equation itself fixes the first bid."""
    start, worst = step.start, _ranked(write, "lowest", "highest")
    if start.type is None:
        return
    value = _equals(write.bid_of(write(start.type)), write(start.bid or ZERO))
    cautious = _ranked(write, "low", "high")
    if start.entry is Entry.SOME and start.gain is not None:
        first, so = _first(write), "" if start.is_neutral else f", so it bids as {cautious} as it can"
        indifferent = _equals(write(start.gain, {write.game.auction.draw.variable: first}), NOUGHT)
        yield more(f"The {worst} type who bids, ", Math(first), f", wins only if {_all_out(write)}", so, ".")
        yield more(
            "It must expect no more and no less from bidding than from staying out: ",
            indifferent,
            ", so ",
            _equals(first, write(start.type)),
            ".",
        )
        if not start.is_neutral:
            yield more("This gives the boundary condition ", value, ".")
    elif not start.is_neutral:
        yield more(f"The {worst} type never wins, so it bids as {cautious} as it can: ", value, ".")


@tell.register
def _no_deviation(step: NoDeviation, voice: Voice) -> Told:
    write = _writer(voice)
    v, z = write.type, write.letter("zxw")
    payoff = Math(n.Applied(write.letter("UVW"), (v, z)))
    rate = times(write(step.rate, _like(write, z) | {IMITATED: z}), write.chance_of(z, is_derivative=True))
    yield paragraph("This bid function is increasing, as we supposed. The derivative of ", payoff, " with respect to")
    yield more(Math(z), " is")
    yield _displayed(_equals(_marginal(step.condition, write, z), rate))
    used = write.bid_of(z, is_derivative=bool(step.condition.effect))
    yield more("Here we put in ", Math(used), " from the first-order condition of type ", Math(z), ".")
    before, after = ("negative", "positive") if voice.game.costs else ("positive", "negative")
    rising = Math(n.relation(write.chance_of(z, is_derivative=True), _ranked(write, ">", "<"), NOUGHT))
    yield more(
        "As ",
        rising,
        f", the derivative is {before} for ",
        Math(n.relation(z, "<", v)),
        f" and {after} for ",
        Math(n.relation(z, ">", v)),
        ",",
    )
    yield more("so ", _equals(z, v), " is a global ", "minimum." if voice.game.costs else "maximum.")
    beta = Math(write.letter("βσB"))
    bold, cautious = _ranked(write, "above", "below"), _ranked(write, "below", "above")
    yield more(
        f"A bid {bold} the range of ",
        beta,
        f" cannot help, since the {_ranked(write, 'top', 'bottom')} of that range already wins for sure.",
    )
    if step.has_bids_behind:
        yield more(f"A bid {cautious} the range does no better than its {_ranked(write, 'bottom', 'top')}.")
    if step.entry is Entry.SOME:
        yield more(f"The gain from bidding {_ranked(write, 'rises', 'falls')} with the type, so types {bold}")
        yield more(Math(_first(write)), " prefer to bid, and the others prefer to stay out.")
    elif step.entry is Entry.ALL:
        yield more("No type does better by staying out.")
    if step.has_overbids:
        yield more(f"Winning with a bid {bold} ", Math(v), " is no better than losing.")


@tell.register
def _expectations(step: Expectations, voice: Voice) -> Told:
    write = _writer(voice, step.when)
    v, (own, *others) = write.type, step.averages
    yield BREAK
    if step.when != Region.EVERYWHERE:
        yield more("Let ", math(step.when, write.game.domain), ".")
    if step.interim is None:
        yield more(f"No closed form was found for the expected {voice.payoff} of a type.")
    else:
        yield from _interim(step, step.interim, write, voice)
    f, g = (n.Applied(write.letter(options), (v,)) for options in ("fhp", "gjq"))
    if own.mean:
        interim = n.Applied(write.letter("UVW"), (v,) if step.is_dominant else (v, v))
        density = () if own.density == ONE else (", whose density is ", _equals(f, write(own.density)))
        yield more("Averaging over ", Math(v), density, f", {each_bidder(write.game)} expects")
        yield _displayed(_averaged(own, step, write, times(interim, f) if density else None))
    for name, average in zip(amount_names(write.game)[1:], others):
        if average.mean:
            is_explained = average.lone or not average.mean.fixed
            yield from _weights(name, average if is_explained else average._replace(rank=None), g, write)
            is_ranked = is_explained and average.rank in (Rank.BEST, Rank.SECOND)
            named = times(write(average.part, _like(write, v)), g) if is_ranked else None
            yield _displayed(_averaged(average, step, write, named))


def _interim(step: Expectations, interim: Formula, write: Writer, voice: Voice) -> Told:
    v, auction, payoff = write.type, write.game.auction, write.letter("UVW")
    worst = (step.low, step.high)[:: auction.side][0]
    is_some = worst != (auction.draw.low, auction.draw.high)[:: auction.side][0]
    first = write(worst) if is_some and worst is not None else None
    who = ("type ", Math(n.relation(v, _ranked(write, ">", "<"), first) if first else v))
    winning = step.payoffs
    first = first if step.is_dominant or winning.alone not in (None, winning.won) else None
    if step.is_dominant:
        yield more("If all bid in this way, ", who, " wins when ", _rivals(write, v), ", which has probability")
        yield more(_equals(write.chance_of(v), write(winning.chance)), ". With ", Math(write.letter("tsu")), " for")
        yield more(_best_rival(write, "type"), f", its expected {voice.payoff} is")
    else:
        functions = Math(write.letter("βσB")), " and ", Math(write.letter("GHQ"))
        yield more("Substituting for ", functions, f", the expected {voice.payoff} of ", who, " in equilibrium is")
    named = (
        [n.Applied(payoff, (v,)), _expected(winning, write, v, first)]
        if step.is_dominant
        else [n.Applied(payoff, (v, v))]
    )
    yield _displayed(_equals(*dict.fromkeys([*named, _expected(winning, write, v, first, step.bid), write(interim)])))


def _weights(name: str, average: Average, density: n.Expression, write: Writer) -> Told:
    """Says where the integral for an amount comes from."""
    size, v = Math(write(write.game.auction.size)), Math(write.type)
    is_bid = average.part == Formula(write.game.auction.stand_ins[0].bid)
    part = Math(write(average.part, _like(write, write.type)))
    if average.rank is Rank.EVERY:
        yield paragraph(
            f"The expected {name} is ", size, " times the expected ", "bid" if is_bid else ("value of ", part), ":"
        )
    elif average.rank:
        which, beyond = write.ranked(average.rank is Rank.SECOND), _ranked(write, "below", "above")
        others = f"{'the other' if write.is_duel else 'all the others'} {beyond} it"
        if average.rank is Rank.SECOND:
            others = f"{'the' if write.is_duel else 'exactly one'} other {_ranked(write, 'above', 'below')} it"
        yield paragraph(f"For the expected {name}, we average ", "the bid" if is_bid else part)
        yield more(f"over the {which} type. For that to be ", v, ", one of the ", "two" if write.is_duel else size)
        yield more(
            "types must be ", v, f" and {others}, so its density is ", _equals(density, write(average.density)), "."
        )
        yield from [] if average.lone else [more(f"The expected {name} is then")]
        if average.lone:
            amount, chance = (Math(write(part)) for part in average.lone)
            yield more("With probability ", chance, f" there is only one bid, and the {name} is ", amount, ". In all:")
    else:
        yield paragraph(f"The expected {name} is")


def _averaged(average: Average, step: Expectations, write: Writer, named: n.Expression | None) -> Math:
    """`named` is the integrand in terms of the functions that the text has named."""
    assert average.mean is not None
    whole = mean_written(write, average.mean, step.low, step.high)
    first = n.rewritten(whole, lambda x: replace(x, integrand=named) if named and isinstance(x, n.Integral) else None)
    sides = [
        first,
        *([] if average.mean.fixed else [whole]),
        whole if average.amount is None else write(average.amount),
    ]
    return _equals(*dict.fromkeys(sides))
