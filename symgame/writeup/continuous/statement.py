"""A game with intervals stated in words: who chooses what, in which order, and the payoffs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from symgame.algebra import Region, simplify
from symgame.algebra.writing import notation as n
from symgame.calculus.distributions import Distribution, supports
from symgame.calculus.functions import RUIN
from symgame.model.continuous.noise import holds_letter
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, End, Move, Node, Pick, Split, nodes_from
from symgame.model.continuous.signalling import signalling
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Blocks,
    Figure,
    Grid,
    Inline,
    Items,
    Math,
    Paragraph,
    joined,
    listed,
)
from symgame.working.continuous.claims import never
from symgame.writeup.continuous.phrases import interval, provided
from symgame.writeup.continuous.words.phrases import drawn, in_terms
from symgame.writeup.narration.voice import action
from symgame.writeup.textbook.formulas import math, written
from symgame.writeup.title import domain_words, who_knows_what

MOST_ENDS = 16
RUINOUS = (
    "The logarithm of a number that is not positive counts as ",
    Math(n.Negative(n.Infinity())),
    ". Play that gives anyone such a payoff is not listed as an equilibrium.",
)


@dataclass(frozen=True)
class _Ending:
    node: End
    history: tuple[Inline, ...]  # the draws and labels on the way
    when: Region
    ranges: Region


def statement_blocks(game: ContinuousGame, tree: Figure | None) -> list[Block]:
    """A tree, if there is one, gives the payoffs."""
    opening = "The player is " if len(game.players) == 1 else "The players are "
    scope = (" The analysis covers ", domain_words(game), ".") if game.parameters else ""
    moves = Items(tuple((Paragraph(move),) for move in _moves(game)))
    payoffs = [tree] if tree else _payoffs(game)
    ends = (node for node in nodes_from(game.root) if isinstance(node, End))
    ruin = [Paragraph(RUINOUS)] if any(map(_is_ruinous, ends)) else []
    return [Paragraph((opening, listed(game.players), ".", scope)), moves, *_knowledge(game), *payoffs, *ruin]


def _is_ruinous(end: End) -> bool:
    return any(RUIN in amount.variables for amount in end.amounts)


def _knowledge(game: ContinuousGame) -> Blocks:
    draws = {f"sees {draw.variable.name}": Math(n.Letter(draw.variable.name)) for draw in game.draws}
    is_at_once = len(game.choices) == len(game.players) and set(game.knowledge) <= {"", "sees nothing", *draws}
    if not is_at_once:
        return who_knows_what(game, [draw.variable.name for draw in game.draws])
    said: list[Inline] = [(who, " sees ", draws[p], ".") for who, p in zip(game.players, game.knowledge) if p in draws]
    if len(game.players) > 1:
        said.append("They choose at the same time.")
    together = (Paragraph(joined(said, " ")),) if said else ()
    return (*together, *who_knows_what(replace(game, knowledge=())))


def _moves(game: ContinuousGame) -> Iterator[Inline]:
    """Each draw and each choice once, in the order of play."""
    yield from (distribution_words(draw, game.domain) for draw in game.draws)
    told: set[object] = set()
    signals = [each.node for each in parts.types] if (parts := signalling(game)) else []
    nodes = list(nodes_from(game.root))
    start = nodes.index(signals[0]) if signals else 0
    for node in (*nodes[:start], *signals, *nodes[start:]):  # every type's signal comes before the replies
        if isinstance(node, Draw) and (node.types, node.odds) not in told:
            told.add((node.types, node.odds))
            odds = ((drawn(kind), " with probability ", math(p, game.domain)) for kind, p in zip(node.types, node.odds))
            yield ("Nature draws ", listed(odds, "or"), ".")
        elif isinstance(node, Pick | Move) and (choice := node.choice) not in told:
            told.add(choice)
            what = range_of(node, game.domain) if isinstance(node, Pick) else listed(map(action, choice.labels), "or")
            known = [*_labels_before(choice, game.root), *map(drawn, choice.types if isinstance(node, Pick) else ())]
            yield (game.players[choice.player], " chooses ", what, (", after ", listed(known)) if known else "", ".")


def distribution_words(draw: Distribution, domain: Region) -> Inline:
    ends = interval(draw.low, draw.high, domain)
    support = Math(n.Within(n.Letter(draw.variable.name), *ends, draw.low is not None, draw.high is not None))
    inside = domain & draw.support
    cases = ((math(cdf, inside), provided(" for ", when, inside)) for when, cdf in draw.cdf)
    return ("Nature draws ", support, " uniformly." if draw.is_uniform else (" with the cdf ", listed(cases), "."))


def _labels_before(choice: Choice, node: Node) -> list[Inline]:
    """The last label that must be chosen for play to reach the choice, if there is one."""
    leading = [i for i, child in enumerate(node.children) if any(_is_at(choice, each) for each in nodes_from(child))]
    if len(leading) != 1:
        return []
    own = [action(node.choice.labels[leading[0]])] if isinstance(node, Move) else []
    return _labels_before(choice, node.children[leading[0]]) or own


def _is_at(choice: Choice, node: Node) -> bool:
    return isinstance(node, Pick | Move) and node.choice == choice


def range_of(pick: Pick, domain: Region) -> Math:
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
                yield from _endings(child, (*history, drawn(kind)), when, ranges)


def _payoffs(game: ContinuousGame) -> list[Block]:
    endings, what = (
        list(_endings(game.root, (), Region.EVERYWHERE, game.domain & supports(game.draws))),
        "costs" if game.costs else "payoffs",
    )
    if not all(holds_letter(game.root, draw.variable) for draw in game.draws):
        what = f"expected {what}"
    finite = [ending for ending in endings if not _is_ruinous(ending.node)]
    if len(finite) > MOST_ENDS:
        return [Paragraph(f"The {what} fall into {len(endings)} cases, which are too many to print.")]
    if len(finite) == 1:
        [ending] = finite
        owners = [*(f"for {player}" for player in game.players), *(f"the reported {name}" for name in game.reports)]
        lines = (AlgebraLine(amount, "", owner) for owner, amount in zip(owners, _amounts(ending)))
        where = "" if len(endings) == 1 else (", for ", _case(ending), ",")
        return [Paragraph((f"The {what}", where, " are")), Algebra(tuple(lines))]
    rows = tuple((_case(ending), *_amounts(ending)) for ending in finite)
    return [Paragraph(f"The {what} are:"), Grid(("Case", *game.players, *game.reports), rows)]


def _amounts(ending: _Ending) -> list[Math]:
    return [Math(in_terms(amount, ending.ranges & ending.when)) for amount in ending.node.amounts]


def _case(ending: _Ending) -> Inline:
    return joined([*ending.history, *([] if ending.when == Region.EVERYWHERE else [math(ending.when, ending.ranges)])])
