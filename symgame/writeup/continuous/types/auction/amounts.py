"""The words for what an auction's reports are, and for the expected payoffs and reports."""

from dataclasses import replace

from symgame.algebra import ONE, ZERO, Formula, Region, Variable
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on
from symgame.render.document import Inline, Math, listed
from symgame.solve.continuous.types.auction.expectations import ByRank
from symgame.working.continuous.types.auction.equilibria import (
    Average,
    Expectations,
    Share,
)
from symgame.writeup.continuous.phrases import times
from symgame.writeup.continuous.types.auction.equilibria import (
    amount_names,
    amounts_sought,
    each_bidder,
    mean_written,
    values_reported,
)
from symgame.writeup.continuous.types.auction.formulas import Writer
from symgame.writeup.continuous.types.auction.phrases import (
    NOUGHT,
    best_rival,
    by_side,
    chance_of_winning,
    displayed,
    equals,
    expected_payoff,
    winning_event,
    writer_of,
)
from symgame.writeup.narration.names import counted
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, tell
from symgame.writeup.textbook.formulas import math

# By whether it holds with no serious bid, with one, and with more.
NUMBER_OF_BIDS: dict[tuple[bool, ...], str] = {
    (False, True, True): "somebody bids",
    (True, False, False): "nobody bids",
    (False, True, False): "there is just one bid",
    (False, False, True): "there are at least two bids",
}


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
        if not terms and first * write.game.auction.size == Formula(own.bid):
            amount = "the average of the bids"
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


def event_words(rule: ByRank) -> str:
    """When a report that is a condition holds, if that turns on the number of bids."""
    counts = tuple(map(bool, (*rule.fewer, rule.constant)))
    return "" if any(rule.parts) else NUMBER_OF_BIDS.get(counts, "")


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


@tell.register
def _expectations(step: Expectations, voice: Voice) -> Told:
    write = writer_of(voice, step.when)
    v, own = write.type, step.averages[0]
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
        density = () if own.density == ONE else (", whose density is ", equals(f, write(own.density)))
        yield more("Averaging over ", Math(v), density, f", {each_bidder(write.game)} expects")
        yield displayed(_averaged(own, step, write, times(interim, f) if density else None))


def amount_average(step: Expectations, position: int, voice: Voice) -> Told:
    """Of a report, or of the payoff of a player who does not bid."""
    write, average = writer_of(voice, step.when), step.averages[position]
    name, what = amount_names(write.game)[position], amounts_sought(write.game)[position]
    if not average.mean:
        return
    yield BREAK
    if step.when != Region.EVERYWHERE:
        yield more("Let ", math(step.when, write.game.domain), ".")
    shares = average.shares if average.lone or average.fee or not average.mean.fixed else ()
    if not shares and step.few[0] and write.game.auction.units == 1:
        nobody, one = (Math(write(chance)) for chance in step.few)
        first = Math(write((step.low, step.high)[:: write.game.auction.side][0] or ZERO))
        yield more(
            f"Nobody bids if all types are {by_side(write, 'below', 'above')} ", first, ", which has probability"
        )
        is_enough = average.amount in (step.few[0], 1 - step.few[0])
        yield more(nobody, "." if is_enough else (". There is just one bid with probability ", one, "."))
    if not average.mean.integrand and average.amount is not None:
        is_by_order = not step.few[0] and len(values_reported(write.game, position)) > 1
        if is_by_order:
            yield more(f"Bids increase with the type, so the {write.ranked()} type always wins.")
        yield more("So the " if step.few[0] or is_by_order else "The ", what, " is ", Math(write(average.amount)), ".")
        return
    yield from _weights(name, what, average._replace(shares=shares), write)
    terms = [_weighted(share, shares, write) for share in shares]
    is_named = any(share.place for share in shares)
    yield displayed(_averaged(average, step, write, n.sum_of(terms) if is_named else None))


