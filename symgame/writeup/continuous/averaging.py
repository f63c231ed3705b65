"""Expected payoffs over draws that nobody sees, with the probabilities or integrals that give them."""

from collections.abc import Iterator, Sequence
from typing import cast

from symgame.algebra import ONE, Region, simplify
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.subject import solving_for
from symgame.calculus.distributions import expected, supports
from symgame.calculus.functions import depends_on
from symgame.calculus.integration import Piece, joined_pieces
from symgame.calculus.signs import projected
from symgame.calculus.volumes import with_volume
from symgame.model.continuous.rules import ContinuousGame, End
from symgame.render.document import (
    Block,
    Grid,
    Math,
    Paragraph,
    listed,
)
from symgame.working.continuous.areas import areas_of
from symgame.writeup.continuous.endings import Ending, amounts_at, case_words, endings_of, formula_blocks, is_ruinous
from symgame.writeup.continuous.integrals import integrated
from symgame.writeup.continuous.phrases import times
from symgame.writeup.continuous.words.algebra_lines import is_reordering
from symgame.writeup.continuous.words.phrases import letter
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import over_one_bar, written

MOST_AVERAGED = 3


def averaging_blocks(averages: Sequence[Ending], game: ContinuousGame) -> list[Block]:
    """Where the expected payoffs come from, if nobody sees the draws. Empty if there are labels.

    Of many cases only the richest is worked, and a table of them all must follow.
    """
    before = game.before_averaging
    raw = list(endings_of(before, (), Region.EVERYWHERE, game.domain & supports(game.draws))) if before else []
    if not raw or any(each.history or is_ruinous(each.node) for each in raw):
        return []
    cases = [Piece(each.when & each.ranges, each.node.amounts) for each in raw]
    what, unseen = "costs" if game.costs else "payoffs", listed(letter(draw.variable) for draw in game.draws)
    blocks: list[Block] = [Paragraph(("Nobody knows ", unseen, f" when choosing, so we need the expected {what}."))]
    if len(averages) <= MOST_AVERAGED:
        return [*blocks, *(block for average in averages for block in _averaged(cases, average, what, game))]
    main = max(averages, key=lambda average: len(_met(cases, average, game)))
    return [*blocks, *_averaged(cases, main, what, game), Paragraph("The other cases are found in the same way.")]


def _met(cases: Sequence[Piece], average: Ending, game: ContinuousGame) -> list[Piece]:
    """The cases that have a positive probability there."""
    unseen, picks = [draw.variable for draw in game.draws], [choice.variable for choice in game.choices]
    inside = with_volume(average.when, picks) & average.ranges
    return joined_pieces(
        [Piece(when & inside, x) for when, x in cases if with_volume(when & inside, unseen + picks).cells]
    )


def _averaged(cases: Sequence[Piece], average: Ending, what: str, game: ContinuousGame) -> Iterator[Block]:
    unseen, picks = [draw.variable for draw in game.draws], [choice.variable for choice in game.choices]
    inside = with_volume(average.when, picks) & average.ranges
    known = projected(inside, unseen)
    met = _met(cases, average, game)
    opening = ("If ", case_words(average), ", the") if average.when != Region.EVERYWHERE else "The"
    if not met:
        yield from formula_blocks((opening, f" expected {what} are"), amounts_at(average, game), {}, game)
        return
    amounts = [amounts_at(Ending(End(values), (), when, inside), game) for when, values in met]
    odds = [expected([Piece(when, (ONE,))], game.draws, known) for when, _ in met]
    chances = [written(each[0].values[0], known) for each in odds if len(each) == 1]
    is_lottery = len(chances) == len(met) > 1 and not any(depends_on(x, unseen) for _, own in met for x in own)
    if not met[1:] and not any(depends_on(x, unseen) for x in met[0][1]):
        whatever = (opening, f" {what} do not depend on ", listed(map(letter, unseen)), ". They are")
        yield from formula_blocks(whatever, amounts[0], {}, game)
        return
    if met[1:]:
        with solving_for(tuple(variable.name for variable in unseen)):
            events = [Math(condition(simplify(when, inside), inside)) for when, _ in met]
        column = [(Math(chance),) for chance in chances] if is_lottery else [()] * len(met)
        header = ("Case", *(["Probability"] if is_lottery else []), *game.players, *game.reports)
        yield Paragraph((opening, f" {what} are:"))
        yield Grid(header, tuple((event, *chance, *own) for event, chance, own in zip(events, column, amounts)))
    else:
        yield from formula_blocks((opening, f" {what} are"), amounts[0], {}, game)
    lines = []
    for player, result in enumerate(amounts_at(average, game)[: len(game.players)]):
        value = cast(n.Expression, result.notation)
        if is_lottery:
            paid = (cast(n.Expression, own[player].notation) for own in amounts)
            terms = [(chance, x) for chance, x in zip(chances, paid) if x != n.Number(0)]
            is_at_sight = not terms or (not terms[1:] and is_reordering(over_one_bar(terms[0][::-1]), value))
            lines.append(result if is_at_sight else Math(n.relation(n.sum_of([times(*x) for x in terms]), "=", value)))
        else:
            own = [Piece(when, (values[player],)) for when, values in met]
            lines.append(integrated(areas_of(own, game.draws, known), value, known))
    yield from formula_blocks(f"So the expected {what} are", lines, {}, game)
