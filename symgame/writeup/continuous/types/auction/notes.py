"""The sections of the lecture notes and exercise sheet for an auction."""

from collections.abc import Collection, Iterator
from itertools import groupby

from symgame.algebra import Region
from symgame.algebra.writing import notation as n
from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.render.document import Block, Inline, Items, Math, Paragraph, listed
from symgame.solve.continuous.types.auction.bids import Entry
from symgame.solve.continuous.types.auction.equilibria import Bidding, Biddings
from symgame.working.continuous.types.auction.benchmarks import is_efficiency
from symgame.working.continuous.types.auction.equilibria import BidFunction, ChanceOfWinning, DominantBid, Expectations
from symgame.working.steps import Steps
from symgame.writeup.continuous.order_of_play import distribution_words
from symgame.writeup.continuous.phrases import interval, sentence
from symgame.writeup.continuous.types.auction.amounts import amount_average, amount_words, event_words
from symgame.writeup.continuous.types.auction.benchmarks import benchmark_sections
from symgame.writeup.continuous.types.auction.equilibria import (
    amount_names,
    amounts_sought,
    bids_tried,
    each_bidder,
    equilibria_blocks,
    heading,
    values_reported,
)
from symgame.writeup.continuous.types.auction.formulas import Writer
from symgame.writeup.continuous.types.auction.phrases import by_side
from symgame.writeup.continuous.types.auction.plots import figures
from symgame.writeup.continuous.types.auction.words import PARTS, payoff_words
from symgame.writeup.continuous.types.report_names import is_event, occurs
from symgame.writeup.narration.names import counted
from symgame.writeup.narration.voice import Voice, joined_up, tell
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.textbook.formulas import math


def sections(answer: Biddings, steps: Steps, wanted: Collection[str]) -> list[Section]:
    task = f"State the symmetric equilibrium in {bids_tried(answer)} bids, with its expected payoffs."
    if SectionName.WORKING in wanted and steps:  # which has asked for all that
        task = "Is there any other symmetric equilibrium in pure strategies?" if answer.rules_out_others else ""
    found = [
        Section(SectionName.GAME, "The game", _statement(answer, steps)),
        *working_sections(answer.game, steps, steps[:1]),
        Section(SectionName.EQUILIBRIA, heading(answer), equilibria_blocks(answer, _why_no_other(answer, steps)), task),
        Section(SectionName.PICTURES, "", figures(answer)[1]),
        *benchmark_sections(answer),
    ]
    return [section for section in found if section.blocks]


def _why_no_other(answer: Biddings, steps: Steps) -> str:
    met = "Such bids meet the first-order condition"
    if any(isinstance(step, DominantBid) for step in steps):
        met = "Such bids must leave each type indifferent about winning against an equal bid"
    serious = " that can win" if any(case.rules and case.rules.exit for case in answer.cases) else ""
    return (
        f"In any symmetric equilibrium in pure strategies, bids{serious} must increase with the type: a higher type "
        f"never prefers a lower bid, and types who made the same bid would gain by breaking the tie. {met}, so there "
        "is no other such equilibrium. Asymmetric ones are not ruled out."
    )


def working_sections(game: AuctionGame, steps: Steps, stated: Steps = ()) -> Iterator[Section]:
    """The payoffs of a `stated` step are not given again."""
    voice = Voice(game, Shorthand(game.domain), level=2, said={*stated})
    for kind, run in groupby(steps, type):
        title, question = PARTS[kind]
        question = question.format(rivals="the rival uses an" if Writer(game).is_duel else "the rivals all use one")
        own = list(run)
        if any(isinstance(step, BidFunction) and step.start.entry is Entry.SOME for step in own):
            worst = by_side(Writer(game), "lowest", "highest")
            title, question = (
                "Who bids, and how much",
                f"Find the {worst} type who bids, and solve for the bid function.",
            )
        blocks = joined_up(part for step in own for part in tell(step, voice))
        yield Section(SectionName.WORKING, title, blocks, question)
        cases = [step for step in own if isinstance(step, Expectations)]
        for position, what in list(enumerate(amounts_sought(game)))[1:]:
            if blocks := joined_up(part for step in cases for part in amount_average(step, position, voice)):
                yield Section(SectionName.WORKING, ("The ", what), blocks, ("Find the ", what, "."))


def _definitions(answer: Biddings) -> Iterator[Inline]:
    """The amounts whose expected values are asked for, besides the bidders' payoffs."""
    game = answer.game
    for position, name in enumerate(amount_names(game)):
        cases = [case for case in answer.families if case.by_rank[position]]
        rules: dict[object, Bidding] = {}
        for case in cases:
            rules.setdefault(
                tuple((x.constant, x.parts[: game.auction.leaders + 1]) for x in case.by_rank[position]), case
            )
        for case in rules.values():
            views, when = case.by_rank[position], case.when if len(rules) > 1 else Region.EVERYWHERE
            for seat, rule in zip(game.seats, dict.fromkeys(views)):
                winner = f"when {game.players[seat.choice.player]} wins, " if len({*views}) > 1 else ""
                values = values_reported(game, position)
                if is_event(values):
                    best = f"the {Writer(game).noun} with the {Writer(game).ranked()} type wins"
                    if event := best if is_efficiency(case.auction, position) else event_words(rule):
                        yield sentence(when, game.domain, f"{winner}we say that {occurs(name)} if {event}.")
                    continue
                if len(values) > 1 and len({*views}) == 1 and not any(rule.parts) and not rule.fewer:
                    continue  # it is constant only because bids increase, which is a result and no rule
                words = amount_words(name, rule, Writer(game, when), bool(case.rules and case.rules.exit))
                yield sentence(when, game.domain, winner + words[0], *words[1:])


def _statement(answer: Biddings, steps: Steps) -> list[Block]:
    game = answer.game
    write, auction = Writer(game), game.auction
    names = listed(game.players[seat.choice.player] for seat in game.seats)
    size, plural = (
        auction.size.number,
        "bidders" if write.noun[-1] in "hsxy" or write.noun.endswith("man") else f"{write.noun}s",
    )
    count: Inline = (math(auction.size), f" {plural}") if size is None else counted(int(size), write.noun, plural)
    bidders = ("There are ", count, ".") if game.group else (names, " are the bidders.")
    draws = write.renamed(distribution_words(auction.draw, game.domain), {})
    bids = n.Within(write.bid, *interval(auction.bids.low, auction.bids.high, game.domain), *auction.bids[2:])
    is_by_lot = all(case.rules and case.rules.has_fair_ties for case in answer.cases)
    bolder = counted(auction.units, f"{write.ranked()} bid")
    winner = f"The {bolder} win" if auction.units > 1 else f"The {write.ranked()} bid wins"
    winner += ", and a tie is settled by lot." if is_by_lot else "."
    opening = [step.payoffs if isinstance(step, DominantBid) else step for step in steps[:1]]
    moves = [
        (bidders, " ", draws, f" Each {write.noun} has an independent draw, which no other sees."),
        (
            f"E{each_bidder(game)[1:]} chooses a bid ",
            write.renamed(Math(bids), {}),
            f", {'both' if write.is_duel else 'all'} at the same time. {winner}",
        ),
        *(payoff_words(step, game) for step in opening if isinstance(step, ChanceOfWinning)),
        *_definitions(answer),
    ]
    return [Items(tuple((Paragraph(x),) for x in moves), numbered=True)]
