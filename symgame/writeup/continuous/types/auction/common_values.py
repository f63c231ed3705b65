"""The winner's curse, and why bidders with common values do not bid the value that they expect."""

from collections.abc import Iterator

from symgame.algebra import Formula
from symgame.algebra.writing import notation as n
from symgame.render.document import Inline, Math
from symgame.working.continuous.types.auction.benchmarks import Curse, NaiveBids
from symgame.writeup.continuous.types.auction.formulas import Writer
from symgame.writeup.continuous.types.auction.phrases import best_rival, displayed, equals
from symgame.writeup.narration.voice import Told, more, paragraph


def curse_topics(found: Curse, write: Writer) -> Iterator[tuple[str, Told, Inline]]:
    """Each with its heading and its question."""
    question = f"What does a {write.noun} expect the object to be worth, before and after learning of a win?"
    if found.at_tie is not None or found.shaded is not None:
        question += " How is the equilibrium bid related to the object's value?"
    yield "The winner's curse", _curse(found, write), question
    if found.naive or found.is_naive_loss:
        question = (
            f"Suppose that each {write.noun} bids the object's expected value, given only their own type. "
            "What does a win then pay? Show that this is not an equilibrium."
        )
        told = _at_second_price(found, found.naive, write) if found.naive else _at_first_price(found, write)
        yield "Why not bid the expected value?", told, question


def _curse(found: Curse, write: Writer) -> Told:
    v, whose = Math(write.type), "the rival's type" if write.is_duel else "each rival's type"
    after = Math(write.termwise(found.after))
    yield more(f"On average {whose} is ", Math(write(found.mean)), ", so type ", v, " expects the object to be worth")
    yield more(Math(write.termwise(found.before)), f". But a win shows that {whose} is below ", v, ", and its mean")
    yield more("is then ", Math(write(found.mean_worse)), ". So a winner expects the object to be worth only")
    yield more(
        after, ". Winning is bad news about the value, and a bidder who ignores this overestimates what a win is"
    )
    yield more("worth: that is the winner's curse.")
    if found.shaded is not None:
        yield paragraph("The equilibrium bid, ", Math(write.bid_function(found.shaded)), ", is lower still: it allows")
        yield more("for the curse, and leaves the winner a margin.")
    if found.at_tie is not None:
        worth = "is worth" if write.is_duel else "is expected to be worth"
        yield paragraph(
            "The equilibrium bid, ", Math(write.bid_function(found.at_tie)), f", is what the object {worth}"
        )
        yield more(f"if {best_rival(write, 'type')} is also ", v, ". That is the case that matters, since a small")
        yield more("change in the bid decides the auction only at a tie. The bid is above ", after, ", but a winner")
        yield more(f"pays only {best_rival(write, 'bid')}, and so expects to gain.")


def _difference(worth: Formula, price: Formula, write: Writer) -> Math:
    names = {write.game.auction.stand_ins[1].type: write.letter("tsu")}
    value, paid, gain = (write.termwise(x, names) for x in (worth, price, worth - price))
    return equals(n.Sum((value, n.Negative(paid))), gain)


def _at_first_price(found: Curse, write: Writer) -> Told:
    v = Math(write.type)
    yield more("Suppose that each type ", v, " bids ", Math(write.termwise(found.before)), ". The")
    yield more(f"{write.ranked()} type still wins, so on average a win pays")
    yield displayed(_difference(found.after, found.before, write))
    yield paragraph("This is negative for every interior type, who would do better with a bid that never wins.")
    yield more("So bidding the expected value is not an equilibrium.")


def _at_second_price(found: Curse, naive: NaiveBids, write: Writer) -> Told:
    v, t = write.type, write.letter("tsu")
    price = write.termwise(naive.price, {write.game.auction.stand_ins[1].type: t})
    yield more("Suppose that each type ", Math(v), " bids ", Math(write.termwise(found.before)), ".")
    yield more(f"If {best_rival(write, 'type')} is ", Math(t), ", the price is ", Math(price), ", so a win pays")
    yield more("" if write.is_duel else "on average")
    yield displayed(_difference(naive.worth, naive.price, write))
    low, high = write.region(naive.too_high), write.region(naive.too_low)
    if naive.worth - naive.price == naive.margin:
        yield paragraph("So a type ", low, " loses by every win, and would rather bid too little to win.")
        yield more("A type ", high, " gains by every win, and would rather bid enough to win for sure.")
    else:
        yield paragraph("A small change in the bid matters only near ", equals(t, v), ", where a win pays")
        yield more(Math(write(naive.margin)), ". This is negative if ", low, ", so such a type gains by")
        yield more("bidding less. It is positive if ", high, ", so such a type gains by bidding more.")
    yield more("Hence bidding the expected value is not an equilibrium.")
