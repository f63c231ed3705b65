"""The answer of `replies` for a finite game, as a document and as JSON."""

from collections.abc import Iterator, Sequence

from symgame.algebra import Formula, Region
from symgame.model.finite.tree import FiniteGame, InformationSet
from symgame.render.document import Block, Document, Grid, Heading, Inline, Paragraph, joined, listed
from symgame.working.finite.reply_regions import Best, PlayerReplies
from symgame.writeup.json import Json, formula_json, game_json, region_json
from symgame.writeup.mathematics import math
from symgame.writeup.title import answer_document


def replies_document(game: FiniteGame, answer: Sequence[PlayerReplies]) -> Document:
    return answer_document(game, (block for own in answer for block in _blocks(own, game)))


def _others(own: PlayerReplies, game: FiniteGame) -> list[str]:
    return [name for i, name in enumerate(game.players) if i != own.player and game.shape.information_sets(i)]


def _blocks(own: PlayerReplies, game: FiniteGame) -> Iterator[Block]:
    name = game.players[own.player]
    yield Heading(f"Best replies of {name}")
    if not game.shape.information_sets(own.player):
        yield Paragraph(f"{name} never moves.")
        return
    if own.pure is None:
        yield Paragraph("The others have too many pure profiles to list. For one, put 0 or 1 for each letter.")
    elif others := _others(own, game):
        rows = tuple((*against, _pure(best, game.domain)) for against, best in own.pure.items())
        yield Grid((*others, "Best reply"), rows, stub=len(others))
    if own.letters:
        meanings = ((_plays(*meaning, game), math(Formula(letter))) for letter, meaning in own.letters.items())
        yield Paragraph(("Suppose that ", listed(meanings), ". The last action takes the rest."))
    rows = tuple((best.strategy, math(best.payoff, own.given), math(best.when, own.given)) for best in own.mixed)
    yield Grid((name, "Expected cost" if game.costs else "Expected payoff", "A best reply if"), rows)
    yield Paragraph("Where several strategies are best, so is any mix of them.")


def _plays(at: InformationSet, action: int, game: FiniteGame) -> str:
    knowing = f" ({at.name})" if len(game.shape.information_sets(at.player)) > 1 else ""
    return f"{game.players[at.player]}{knowing} plays {at.actions[action]} with probability "


def _pure(best: Sequence[Best], domain: Region) -> Inline:
    strategies: dict[Region, list[str]] = {}
    for each in best:
        strategies.setdefault(each.when, []).append(each.strategy)
    cases = (
        (listed(names, "or"), "" if when == Region.EVERYWHERE else (" if ", math(when, domain)))
        for when, names in strategies.items()
    )
    return joined(cases, "; ")


def replies_json(game: FiniteGame, answer: Sequence[PlayerReplies]) -> Json:
    def family(best: Best, player: int, given: Region) -> Json:
        when, payoff = region_json(best.when, given), formula_json(best.payoff, given)
        return {"when": when, "player": game.players[player], "strategy": best.strategy, "payoff": payoff}

    letters = {letter: meaning for own in answer for letter, meaning in own.letters.items()}
    return {
        **game_json(game),
        "complete": True,
        "letters": [
            {"letter": letter.name, "player": game.players[at.player], "at": at.name, "action": at.actions[action]}
            for letter, (at, action) in sorted(letters.items())
        ],
        "replies": [family(best, own.player, own.given) for own in answer for best in own.mixed if best.when.cells],
        "pure": [
            {**family(best, own.player, game.domain), "against": dict(zip(_others(own, game), against))}
            for own in answer
            for against, found in (own.pure or {}).items()
            for best in found
        ],
    }
