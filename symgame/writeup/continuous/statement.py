"""A game with intervals stated in words: who chooses what, in which order, and the payoffs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from symgame.algebra import Region, simplify
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import RUIN
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, End, Move, Node, Pick, Split, nodes_from
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Blocks,
    Grid,
    Inline,
    Items,
    Math,
    Paragraph,
    joined,
    listed,
)
from symgame.working.continuous.claims import never
from symgame.writeup.continuous.formulas import math, written
from symgame.writeup.continuous.words.phrases import in_terms
from symgame.writeup.narration.voice import action
from symgame.writeup.title import domain_words, who_knows_what

MOST_ENDS = 16
RUINOUS = (
    "Elsewhere some payoff holds the logarithm of a number that is not positive, and counts as ",
    Math(n.Negative(n.Infinity())),
    ". Play that gives anyone this payoff is not listed as an equilibrium.",
)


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
    return [Paragraph(tuple(words)), moves, *_knowledge(game), *_payoffs(game)]


def _knowledge(game: ContinuousGame) -> Blocks:
    is_at_once = len(game.choices) == len(game.players) and set(game.knowledge) == {"sees nothing"}
    if not is_at_once:
        return who_knows_what(game)
    together = (Paragraph("They choose at the same time."),) if len(game.players) > 1 else ()
    return (*together, *who_knows_what(replace(game, knowledge=())))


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
    finite = [ending for ending in endings if not any(RUIN in amount.variables for amount in ending.node.amounts)]
    if len(finite) > MOST_ENDS:
        return [Paragraph(f"The {what} fall into {len(endings)} cases, which are too many to print.")]
    if len(finite) == 1:
        [ending] = finite
        lines = (AlgebraLine((f"{name}:  ", x)) for name, x in zip((*game.players, *game.reports), _amounts(ending)))
        where = "" if len(endings) == 1 else (", for ", _case(ending), ",")
        blocks: list[Block] = [Paragraph((f"The {what}", where, " are")), Algebra(tuple(lines))]
    else:
        rows = tuple((_case(ending), *_amounts(ending)) for ending in finite)
        blocks = [Paragraph(f"The {what} are:"), Grid(("Case", *game.players, *game.reports), rows)]
    return blocks if finite == endings else [*blocks, Paragraph(RUINOUS)]


def _amounts(ending: _Ending) -> list[Math]:
    return [Math(in_terms(amount, ending.ranges & ending.when)) for amount in ending.node.amounts]


def _case(ending: _Ending) -> Inline:
    return joined([*ending.history, *([] if ending.when == Region.EVERYWHERE else [math(ending.when, ending.ranges)])])
