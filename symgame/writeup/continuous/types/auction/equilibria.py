"""The answer of `solve` for an auction: the bid function and what it pays, for each case of the parameters."""

from collections.abc import Iterator
from typing import TypeVar

from symgame.algebra import ONE, Formula, Region, simplify
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import python
from symgame.model.continuous.types.auction.game import Auction, AuctionGame, Seat
from symgame.render.document import (
    Block,
    Blocks,
    Case,
    Cases,
    Document,
    Heading,
    Inline,
    Lines,
    Math,
    Paragraph,
)
from symgame.solve.continuous.types.auction.bids import Entry, Start
from symgame.solve.continuous.types.auction.equilibria import Bidding, Biddings
from symgame.solve.continuous.types.auction.expectations import Mean
from symgame.solve.continuous.types.auction.ranks import Ranks
from symgame.writeup.continuous.types.auction.formulas import Writer
from symgame.writeup.continuous.types.report_names import sought
from symgame.writeup.json import Json, completeness_json, game_json
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math
from symgame.writeup.title import answer_document, equilibria_heading, incomplete

Words = TypeVar("Words")
RULED_OUT = "There is no other symmetric equilibrium in pure strategies. Asymmetric ones are not ruled out."
NOT_RULED_OUT = {
    "increasing": "We have considered only symmetric bids that increase smoothly. Other equilibria are not ruled out.",
    "linear": "We have looked only for a symmetric equilibrium in linear bids. Other equilibria are not ruled out.",
}


def bids_tried(answer: Biddings) -> str:
    return "linear" if any(case.line for case in answer.cases) else "increasing"


def heading(answer: Biddings) -> str:
    return equilibria_heading([f"symmetric Bayes-Nash equilibria in {bids_tried(answer)} bids"], answer.missing)


def equilibria_document(answer: Biddings) -> Document:
    return answer_document(answer.game, (Heading(heading(answer)), *equilibria_blocks(answer)))


def equilibria_blocks(answer: Biddings, ruled_out: str = RULED_OUT) -> Blocks:
    game, blocks = answer.game, list[Block]()
    if len(answer.cases) == 1 and not answer.stopped:
        blocks += _case_blocks(answer.cases[0], game)
    elif answer.cases:
        bodies = (_case_blocks(case, game) or (Paragraph("This case is not solved."),) for case in answer.cases)
        labels = (("For ", math(case.when, game.domain)) for case in answer.cases)
        blocks.append(Cases(tuple(map(Case, labels, bodies))))
    blocks.append(Paragraph(ruled_out if answer.rules_out_others else NOT_RULED_OUT[bids_tried(answer)]))
    return (*blocks, *incomplete(answer.missing))


def each_bidder(game: AuctionGame) -> str:
    return f"each {Writer(game).noun}"


def amount_names(game: AuctionGame) -> list[str]:
    payoff = "cost" if game.costs else "payoff"
    return [f"{payoff} of {who}" for who in (each_bidder(game), *(game.players[i] for i in game.bystanders))] + [
        *game.reports
    ]


def values_reported(game: AuctionGame, position: int) -> set[Formula]:
    return {piece.values[position] for view in game.auction.views for piece in view}


def amounts_sought(game: AuctionGame) -> list[Inline]:
    """Such as: expected revenue; probability of sale."""
    names = list(enumerate(amount_names(game)))
    paid = len(names) - len(game.reports)
    return [sought(name, values_reported(game, i)) if i >= paid else f"expected {name}" for i, name in names]


def bid_lines(case: Bidding, game: AuctionGame) -> Iterator[Inline]:
    write, start, outside = Writer(game, case.when), case.start, case.rules.exit if case.rules else None
    if start is None:
        return
    if (bid := _serious_bid(case, start, write)) is not None:
        rule = n.relation(write.bid, "=", bid)
        words = (Math(rule), (" if ", Math(_bidding(start, write))) if start.entry is Entry.SOME else "", ".")
        if not case.amounts:
            yield ("The differential equation gives ", words)
        elif game.group:
            yield (f"E{each_bidder(game)[1:]} bids ", words)
        else:
            yield from ((f"{game.players[seat.choice.player]} bids ", _of(seat, words, write)) for seat in game.seats)
    if outside and start.entry is not Entry.ALL:
        allowed = write.given & case.auction.bids.around(Formula(case.auction.stand_ins[0].bid))
        others = simplify(outside.bids, allowed)
        alike = "any bid" if others == Region.EVERYWHERE else ("any bid ", write.region(others))
        staying = "Other types stay" if start.entry is Entry.SOME else "Every type stays"
        quiet = Math(n.relation(write.bid, "=", write(outside.bid)))
        yield (f"{staying} out, with ", alike if outside.is_any else quiet, ".")


