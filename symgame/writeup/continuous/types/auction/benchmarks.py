"""The section that sets an auction beside others: revenue equivalence, risk aversion, or the winner's curse."""

from collections.abc import Iterator, Sequence

from symgame.algebra import ZERO, Formula, Region
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on
from symgame.render.document import Inline, Math, joined
from symgame.solve.continuous.types.auction.bids import Entry, Start
from symgame.solve.continuous.types.auction.equilibria import Bidding, Biddings
from symgame.working.continuous.types.auction.benchmarks import (
    BestRules,
    Curse,
    Equivalence,
    Payments,
    RiskAversion,
    benchmark,
    limits_in_size,
    types_are_values,
)
from symgame.writeup.continuous.phrases import times
from symgame.writeup.continuous.types.auction.common_values import curse_topics
from symgame.writeup.continuous.types.auction.equilibria import amounts_sought
from symgame.writeup.continuous.types.auction.formulas import Writer
from symgame.writeup.continuous.types.auction.phrases import best_rival, by_side, displayed, equals
from symgame.writeup.narration.names import counted
from symgame.writeup.narration.voice import Told, joined_up, more, paragraph
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.textbook.formulas import math


def benchmark_sections(answer: Biddings) -> list[Section]:
    """For the main case of the parameters."""
    if not answer.families:
        return []
    case = answer.families[0]
    opening = "" if case.when == Region.EVERYWHERE else ("Let ", math(case.when, answer.game.domain), ".")
    return [
        Section(
            SectionName.BENCHMARK,
            title,
            joined_up([*([more(opening)] if opening else []), *told]),
            (opening, " ", question) if opening else question,
        )
        for title, told, question in _topics(case, Writer(answer.game, case.when))
    ]


def _topics(case: Bidding, write: Writer) -> Iterator[tuple[str, Told, Inline]]:
    if case.start and case.start.entry is not Entry.NONE and types_are_values(case):
        do_losers_pay = bool(case.rules and depends_on(case.rules.lost, [case.auction.stand_ins[0].bid]))
        yield "Efficiency", _efficiency(case.start, do_losers_pay, write), "Is the allocation efficient?"
    if limits := limits_in_size(case, write.game):
        size = Math(write(case.auction.size))
        yield "Many bidders", _many(limits, write), ("What happens as ", size, " grows without bound?")
    found = benchmark(case, write.game)
    if isinstance(found, Curse):
        yield from curse_topics(found, write)
    elif isinstance(found, RiskAversion):
        question = "Compare the bids and the revenue with those of risk-neutral bidders, and of a second-price auction."
        yield "The effect of risk aversion", _risk(found, write), question
    elif found:
        yield "Revenue equivalence", _equivalence(found, write), _equivalence_question(found, write)
        if best := found.best:
            asked = ("Which value of ", Math(write(Formula(best.parameter))), " maximises the expected revenue?")
            yield (
                "Maximising the revenue",
                _best(found.payments, best, write),
                (asked, " Find that revenue." * bool(best.revenue)),
            )


def _efficiency(start: Start, do_losers_pay: bool, write: Writer) -> Told:
    units, kind = write.game.auction.units, by_side(write, "value", "cost")
    best = f"the {counted(units, write.ranked() + ' ' + kind)}" if units > 1 else f"the {write.ranked()} {kind}"
    if start.entry is Entry.ALL or start.type is None:
        yield more(f"{'Both' if write.is_duel else 'All'} use the same strictly increasing bid function, so")
        yield more(f"{'those' if units > 1 else 'the ' + write.noun} with {best} always win{'s' * (units == 1)}.")
        yield more("The allocation is therefore efficient.")
        if do_losers_pay:
            yield more("But if the bids are time or effort that benefits nobody, what is spent on them is wasted.")
        return
    first = Math(write(start.type))
    yield more(f"Among those who bid, {best} win{'s' * (units == 1)}, since bids increase with the {kind}.")
    yield more(
        f"But nobody wins if {'both' if write.is_duel else 'all'} {kind}s are {by_side(write, 'below', 'above')} ",
        first,
        ".",
    )
    owner = by_side(write, "seller values the object at less", "buyer values the contract at more")
    yield more(f"So if the {owner} than that, some gains from trade are lost, and the allocation is not efficient.")


