"""A game with intervals stated in words: who chooses what, in which order, and the payoffs."""

from collections.abc import Iterator
from dataclasses import dataclass

from symgame.algebra import Region, simplify
from symgame.algebra.writing import notation as n
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, End, Move, Node, Pick, Split, nodes_from
from symgame.render.document import Block, Grid, Inline, Items, Math, Paragraph, joined, listed
from symgame.working.continuous.claims import never
from symgame.writeup.continuous.formulas import math, written
from symgame.writeup.narration.voice import action
from symgame.writeup.title import domain_words, who_knows_what

MOST_ENDS = 16


@dataclass(frozen=True)
class _Ending:
    node: End
    history: tuple[Inline, ...]  # the draws and labels on the way
    when: Region
    ranges: Region


def statement_blocks(game: ContinuousGame) -> list[Block]:
    words: list[Inline] = [
        "The player is " if len(game.players) == 1 else "The players are ",
        listed(game.players),
        ".",
    ]
    if game.parameters:
        words += [" The analysis covers ", domain_words(game), "."]
    moves = Items(tuple((Paragraph(move),) for move in dict.fromkeys(_moves(game))))
    return [Paragraph(tuple(words)), moves, *who_knows_what(game), *_payoffs(game)]


def _moves(game: ContinuousGame) -> Iterator[Inline]:
    seen: set[Choice] = set()
    for node in nodes_from(game.root):
        if isinstance(node, Draw):
            name = node.types[0].name
            odds = (
                (
                    action(kind.label) if isinstance(kind.value, str) else math(kind.value),
                    " with probability ",
                    math(p, game.domain),
                )
                for kind, p in zip(node.types, node.odds)
            )
            yield ("Nature draws ", (Math(n.Letter(name)), ": ") if name else "", listed(odds, "or"), ".")
        elif isinstance(node, Pick | Move) and node.choice not in seen:
            seen.add(choice := node.choice)
            knowing = (
                f" ({choice.knowledge})"
                if choice.knowledge and sum(c.player == choice.player for c in game.choices) > 1 and not choice.seen
                else ""
            )
            what = _range(node, game.domain) if isinstance(node, Pick) else listed(map(action, choice.labels), "or")
            yield (game.players[choice.player], knowing, " chooses ", what, ".")


def _range(pick: Pick, domain: Region) -> Math:
    low, high, includes_low, includes_high = pick.interval
    start = n.Negative(n.Infinity()) if low is None else written(low, domain)
    end = n.Infinity() if high is None else written(high, domain)
    return Math(n.Within(n.Letter(pick.choice.variable.name), start, end, includes_low, includes_high))


def _endings(node: Node, history: tuple[Inline, ...], when: Region, ranges: Region) -> Iterator[_Ending]:
    match node:
        case End():
            if not never(when & ranges):
                yield _Ending(node, history, simplify(when & ranges, ranges), ranges)
        case Pick():
            yield from _endings(node.children[0], history, when, ranges & node.regions[0])
        case Split(regions, children):
            for region, child in zip(regions, children):
                yield from _endings(child, history, when & region, ranges)
        case Move(choice, children):
            for label, child in zip(choice.labels, children):
                yield from _endings(child, (*history, action(label)), when, ranges)
        case Draw(types, _, children):
            for kind, child in zip(types, children):
                yield from _endings(
                    child, (*history, f"{kind.name} = {kind.label}" if kind.name else kind.label), when, ranges
                )


def _payoffs(game: ContinuousGame) -> list[Block]:
    endings, what = list(_endings(game.root, (), Region.EVERYWHERE, game.domain)), "costs" if game.costs else "payoffs"
    if len(endings) > MOST_ENDS:
        return [Paragraph(f"The {what} fall into {len(endings)} cases, which are too many to print.")]
    names = (*game.players, *game.reports)
    amounts = [[math(amount, ending.ranges) for amount in ending.node.amounts] for ending in endings]
    if len(endings) == 1:
        return [Paragraph(f"The {what} are:"), Grid((), tuple(zip(names, amounts[0])))]
    cases = (
        joined([*ending.history, *([] if ending.when == Region.EVERYWHERE else [math(ending.when, ending.ranges)])])
        for ending in endings
    )
    return [
        Paragraph(f"The {what} are:"),
        Grid(("Case", *names), tuple((case, *row) for case, row in zip(cases, amounts))),
    ]