def _of(seat: Seat, words: Words, write: Writer) -> Words:
    """In the seat's own letters."""
    own = {write.type: n.Letter(seat.draw.variable.name), write.bid: n.Letter(seat.choice.name)}
    found: Words = n.rewritten(words, lambda part: own.get(part) if isinstance(part, n.Letter) else None)
    return found


def _serious_bid(case: Bidding, start: Start, write: Writer) -> n.Expression | None:
    if case.bid is not None:
        return write.bid_function(case.bid)
    if case.factor is None or case.forcing is None:
        return None
    area = solved_side(write, start, case.forcing, case.initial)
    return area if case.factor == ONE else n.Product((n.Quotient(n.Number(1), write(case.factor)), area))


def ends_of_integral(start: Start, auction: Auction) -> tuple[tuple[Formula | None, Formula | None], int]:
    """From low to high, with 1 if the bidder's type is the upper end and −1 if it is the lower."""
    v = Formula(auction.draw.variable)
    known, way = (start.type, auction.side) if start.top is None else (start.top, -auction.side)
    return (known, v) if way > 0 else (v, known), way


def solved_side(write: Writer, start: Start, forcing: Formula, initial: Formula) -> n.Expression:
    """What the integrating factor times the bid comes to."""
    auction = write.game.auction
    ends, way = ends_of_integral(start, auction)
    area = write.integral(forcing * way, *ends)
    return n.Sum((write(initial), area)) if initial else area


def mean_written(write: Writer, mean: Mean, low: Formula | None, high: Formula | None) -> n.Expression:
    fixed = write(mean.fixed)
    parts: list[n.Expression] = list(fixed.terms) if isinstance(fixed, n.Sum) else [fixed] if mean.fixed else []
    return n.sum_of([*parts, write.integral(mean.integrand, low, high)] if mean.integrand else parts)


def _bidding(start: Start, write: Writer) -> n.Statement:
    assert start.type is not None
    return n.relation(write.type, ">" if write.game.auction.side > 0 else "<", write(start.type))


def _case_blocks(case: Bidding, game: AuctionGame) -> Blocks:
    lines = (*bid_lines(case, game), *amount_lines(case, game))
    return (Lines(lines),) if lines else ()


def amount_lines(case: Bidding, game: AuctionGame) -> Iterator[Inline]:
    write = Writer(game, case.when)
    for name, amount, mean in zip(amounts_sought(game), case.amounts, case.means):
        if amount is not None:
            yield ("The ", name, " is ", Math(write(amount)), ".")
        elif mean and case.start:
            ends = (case.start.type, Ranks(case.auction, case.when).best)[:: case.auction.side]
            yield ("The ", name, " is ", Math(mean_written(write, mean, *ends)), ".")


def actions_of(case: Bidding, game: AuctionGame) -> dict[str, n.Expression]:
    """Each seat's bid, in its own type."""
    assert case.start is not None and case.rules is not None
    write, outside = Writer(game, case.when), case.rules.exit
    cases: list[tuple[n.Expression, n.Statement]] = []
    if case.bid is not None:
        is_some = case.start.entry is Entry.SOME
        cases.append((write.bid_function(case.bid), _bidding(case.start, write) if is_some else n.ALWAYS))
    if outside and case.start.entry is not Entry.ALL:
        cases.append((write(outside.bid), n.ALWAYS))
    bid = n.Piecewise(tuple(cases)) if cases[1:] else cases[0][0]
    return {seat.choice.name: _of(seat, bid, write) for seat in game.seats}


def amounts_of(case: Bidding, game: AuctionGame) -> tuple[dict[str, n.Expression], dict[str, n.Expression]]:
    """The payoffs and the reports, without any that has no closed form."""
    write, amounts, count = Writer(game, case.when), game.by_player(case.amounts), len(game.players)
    payoffs, reports = (
        {name: write(amount) for name, amount in zip(names, own) if amount is not None}
        for names, own in ((game.players, amounts), (game.reports, amounts[count:]))
    )
    return payoffs, reports


def equilibria_json(answer: Biddings) -> Json:
    return {
        **game_json(answer.game),
        "concept": answer.question.concept.value,
        "scope": "pure symmetric" if answer.rules_out_others else f"pure symmetric {bids_tried(answer)}",
        "others_ruled_out": False,
        **completeness_json(answer.missing),
        "equilibria": [_family_json(case, answer.game) for case in answer.families],
    }


def _family_json(case: Bidding, game: AuctionGame) -> Json:
    parts = zip(("actions", "payoffs", "reports"), (actions_of(case, game), *amounts_of(case, game)))
    spelt = {
        key: {name: python(x) for name, x in own.items()} for key, own in parts if key != "reports" or game.reports
    }
    return {"free": [], "when": python(condition(case.when, game.domain)), **spelt}