def _many(limits: Sequence[Formula | None], write: Writer) -> Told:
    bid, *amounts = limits
    is_own_type = bid == Formula(write.game.auction.draw.variable)
    yield more(
        "As ",
        Math(write(write.game.auction.size)),
        " grows, the bid of any interior type ",
        Math(write.type),
        " tends to",
    )
    yield more(
        Math(write(bid or ZERO)), ": competition removes the margin between bid and type." if is_own_type else "."
    )
    for what, amount in zip(amounts_sought(write.game), amounts):
        if amount is not None:
            yield more("The ", what, " tends to ", Math(write(amount)), ".")


def _equivalence_question(found: Equivalence, write: Writer) -> Inline:
    if found.is_own_bid:
        same = " with the same reserve price" if found.payments.is_reserved else ""
        task = f"Compare it with that in {_second_price(write)}{same}."
    else:
        rules = f" with {'no fee, but ' * found.has_fee}a reserve price that keeps the same types out"
        task = f"Use revenue equivalence to find the bids in {_first_price(write)}{rules * found.payments.is_reserved}."
    idle = (" Do the bidders gain from a change in ", _idle(found, write), "?") if found.idle else ""
    return (f"Find the expected payment {by_side(write, 'of', 'to')} each type. ", task, idle)


def _idle(found: Equivalence, write: Writer) -> Inline:
    return joined((Math(write(Formula(parameter))) for parameter in found.idle), " or ")


def _second_price(write: Writer) -> str:
    if write.game.auction.units == 1:
        return "a second-price auction"
    return f"an auction in which the price is the {by_side(write, 'highest', 'lowest')} losing bid"


def _first_price(write: Writer) -> str:
    if write.game.auction.units == 1:
        return "a standard first-price auction"
    return f"an auction in which each winner {by_side(write, 'pays', 'is paid')} their own bid"


def _payment(write: Writer) -> n.Expression:
    return n.Applied(write.letter("mμM"), (write.type,))


def _by_chances(payments: Payments, write: Writer) -> n.Expression:
    """For falling G, the integral runs downwards, so it is written with a minus."""
    t, first = write.letter("tsu"), write(payments.first)
    inside = times(t, write.chance_of(t, is_derivative=True))
    area: n.Expression = n.Integral(inside, t, first, write.type)
    if write.game.auction.side < 0:
        area = n.Negative(n.Integral(inside, t, write.type, first))
    return n.Sum((times(first, write.chance_of(first)), area)) if payments.is_reserved else area


def _equivalence(found: Equivalence, write: Writer) -> Told:
    payments, v, m = found.payments, write.type, _payment(write)
    chance, pays = write.chance_of(v), by_side(write, "pay", "be paid")
    who = ("type ", Math(n.relation(v, by_side(write, ">", "<"), write(payments.first)) if payments.is_reserved else v))
    rules = " with no fee and the reserve price " if found.has_fee else " with the reserve price "
    reserve = (rules, Math(write(payments.first))) if payments.is_reserved else ""
    worst = f"the {by_side(write, 'lowest', 'highest')} type{' who bids' if payments.is_reserved else ''}"
    if found.is_own_bid:
        yield more("Here ", who, f" expects to {pays}")
        yield displayed(equals(m, times(write.bid_of(v), chance), write(payments.amount)))
        yield paragraph(f"In {_second_price(write)}", reserve, ", it is weakly dominant to bid one's type.")
        floor = f", or the reserve price if that is {by_side(write, 'higher', 'lower')}" if reserve else ""
        yield more(f"A winner's price is then {best_rival(write, 'type')}{floor}, so ", who, f" expects to {pays}")
        yield displayed(equals(_by_chances(payments, write), write(payments.amount)))
        yield paragraph("This is the same, as revenue equivalence says: values are private and independent,")
        yield more(f"bidders are risk-neutral, the same types win, and {worst} expects nothing.")
    else:
        z = write.letter("zxw")
        own, price = times(v, write.chance_of(z)), n.Applied(write.letter("mμM"), (z,))
        gain = n.Sum((own, n.Negative(price)) if write.game.auction.side > 0 else (price, n.Negative(own)))
        rate = equals(n.Applied(write.letter("mμM"), (v,), True), times(v, write.chance_of(v, is_derivative=True)))
        yield more(
            "Let ", Math(m), " be what ", who, f" expects to {pays}. The bid of type ", Math(z), " would give it"
        )
        yield more(Math(gain), ", which must be greatest at ", equals(z, v), ". So ", rate, ".")
        yield more(f"As {worst} expects a payoff of zero,")
        yield displayed(equals(m, _by_chances(payments, write), write(payments.amount)))
        yield paragraph("This argument does not use the rule for payments. So it holds for any auction in which the")
        yield more(f"same types win and {worst} expects nothing: that is revenue equivalence.")
        yield more(f"In {_first_price(write)}", reserve, ", ", Math(m), " is the bid times ", Math(chance), ",")
        yield more("so the bid there is")
        yield displayed(equals(n.Quotient(m, chance), write.bid_function(payments.own_bid)))
    if payments.total is not None:
        total = by_side(write, "seller's expected revenue", "buyer's expected outlay")
        total = "expected sum of the payments" if found.do_losers_pay else total
        size = "twice" if write.is_duel else (Math(write(write.game.auction.size)), " times")
        yield more(f"In both auctions the {total} is ", size, " the mean of ", Math(m), " over all types, which")
        yield more("comes to ", Math(write(payments.total)), ".")
    if found.idle:
        yield paragraph("Since ", Math(m), " does not depend on ", _idle(found, write), ", no bidder gains or loses")
        yield more("from a change in it: the bids adjust so as to leave every expected payment as it was.")


