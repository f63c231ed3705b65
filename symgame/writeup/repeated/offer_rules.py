"""The rules of a game of bargaining, in words."""

from collections.abc import Iterator, Mapping

from symgame.algebra import Formula
from symgame.model.ending import State
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Block,
    Inline,
    Items,
    Math,
    Paragraph,
    joined,
    listed,
)
from symgame.working.repeated.offer_rules import Offer, drawn_offers, offers_of
from symgame.writeup.narration.names import counted
from symgame.writeup.repeated.line_words import plain_words
from symgame.writeup.repeated.statement import discounting

MOST_LISTED = 12


def rules(game: RepeatedGame) -> Iterator[Block]:
    """Nothing unless the game is one of a few offers."""
    in_turn, words, last = offers_of(game) or {}, plain_words(game), next(iter(game.closings.values()), None)
    if not (offers := drawn_offers(game) or [*in_turn.values()]) or offers[MOST_LISTED:]:
        return
    span = "until an offer is accepted"
    span += ", or the talks break down" if any(offer.risk for offer in offers) else ""
    span += ", or somebody opts out" if any(offer.option for offer in offers) else ""
    span = f"for at most {counted(game.count, 'round')}" if game.count else span
    yield Paragraph((listed(game.players), f" bargain {span}. ", discounting(game)))
    after = [_after_a_rejection(offer, game) for offer in offers]
    is_common, items = len(set(after)) == 1, []
    for number, (offer, then) in enumerate(zip(offers, after), 1):
        proposer, responder = game.players[offer.proposer], game.players[offer.responder]
        when = f"In {_rounds(number, in_turn, game)}" if in_turn else ("With probability ", words.inline(offer.chance))
        allowed = Math(words.statement(offer.allowed, game.domain))
        said = (when, f", {proposer} proposes ", words.inline(Formula(offer.letter)), ", with ", allowed)
        agreed = (f". If {responder} accepts, the game ends with the payoffs ", words.vector(offer.agreed), ".")
        option = (
            (f" {responder} may also opt out, which ends it with ", words.vector(offer.option), ".")
            if offer.option
            else ""
        )
        items.append((Paragraph((said, agreed, option, "" if is_common else (" ", then))),))
    if not in_turn:
        yield Paragraph("In each round, the proposer is drawn anew.", "below")
    yield Items(tuple(items)) if items[1:] else items[0][0]
    has_delay = any(any(offer.rejected.gains) for offer in offers)
    end: Inline = f" If every offer is rejected, {'nothing else is paid' if has_delay else 'both get 0'}."
    if last and any(gains := last.endings[0].gains):
        end = (
            " If the last offer is rejected, they get ",
            words.vector(gains),
            f" in round {(game.count or 0) + 1:,}.",
        )
    elif any(offer.risk for offer in offers):
        end = " After the last round, nothing more is paid." if game.count else ""
    yield Paragraph(("Payoffs are in the order ", joined(game.players), ".", (" ", after[0]) if is_common else "", end))


def _after_a_rejection(offer: Offer, game: RepeatedGame) -> Inline:
    words, gains = plain_words(game), offer.rejected.gains
    goes_on = (("they get ", words.vector(gains), " and ") if any(gains) else "", "the next round begins.")
    if not offer.risk:
        return ("After a rejection, ", goes_on)
    ends = ("the talks break down with probability ", words.inline(offer.risk), ", and the payoffs are then ")
    return ("After a rejection, ", ends, words.vector(offer.fallback), ". Otherwise ", goes_on)


def _rounds(number: int, offers: Mapping[State, Offer], game: RepeatedGame) -> str:
    """Those in which the offer with this number is made."""
    states, last = list(offers), [*offers.values()][-1].rejected.next
    period = len(states) - states.index(last) if last in states else 0
    if not period or number <= len(states) - period or (game.count and game.count < number + period):
        return f"round {number}"
    if game.count and game.count < number + 2 * period:
        return f"rounds {number} and {number + period}"
    if period == len(states) <= 2:
        return "each round" if period == 1 else f"{('odd', 'even')[number - 1]} rounds"
    return f"rounds {number}, {number + period} and so on"
