"""The ends of play in a game with intervals, each with its case and its payoffs as they are shown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from symgame.algebra import Region, equalities, simplify
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import RUIN, substitute
from symgame.model.continuous.rules import ContinuousGame, Draw, End, Move, Node, Pick, Split
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Inline,
    Math,
    Paragraph,
    joined,
    listed,
)
from symgame.working.continuous.claims import never
from symgame.writeup.continuous.distances import plainest
from symgame.writeup.continuous.trees.as_typed import typed_form
from symgame.writeup.continuous.words.phrases import drawn, in_order, in_terms
from symgame.writeup.mathematics import report_name
from symgame.writeup.narration.names import action


@dataclass(frozen=True)
class Ending:
    node: End
    history: tuple[Inline, ...]  # the draws and labels on the way
    when: Region
    ranges: Region


def endings_of(node: Node, history: tuple[Inline, ...], when: Region, ranges: Region) -> Iterator[Ending]:
    match node:
        case End():
            if not never(when & ranges):
                yield Ending(node, history, simplify(when & ranges, ranges), ranges)
        case Pick():
            yield from endings_of(node.children[0], history, when, ranges & node.regions[0])
        case Split(regions, children):
            for region, child in zip(regions, children):
                yield from endings_of(child, history, when & region, ranges)
        case Move(choice, children):
            for label, child in zip(choice.labels, children):
                yield from endings_of(child, (*history, action(label)), when, ranges)
        case Draw(types, _, children):
            for kind, child in zip(types, children):
                yield from endings_of(child, (*history, drawn(kind)), when, ranges)


def is_ruinous(end: End) -> bool:
    return any(RUIN in amount.variables for amount in end.amounts)


def amounts_at(ending: Ending, game: ContinuousGame) -> list[Math]:
    zeros = {variable: x for variable, x in equalities(ending.when).items() if not x}
    amounts = (substitute(x, zeros) for x in ending.node.amounts)
    return [Math(typed_form(x, game) or in_terms(x, ending.ranges & ending.when)) for x in amounts]


def case_words(ending: Ending) -> Inline:
    said = plainest(ending.when, ending.ranges)
    where = [] if ending.when == Region.EVERYWHERE else [in_order(said)]
    return joined([*ending.history, *where])


def formula_blocks(
    opening: Inline, amounts: Sequence[Math], names: Mapping[str, n.Expression], game: ContinuousGame
) -> list[Block]:
    lines = (AlgebraLine(amount, "", f"for {player}") for player, amount in zip(game.players, amounts))
    blocks: list[Block] = [Paragraph(opening), Algebra(tuple(lines))]
    definitions = [Math(n.relation(n.Letter(name), "=", value)) for name, value in names.items()]
    if len(names) > 1 and any(isinstance(value, n.Piecewise) for value in names.values()):
        blocks += [Paragraph("where"), Algebra(tuple(map(AlgebraLine, definitions)))]  # in a line they run together
    elif names:
        blocks.append(Paragraph(("where ", listed(definitions), ".")))
    reported = zip(game.reports, amounts[len(game.players) :])
    if reports := [(report_name(name), " = ", amount) for name, amount in reported if name not in names]:
        blocks.append(Paragraph(("We are also interested in ", listed(reports), ".")))
    return blocks
