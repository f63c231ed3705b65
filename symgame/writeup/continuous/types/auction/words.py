"""The words for each step in the working of an auction."""

from dataclasses import replace
from typing import cast

from symgame.algebra import ONE, ZERO, Formula, Region, Variable, unknown
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import calls_in, depends_on, derivative, substitute
from symgame.calculus.power_sums import joined
from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, listed
from symgame.solve.continuous.types.auction.bids import CHANCE, Entry
from symgame.solve.continuous.types.auction.expectations import ByRank
from symgame.working.continuous.types.auction.equilibria import (
    IMITATED,
    Average,
    BidFromPrice,
    BidFunction,
    ChanceOfWinning,
    CommonValue,
    DominantBid,
    Expectations,
    FirstOrderCondition,
    NoDeviation,
    Share,
)
from symgame.working.steps import Step
from symgame.writeup.continuous.phrases import interval, sentence, times
from symgame.writeup.continuous.types.auction.equilibria import amount_names, each_bidder, mean_written, solved_side
from symgame.writeup.continuous.types.auction.formulas import Writer, over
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
    NoDeviation: ("No type gains by deviating", "Show that no type gains by making another bid."),
    Expectations: ("Expected payoffs", "Find the expected payoff of each type, and its average over the types."),
}
NOUGHT = n.Number(0)
RIVAL_TYPES = unknown("sum of rival types", 5000)


def _writer(voice: Voice, when: Region = Region.EVERYWHERE) -> Writer:
    return Writer(cast(AuctionGame, voice.game), when)


def _ranked(write: Writer, if_highest: str, if_lowest: str) -> str:
    return if_highest if write.game.auction.side > 0 else if_lowest


def _best_rival(write: Writer, what: str, lag: int = 0) -> str:
    """Of the rival whom a bidder must beat, or of one who is some places behind."""
    place = write.game.auction.units - 1 + lag
    return f"the rival's {what}" if write.is_duel else f"the {write.ranked(place)} rival {what}"


def _all_out(write: Writer) -> str:
    if (units := write.game.auction.units) > 1:
        return f"fewer than {counted(units, 'rival')} bid"
    return "the rival stays out" if write.is_duel else "all rivals stay out"


def _rival_types(write: Writer) -> n.Letter:
    return write.letter("wxu" if write.is_duel else "STR")


def _equals(*sides: n.Expression) -> Math:
    return Math(n.Chain(sides, ("=",) * (len(sides) - 1)) if sides[1:] else sides[0])


def _displayed(*lines: Math) -> Algebra:
    return Algebra(tuple(AlgebraLine(line) for line in lines))


def _opening(when: Region, write: Writer, start: str, *rest: Inline) -> Inline:
    return sentence(when, write.game.domain, start, *rest)


def _like(write: Writer, kind: n.Expression) -> dict[Variable, n.Expression]:
    """The bid and the chance of one who bids as this type does."""
    return {write.game.auction.stand_ins[0].bid: write.price_of(kind), CHANCE: write.chance_of(kind)}


def payoff_words(step: ChanceOfWinning, game: AuctionGame) -> Inline:
    write, rival, gets = Writer(game, step.when), game.auction.stand_ins[1].bid, "pays" if game.costs else "gets"
    y, loser = write.letter("yYw"), "the loser" if write.is_duel else "a loser"
    auction, shared = game.auction, step.common.weight * Formula(RIVAL_TYPES) if step.common else ZERO
    names = {rival: y, RIVAL_TYPES: _rival_types(write)}
    won, lost = (Math(write.termwise(payoff, names)) for payoff in (step.won + shared, step.lost))
    winner = "a winner" if auction.units > 1 else "the winner"
    words: list[Inline] = [_opening(step.when, write, f"{winner} {gets} ", won, f" and {loser} {gets} ", lost)]
    meanings: list[Inline] = []
    if step.common:
        whose = "the rival's type" if write.is_duel else "the sum of the rivals' types"
        meanings.append((Math(_rival_types(write)), f" is {whose}"))
    if any(depends_on(payoff, [rival]) for payoff in (step.won, step.lost)):
        overall = f" (for {winner}, the {write.ranked(auction.leaders)} of all bids)" if auction.leaders > 1 else ""
        meanings.append((Math(y), f" is {_best_rival(write, 'bid', auction.lag)}{overall}"))
    words.append((", where ", listed(meanings)) if meanings else "")
    if step.serious is not None and step.out is not None:
        words.append((". Only a bid ", write.region(step.serious), " can win. Any other bid means staying out"))
        words.append(
            (", which costs " if game.costs else ", which pays ", Math(write(step.out)))
            if step.out != step.lost
            else ""
        )
    if step.alone is not None and step.alone != step.won:
        words.append((f". If {_all_out(write)}, {winner} {gets} ", Math(write(step.alone))))
    return (*words, ".")


