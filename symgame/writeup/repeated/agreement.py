"""The result of bargaining in words: who offers what, and the strategies."""

from collections.abc import Iterator, Sequence

from symgame.algebra import Formula, Region
from symgame.algebra.writing import notation as n
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Block,
    Grid,
    Heading,
    Inline,
    Math,
    Paragraph,
    listed,
)
from symgame.working.repeated.offer_rules import drawn_offers
from symgame.working.repeated.offers import Alternation, Bargain, OfferRound, Recognition
from symgame.writeup.repeated.line_words import plain_words
from symgame.writeup.repeated.offer_words import offered


def agreements(cases: Sequence[Alternation | Recognition], game: RepeatedGame) -> Iterator[Block]:
    for step in cases:
        if cases[1:] and isinstance(step, Alternation):
            yield Heading(("If ", Math(plain_words(game).statement(step.when, game.domain))), 2)
        first = step.solved[0]
        yield Paragraph(_outcome(step.solved, first.waiting if drawn_offers(game) else first.payoffs, game))
        offers = list(zip(("odd", "even"), (Region.EVERYWHERE,) * 2, step.solved))
        yield from _strategies(offers, game, isinstance(step, Alternation) and bool(step.options))
        yield from _ties([(f"{rounds} rounds", bargain) for rounds, _, bargain in offers], game)


def agreement_blocks(rounds: Sequence[OfferRound], game: RepeatedGame) -> Iterator[Block]:
    for step in (step for step in rounds if step.number == 1):
        case = Math(plain_words(game).statement(step.when, game.domain))
        opening = "" if step.when == Region.EVERYWHERE else ("If ", case, ": ")
        yield Paragraph((opening, _outcome(step.bargains, step.values, game)))
    offers = [(str(step.number), step.when, each) for step in rounds for each in step.bargains]
    yield from _strategies(offers, game, any(step.option for step in rounds))
    yield from _ties([(_round_name(step, game), each) for step in rounds for each in step.bargains], game)


def _round_name(step: OfferRound, game: RepeatedGame) -> Inline:
    case = Math(plain_words(game).statement(step.when, game.domain))
    return (f"round {step.number}", "" if step.when == Region.EVERYWHERE else (" (if ", case, ")"))


def _ties(offers: Sequence[tuple[Inline, Bargain]], game: RepeatedGame) -> Iterator[Block]:
    """Each offer comes with the name of its rounds."""
    if tied := [*dict.fromkeys(name for name, bargain in offers if bargain.ties)]:
        rounds = "" if drawn_offers(game) and not game.count else (" in ", listed(tied))
        others = ". So there are also equilibria in which such an offer is rejected, with the same payoffs."
        yield Paragraph(("Both are indifferent between agreement and delay", rounds, others))


def _outcome(bargains: Sequence[Bargain], values: Sequence[Formula], game: RepeatedGame) -> Inline:
    words, first, is_drawn = plain_words(game), bargains[0], bool(drawn_offers(game))
    paid = listed(
        (name, " expects " if is_drawn else " gets ", words.inline(x)) for name, x in zip(game.players, values)
    )
    if is_drawn:
        return ("The first offer is accepted, whoever makes it. Before the draw, ", paid, ".")
    proposer, responder = game.players[first.proposer], game.players[first.responder]
    return (f"{proposer} proposes ", offered(first, game), f" in round 1, and {responder} accepts. So ", paid, ".")


def _strategies(offers: Sequence[tuple[str, Region, Bargain]], game: RepeatedGame, has_option: bool) -> Iterator[Block]:
    """Each offer comes with its rounds and its case."""
    words = plain_words(game)
    columns: dict[str, list[Inline]] = {}
    if game.count or not drawn_offers(game):  # a draw makes all rounds of an endless game alike
        columns["round"] = [rounds for rounds, _, _ in offers]
    if any(when != Region.EVERYWHERE for _, when, _ in offers):
        cases = (words.statement(when, game.domain) for _, when, _ in offers)
        columns["when"] = ["always" if case == n.ALWAYS else Math(case) for case in cases]
    bargains = [bargain for _, _, bargain in offers]
    columns["proposer"] = [game.players[each.proposer] for each in bargains]
    columns["offer"] = [offered(each, game) for each in bargains]
    columns["accepted if"] = ["always" if x.is_corner else words.relation(x.accepts.lines[-1]) for x in bargains]
    if has_option:
        columns["otherwise"] = ["opt out" if each.risk == 1 else "reject" for each in bargains]
    for player, name in enumerate(game.players):
        columns[f"{name} gets"] = [words.inline(each.payoffs[player]) for each in bargains]
    yield Paragraph(
        "The subgame-perfect strategies are as follows, with payoffs counted from the round in question.", "below"
    )
    yield Grid(tuple(columns), tuple(zip(*columns.values())))
