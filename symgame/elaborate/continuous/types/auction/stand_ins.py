"""Plays a group's rules with a few stand-ins, whatever its size: one bidder, the leading rivals, and the rest.

The rest come in two parts of any sizes. So a formula that is not a plain sum over them shows it, and is not mistaken
for one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from symgame.algebra import ONE, Formula, Region, Signs, intersection, is_empty, unknown, where
from symgame.calculus.distributions import supports
from symgame.calculus.functions import substitute
from symgame.calculus.integration import Piece
from symgame.calculus.signs import with_values
from symgame.diagnostics import GameError
from symgame.elaborate.cases import Budget
from symgame.elaborate.continuous.histories import Histories
from symgame.elaborate.continuous.walk import FIRST_DRAW, IntervalWalk
from symgame.elaborate.groups.roster import Group, Member
from symgame.elaborate.program import Program, program_of
from symgame.elaborate.source import Source
from symgame.elaborate.walk import Fork
from symgame.model.continuous.types.auction.game import Auction, StandIn, in_order, untied
from symgame.syntax import tree
from symgame.syntax.outline import Outline

REST = ("_rest", "_last")
PART, LAST = (Formula(unknown(f"count{suffix}", 100 + i)) for i, suffix in enumerate(REST))


def size_of(source: Source, group: Group) -> Formula:
    return source.names[group.size] if isinstance(group.size, str) else Formula(group.size)


def ranked_auction(source: Source, group: Group, picks: Sequence[tree.Pick], side: int, leaders: int) -> Auction | None:
    """`picks` are the draw and the bid. None if a bidder sees more than their own draw, or has too few rivals."""
    return _played(source, source.program.outline, group, picks, side, leaders, in_order if leaders == 1 else _strictly)


def payoff_with_ties(source: Source, group: Group, picks: Sequence[tree.Pick], auction: Auction) -> tuple[Piece, ...]:
    """The ways to tie are many, so reports that nothing uses are left out."""
    outline = source.program.outline
    formulas = (x for statement in tree.statements_in(outline.statements) for x in tree.expressions_of(statement))
    used = {part.name for part in tree.parts(list(formulas)) if isinstance(part, tree.Name)}
    kept = [each for each in outline.statements if not isinstance(each, tree.Report) or each.name.text in used]
    played = _played(source, replace(outline, statements=kept), group, picks, auction.side, auction.leaders, in_order)
    assert played is not None
    return played.views[0]


def _strictly(stand_ins: Sequence[StandIn], side: int) -> Region:
    return in_order(stand_ins, side) & untied(stand_ins, side)


def _played(
    source: Source,
    outline: Outline,
    group: Group,
    picks: Sequence[tree.Pick],
    side: int,
    leaders: int,
    order: Callable[[Sequence[StandIn], int], Region],
) -> Auction | None:
    size = size_of(source, group)
    if is_empty(source.domain & where(rest := size - 1 - leaders, Signs.GE)):
        return None
    singles = ["", "_rival", *(f"_rival{place}" for place in range(2, leaders + 1))]
    draw, bid = (pick.name.text for pick in picks)
    everyone = [
        StandIn(unknown(draw + suffix, FIRST_DRAW + i), unknown(bid + suffix, i), count)
        for i, (suffix, count) in enumerate([*((suffix, ONE) for suffix in singles), *zip(REST, (PART, LAST))])
    ]
    pieces: list[Piece] = []
    last = {LAST.variables[0]: rest - PART}
    for stand_ins, sizes in ((everyone[:-2], where(rest, Signs.EQ)), (everyone, where(rest, Signs.GT))):
        if is_empty(source.domain & sizes):
            continue
        walk = _walk(source, outline, group, stand_ins, [*singles, *REST], order(stand_ins[1:], side))
        turn, own = walk.turns[min(walk.turns)], next(iter(walk.draws.values()))
        if turn.draws != {own.variable} or turn.interval is None:
            return None
        kept = stand_ins
        if stand_ins is everyone:
            sizes &= where(PART, Signs.GT) & where(rest - PART, Signs.GT)
        else:
            sizes &= where(PART, Signs.EQ)
        pieces += [
            Piece(with_values(when, last) & sizes, tuple(substitute(x, last) for x in amounts))
            for when, amounts in _pieces(walk, 0, supports([own]), source.program, group)
        ]
    counted = tuple(each._replace(weight=substitute(each.weight, last)) for each in kept)
    return Auction(size, side, own, turn.interval, counted, (tuple(pieces),), leaders=leaders)  # type: ignore[arg-type]


def _walk(
    source: Source, outline: Outline, group: Group, stand_ins: Sequence[StandIn], suffixes: Sequence[str], order: Region
) -> IntervalWalk:
    rivals = [
        Member(group.name + suffix, suffix, tree.Number(group.place, [], each.weight))
        for suffix, each in zip(suffixes[1:], stand_ins[1:])
    ]
    members = replace(group, size=str(group.size), members=(Member(group.name, ""), *rivals))
    ranking = order & intersection(where(each.weight, Signs.GT) for each in stand_ins)
    rules = program_of(outline, source.names, [members])
    walk = IntervalWalk(rules, source.names, Histories(source.domain, source.domain & ranking, Budget()), {})
    if walk.mistakes:
        raise GameError(*walk.mistakes.values())
    return walk


def _pieces(walk: IntervalWalk, position: int, when: Region, program: Program, group: Group) -> Iterator[Piece]:
    node = walk.nodes[position]
    if isinstance(node, Fork):
        for region, child in zip(walk.splits.get(position, [Region.EVERYWHERE]), node.children):
            yield from _pieces(walk, child, when & region, program, group)
        return
    assert program.expansion is not None
    paid = dict(zip(program.expansion.roster, node.payoffs))
    yield Piece(when, (paid.pop(group.name), *paid.values(), *node.reports))