def amount_words(name: str, rule: ByRank, write: Writer, can_stay_out: bool) -> tuple[str, *tuple[Inline, ...]]:
    """What a report is, in the bids and the types of the first few bidders."""
    own = write.game.auction.stand_ins[0]
    few = write.game.auction.leaders + 1
    (first, second), leading, rest = rule.parts[:2], rule.parts[:few], rule.parts[few:]
    terms = [write(rule.constant)] if rule.constant else []
    meanings: list[Inline] = []

    def ranked(formula: Formula, place: int) -> n.Expression:
        whose = (f"the {write.ranked(place)} bid", f"the type of the {write.ranked(place)} bidder")
        names: dict[Variable, n.Expression] = {}
        for variable, letter, words in zip((own.bid, own.type), (write.bid, write.type), whose):
            names[variable] = n.Letter(f"{letter.name.partition('_')[0]}_{'wstuv'[place]}")
            if depends_on(formula, [variable]):
                meanings.append((Math(names[variable]), " is ", words))
        return write(formula, names)

    amount: Inline
    if first and len({*rule.parts}) == 1:
        total = "the bids" if first == Formula(own.bid) else (Math(write(first)), " over all bidders")
        amount = (*((Math(x), " plus ") for x in terms), "the sum of ", total)
    elif not terms and (named := _of_bids(leading, rest, write)):
        amount = named
    else:
        terms = [*(ranked(part, place) for place, part in enumerate(leading) if part), *terms]
        behind = f" for each bidder behind the first {counted(few, '').split()[0]}"
        others = ((", plus ", Math(write(part)), behind) for part in rest if part)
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


def _of_bids(leading: tuple[Formula, ...], rest: tuple[Formula, ...], write: Writer) -> str:
    """The usual name of a sum of the ranked bids, if it has one."""
    bid = Formula(write.game.auction.stand_ins[0].bid)
    places = [place for place, part in enumerate(leading) if part]
    weight, *others = {(part / bid).number for part in (*leading, *rest) if part} or {None}
    if weight is None or others:
        return ""
    if weight == 1 and all((*leading[1:], *rest)) and (rest or places[1:]):
        return f"the sum of all bids but the {write.ranked()}"
    if any(rest):
        return ""
    if len(places) == 1 and weight.q == 1 and weight > 0:
        multiple = "" if weight == 1 else "twice " if weight == 2 else f"{weight} times "
        return f"{multiple}the {write.ranked(places[0])} bid"
    kind = "sum" if weight == 1 else "average" if weight * len(places) == 1 else ""
    is_first_few = kind and places == list(range(len(places)))
    return f"the {kind} of the {counted(len(places), write.ranked() + ' bid')}" if is_first_few else ""