def _best(payments: Payments, found: BestRules, write: Writer) -> Told:
    margin, best = found.margin, found.first
    x, kind = write.letter("xwq"), write.game.auction.draw.variable
    chance, cdf, f = write.chance_of(x), n.Applied(write.letter("FΦK"), (x,)), n.Applied(write.letter("fhp"), (x,))
    general = n.Sum((n.Number(1), n.Negative(cdf), n.Negative(times(x, f))))
    yield more(
        "Let ", Math(x), " be the lowest type who bids, and ", Math(cdf), " and ", Math(f), " the cdf and density"
    )
    yield more("there. Raising ", Math(x), " makes each higher type pay more at the rate ", Math(chance), ", but loses")
    yield more("the payment ", Math(times(x, chance)), " of type ", Math(x), ". So the revenue changes at the rate")
    size = write(write.game.auction.size)
    yield displayed(equals(*(times(size, chance, rate) for rate in (general, write(margin, {kind: x})))))
    yield paragraph("This is positive below ", equals(x, write(best)), " and negative above it. So the revenue is")
    parameter = Formula(found.parameter)
    solved = "" if payments.first == parameter else (", that is, at ", equals(write(parameter), write(found.value)))
    yield more("greatest when ", equals(write(payments.first), write(best)), solved, ".")
    if found.revenue is not None:
        against = (", against ", Math(write(found.open_to_all)), " if every type bids") if found.open_to_all else ""
        yield more("The expected revenue is then ", Math(write(found.revenue)), against, ".")


def _risk(found: RiskAversion, write: Writer) -> Told:
    payments, chance = found.payments, write.chance_of(write.type)
    margin = n.Sum((write.type, n.Negative(write.bid)))
    yield more(
        "If a winner got ", Math(margin), ", so that bidders were risk-neutral, the same steps would give the bid"
    )
    factor = n.Quotient(n.Number(1), chance)
    yield displayed(equals(times(factor, _by_chances(payments, write)), write.bid_function(payments.own_bid)))
    is_strict = found.averse == Region.EVERYWHERE
    averse = ("For ", write.region(found.averse))
    yield paragraph("Here" if is_strict else (averse, ", bidders are risk-averse, and"))
    yield more(f"every type but the lowest bids {'' if is_strict else 'strictly '}more than that:")
    yield more("a higher bid is insurance against losing.")
    yield more(f"In {_second_price(write)}, bidding one's type is weakly dominant whatever the attitude to risk.")
    total = "" if payments.total is None else (", ", Math(write(payments.total)))
    yield more("So its expected revenue is that of risk-neutral bidders in either auction", total, ".")
    raises = "The present auction raises" if is_strict else (averse, ", the present auction raises strictly")
    yield more(raises, " more, so revenue equivalence fails.")
    if found.neutral.cells:
        yield more(
            "For ", write.region(found.neutral), ", bidders are risk-neutral, and the two auctions raise the same."
        )
    if found.loving.cells:
        yield more(
            "For ", write.region(found.loving), ", bidders are risk-loving: they bid less than risk-neutral ones,"
        )
        yield more("and the present auction raises less.")