def _interim(step: Expectations, interim: Formula, write: Writer, voice: Voice) -> Told:
    v, auction, payoff = write.type, write.game.auction, write.letter("UVW")
    worst = (step.low, step.high)[:: auction.side][0]
    is_some = worst != (auction.draw.low, auction.draw.high)[:: auction.side][0]
    first = write(worst) if is_some and worst is not None else None
    who = ("type ", Math(n.relation(v, by_side(write, ">", "<"), first) if first else v))
    winning = step.payoffs
    first = first if step.is_dominant or winning.alone not in (None, winning.won) else None
    if step.is_dominant:
        yield more("If all bid in this way, ", who, " wins when ", winning_event(write, v), ", which has probability")
        yield more(chance_of_winning(winning, write, v), ". With ", Math(write.letter("tsu")), " for")
        yield more(best_rival(write, "type"), f", its expected {voice.payoff} is")
    else:
        functions = Math(write.letter("PRM" if auction.lag else "βσB")), " and ", Math(write.letter("GHQ"))
        yield more("Substituting for ", functions, f", the expected {voice.payoff} of ", who, " in equilibrium is")
    named = (
        [n.Applied(payoff, (v,)), expected_payoff(winning, write, v, first)]
        if step.is_dominant
        else [n.Applied(payoff, (v, v))]
    )
    below = (step.bid or ONE).denominator.factored()[1]
    is_long = any(depends_on(x, [auction.draw.variable]) and len(list(x.terms())) > 1 for x, _ in below)
    middle = expected_payoff(winning, write, v, first, None if is_long else step.bid)
    yield displayed(equals(*dict.fromkeys([*named, middle, write(interim)])))


def _part(share: Share, write: Writer) -> n.Expression:
    return write.termwise(share.part, {write.game.auction.stand_ins[0].bid: write.bid_of(write.type)})


def _weighted(share: Share, shares: tuple[Share, ...], write: Writer) -> n.Expression:
    if share.place is None:
        return times(write(share.density), _part(share, write))
    return times(_part(share, write), _density(share, shares, write))


def _density(share: Share, shares: tuple[Share, ...], write: Writer) -> n.Expression:
    """Those of several places are numbered."""
    letter, is_one = write.letter("gjq"), sum(bool(each.place) for each in shares) == 1
    return n.Applied(letter if is_one else n.Letter(f"{letter.name}_{share.place}"), (write.type,))


def _weights(name: str, what: Inline, average: Average, write: Writer) -> Told:
    """Says where the integral for an amount comes from."""
    size, v, shares = Math(write(write.game.auction.size)), Math(write.type), average.shares
    is_bid = [share.part for share in shares] == [Formula(write.game.auction.stand_ins[0].bid)]
    if not shares:
        yield more("The ", what, " is")
        return
    if len(shares) > 1:
        whose = (
            f"the {write.ranked(share.place - 1)} type" if share.place else "each bidder's type" for share in shares
        )
        parts = ((Math(_part(share, write)), f" over {who}") for share, who in zip(shares, whose))
        yield more("We average ", listed(parts), ", and add up.")
    elif place := shares[0].place:
        yield more("We average ", "the bid" if is_bid else Math(_part(shares[0], write)))
        yield more(f"over the {write.ranked(place - 1)} type.")
    else:
        part = "bid" if is_bid else ("value of ", Math(_part(shares[0], write)))
        fees = (", plus the expected fees of ", Math(write(average.mean.fixed))) if average.fee and average.mean else ""
        yield more(
            "The ", what, " is ", "twice" if write.is_duel else (size, " times"), " the expected ", part, fees, ":"
        )
        return
    for i, share in enumerate(share for share in shares if share.place):
        place, density = share.place or 1, equals(_density(share, shares, write), write.factored(share.density))
        others = f"{'the other' if write.is_duel else 'all the others'} {by_side(write, 'below', 'above')} it"
        if place > 1:
            ahead = "the other" if write.is_duel else f"exactly {counted(place - 1, 'other')}"
            others = f"{ahead} {by_side(write, 'above', 'below')} it"
        which = f"the {write.ranked(place - 1)} type" if shares[1:] else "that"
        if i:
            yield more(f"In the same way, {which} has the density ", density, ".")
        else:
            yield more(f"For {which} to be ", v, ", one of the ", "two" if write.is_duel else size, " types must be")
            yield more(v, f" and {others}, so its density is ", density, ".")
    if average.lone:
        amount, chance = (Math(write(part)) for part in average.lone)
        yield more("With probability ", chance, f" there is only one bid, and the {name} is ", amount, ". In all:")
    elif average.fee:
        amount, chance = (Math(write(part)) for part in average.fee)
        yield more(f"Besides, {each_bidder(write.game)} pays ", amount, " with probability ", chance, ". In all:")
    else:
        yield more("The ", what, " is then")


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
    return equals(*dict.fromkeys(sides))