def _rivals(write: Writer, kind: n.Letter) -> Inline:
    """The event whose chance is G."""
    count, side = write.game.auction.size - 1, _ranked(write, "below ", "above ")
    if (ahead := write.game.auction.units - 1) > 0:
        has = "has a type" if ahead == 1 else "have types"
        return (f"at most {counted(ahead, 'rival')} {has} {_ranked(write, 'above', 'below')} ", Math(kind))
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
    v, z = write.type, write.letter("zxw")
    yield paragraph(payoff_words(step, write.game)) if voice.is_new(step) else BREAK
    yield more(_opening(step.when, write, "we look for an equilibrium in which type ", Math(v), " bids"))
    yield more(Math(write.bid_of(v)), ", which increases with ", Math(v), f". Suppose that one {write.noun} bids")
    yield more(
        Math(write.bid_of(z)), " instead, as type ", Math(z), " would. This bid wins if ", _rivals(write, z), ","
    )
    yield more("which has probability")
    yield _displayed(_chance(step, write, z))
    if step.common and not write.is_duel:
        yield from _common_value(step.common, write)
    first = None if step.alone in (None, step.won) else _first(write)
    if first:
        yield more("Let ", Math(first), f" be the {_ranked(write, 'lowest', 'highest')} type who bids.")
    yield more(f"Ties have probability zero, so the {write.noun}'s expected ", voice.payoff, " is")
    yield _displayed(_equals(n.Applied(write.letter("UVW"), (v, z)), _expected(step, write, z, first)))
    if first and step.alone:
        yield more(f"The first term is for the case in which {_all_out(write)}.")
    t, whose = write.letter("tsu"), _best_rival(write, "type")
    if write.game.auction.lag:
        yield more("In the integral, ", Math(t), f" is {whose}, and ", Math(write.price_of(t)), " is the expected")
        yield more("value of ", Math(write.letter("yYw")), " given ", Math(t), ".")
    elif any(depends_on(payoff, [write.game.auction.stand_ins[1].bid]) for payoff in (step.won, step.lost)):
        yield more(
            "In the integral, ", Math(t), f" is {whose}, and ", Math(write.bid_of(t)), " is the bid of that type."
        )
    elif step.common and write.is_duel:
        yield more("In the integral, ", Math(t), f" is {whose}.")


def _chance(step: ChanceOfWinning, write: Writer, kind: n.Expression) -> Math:
    names = {write.game.auction.draw.variable: kind}
    ways = n.sum_of([write.factored(way, names) for way in step.ways]) if step.ways[1:] else None
    return _equals(write.chance_of(kind), *([ways] if ways else []), write(step.chance, names))


def _common_value(common: CommonValue, write: Writer) -> Told:
    t, others = write.letter("tsu"), write(write.game.auction.size - 2)
    names, side = {write.game.auction.draw.variable: t}, _ranked(write, "below", "above")
    mean, is_one = write(common.mean_worse, names), write.game.auction.size == 3
    who: Inline = "the other rival's type" if is_one else ("each of the other ", Math(others), " rival types")
    yield paragraph(
        f"Winning says something about the rivals' types. If the {write.ranked()} of them is ", Math(t), ","
    )
    yield more("then ", who, f" lies {side} ", Math(t), ", and has the mean ", Math(mean), ". So the expected value of")
    yield more(Math(_rival_types(write)), " is")
    yield _displayed(_equals(n.Sum((t, times(others, mean))), write(common.mean_sum, names)))


def _first(write: Writer) -> n.Letter:
    """The worst type who bids."""
    return n.Letter(f"{write.type.name.partition('_')[0]}_0")


def _expected(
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
            return write.termwise(payoff, _like(write, z) | {rival: write.price_of(t), other: t})
        bids = {own: bid, rival: substitute(bid, {kind: Formula(other)})}
        if sum(depends_on(payoff, [letter]) for letter in (own, rival, other)) < 2 or calls_in([payoff]):
            return write.termwise(substitute(payoff, bids), {other: t})
        gross = substitute(payoff, dict.fromkeys(bids, ZERO))
        paid = (substitute(payoff, {x: value, y: ZERO}) - gross for (x, value), y in zip(bids.items(), (rival, own)))
        parts = [write.termwise(gross, {other: t}), *(write(part, {other: t}) for part in paid if part)]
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


def _marginal(step: FirstOrderCondition, write: Writer, kind: n.Expression) -> n.Expression:
    """The derivative of the payoff with respect to the type that is imitated."""
    like = _like(write, kind)
    prize = step.prize - step.common + substitute(step.common, {write.game.auction.draw.variable: Formula(IMITATED)})
    terms = [
        times(
            write.termwise(step.prize if kind == write.type else prize, like | {IMITATED: kind}),
            write.chance_of(kind, is_derivative=True),
        )
    ]
    if step.effect:
        effect, is_cost = write(step.effect, like), (write.game.auction.side > 0) != write.game.costs
        effect = n.Negative(write(-step.effect, like)) if is_cost and isinstance(effect, n.Sum) else effect
        terms.append(times(effect, write.bid_of(kind, is_derivative=True)))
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


@tell.register
def _bid_from_price(step: BidFromPrice, voice: Voice) -> Told:
    write = _writer(voice, step.when)
    auction, v, t, y = write.game.auction, write.type, write.letter("tsu"), Math(write.letter("yYw"))
    below, lag, kind = _ranked(write, "below", "above"), auction.lag, auction.draw.variable
    condition = _equals(write.price_of(v), write(step.price))
    yield BREAK
    if step.when != Region.EVERYWHERE:
        yield more("Let ", math(step.when, write.game.domain), ".")
    yield more("The first-order condition says that ", condition, ". It remains to find the bids that give this")
    yield more(f"expected price. If {_best_rival(write, 'type')} is ", Math(v), ", then")
    if step.behind == 1:
        yield more(
            f"one rival has a type {below} ", Math(v), ", and ", y, " is that rival's bid. This type, ", Math(t), ","
        )
        yield more("has the density")
    else:
        between = (f", {counted(lag - 1, 'other')} between ", Math(t), " and ", Math(v)) if lag > 1 else ""
        rest = "" if step.behind == lag else (f" and the rest {below} ", Math(t))
        yield more(Math(write(step.behind)), f" rivals have types {below} ", Math(v), ", and ", y, " is the bid of the")
        yield more(f"{write.ranked(lag - 1)} of these types. For that to be ", Math(t), ", one of them must be")
        yield more(Math(t), between, rest, ", so its density is")
    density, scale = write.factored(step.density, {IMITATED: t}), write(step.scale)
    yield _displayed(Math(over(density, scale)))
    worst = interval(auction.draw.low, auction.draw.high, write.given)[:: auction.side][0]
    area = n.Integral(times(density, write.bid_of(t)), t, *(worst, v)[:: auction.side])
    yield more("So ", condition, ", multiplied by ", Math(scale), ", reads")
    yield _displayed(_equals(area, write(joined(step.price * step.scale, kind))))
    often = ("", " twice", " three times")[lag - 1]
    divided = "" if lag == 1 or step.is_uniform else ", and dividing by the density of a type in between,"
    yield more(f"Differentiating both sides{often} with respect to ", Math(v), divided, " gives")
    rate = _equals(times(write(step.weight), write.bid_of(v)), write(joined(step.weight * step.bid, kind)))
    solved = _equals(write.bid_of(v), write.bid_function(step.bid))
    yield _displayed(solved) if step.weight == ONE else Algebra((AlgebraLine(rate), AlgebraLine(solved, "⇒")))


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
    rate = times(write.termwise(step.rate, _like(write, z) | {IMITATED: z}), write.chance_of(z, is_derivative=True))
    yield paragraph("This bid function is increasing, as we supposed. The derivative of ", payoff, " with respect to")
    yield more(Math(z), " is")
    yield _displayed(_equals(_marginal(step.condition, write, z), rate))
    used = write.price_of(z, is_derivative=bool(step.condition.effect))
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
    if step.has_bids_beyond:
        yield more(f"A bid {bold} the range of ", beta, f" cannot help, since the {_ranked(write, 'top', 'bottom')} of")
        yield more("that range already wins for sure.")
    else:
        yield more("The range of ", beta, f" is unbounded, so there is no bid {bold} it to consider.")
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
    f = n.Applied(write.letter("fhp"), (v,))
    if own.mean:
        interim = n.Applied(write.letter("UVW"), (v,) if step.is_dominant else (v, v))
        density = () if own.density == ONE else (", whose density is ", _equals(f, write(own.density)))
        yield more("Averaging over ", Math(v), density, f", {each_bidder(write.game)} expects")
        yield _displayed(_averaged(own, step, write, times(interim, f) if density else None))
    for name, average in zip(amount_names(write.game)[1:], others):
        if average.mean:
            shares = average.shares if average.lone or not average.mean.fixed else ()
            yield from _weights(name, average._replace(shares=shares), write)
            terms = [_weighted(share, shares, write) for share in shares]
            is_named = any(share.place for share in shares)
            yield _displayed(_averaged(average, step, write, n.sum_of(terms) if is_named else None))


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
        yield more(_chance(winning, write, v), ". With ", Math(write.letter("tsu")), " for")
        yield more(_best_rival(write, "type"), f", its expected {voice.payoff} is")
    else:
        functions = Math(write.letter("PRM" if auction.lag else "βσB")), " and ", Math(write.letter("GHQ"))
        yield more("Substituting for ", functions, f", the expected {voice.payoff} of ", who, " in equilibrium is")
    named = (
        [n.Applied(payoff, (v,)), _expected(winning, write, v, first)]
        if step.is_dominant
        else [n.Applied(payoff, (v, v))]
    )
    below = (step.bid or ONE).denominator.factored()[1]
    is_long = any(depends_on(x, [auction.draw.variable]) and len(list(x.terms())) > 1 for x, _ in below)
    middle = _expected(winning, write, v, first, None if is_long else step.bid)
    yield _displayed(_equals(*dict.fromkeys([*named, middle, write(interim)])))


def _part(share: Share, write: Writer) -> n.Expression:
    return write(share.part, {write.game.auction.stand_ins[0].bid: write.bid_of(write.type)})


def _weighted(share: Share, shares: tuple[Share, ...], write: Writer) -> n.Expression:
    if share.place is None:
        return times(write(share.density), _part(share, write))
    return times(_part(share, write), _density(share, shares, write))


def _density(share: Share, shares: tuple[Share, ...], write: Writer) -> n.Expression:
    """Those of several places are numbered."""
    letter, is_one = write.letter("gjq"), sum(bool(each.place) for each in shares) == 1
    return n.Applied(letter if is_one else n.Letter(f"{letter.name}_{share.place}"), (write.type,))


def _weights(name: str, average: Average, write: Writer) -> Told:
    """Says where the integral for an amount comes from."""
    size, v, shares = Math(write(write.game.auction.size)), Math(write.type), average.shares
    is_bid = [share.part for share in shares] == [Formula(write.game.auction.stand_ins[0].bid)]
    if not shares:
        yield paragraph(f"The expected {name} is")
        return
    if len(shares) > 1:
        whose = (
            f"the {write.ranked(share.place - 1)} type" if share.place else "each bidder's type" for share in shares
        )
        parts = ((Math(_part(share, write)), f" over {who}") for share, who in zip(shares, whose))
        yield paragraph(f"For the expected {name}, we average ", listed(parts), ", and add up.")
    elif place := shares[0].place:
        yield paragraph(f"For the expected {name}, we average ", "the bid" if is_bid else Math(_part(shares[0], write)))
        yield more(f"over the {write.ranked(place - 1)} type.")
    else:
        what = "bid" if is_bid else ("value of ", Math(_part(shares[0], write)))
        yield paragraph(f"The expected {name} is ", size, " times the expected ", what, ":")
        return
    for i, share in enumerate(share for share in shares if share.place):
        place, density = share.place or 1, _equals(_density(share, shares, write), write.factored(share.density))
        others = f"{'the other' if write.is_duel else 'all the others'} {_ranked(write, 'below', 'above')} it"
        if place > 1:
            ahead = "the other" if write.is_duel else f"exactly {counted(place - 1, 'other')}"
            others = f"{ahead} {_ranked(write, 'above', 'below')} it"
        which = f"the {write.ranked(place - 1)} type" if shares[1:] else "that"
        if i:
            yield more(f"In the same way, {which} has the density ", density, ".")
        else:
            yield more(f"For {which} to be ", v, ", one of the ", "two" if write.is_duel else size, " types must be")
            yield more(v, f" and {others}, so its density is ", density, ".")
    if average.lone:
        amount, chance = (Math(write(part)) for part in average.lone)
        yield more("With probability ", chance, f" there is only one bid, and the {name} is ", amount, ". In all:")
    else:
        yield more(f"The expected {name} is then")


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
