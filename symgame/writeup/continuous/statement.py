"""A game with intervals stated in words: who chooses what, in which order, and the payoffs."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from symgame.algebra import Region, simplify
from symgame.algebra.writing import notation as n
from symgame.calculus.distributions import supports
from symgame.model.continuous.noise import holds_letter
from symgame.model.continuous.rules import ContinuousGame, Draw, End, Move, nodes_from
from symgame.render.document import (
    Block,
    Figure,
    Grid,
    Items,
    Math,
    Matrix,
    Paragraph,
    joined,
    listed,
)
from symgame.syntax.tree import Swap, statements_in
from symgame.writeup.continuous.averaging import MOST_AVERAGED, averaging_blocks
from symgame.writeup.continuous.endings import Ending, amounts_at, case_words, endings_of, formula_blocks, is_ruinous
from symgame.writeup.continuous.order_of_play import order_of_play
from symgame.writeup.continuous.trees.as_typed import NotWrittenError, typed_payoffs
from symgame.writeup.mathematics import report_name
from symgame.writeup.narration.names import action
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.textbook.formulas import written
from symgame.writeup.title import COSTS

MOST_ENDS = 16
RUINOUS = "Outcomes in which the argument of a logarithm is not positive are ruled out."


def statement_sections(game: ContinuousGame, tree: Figure | None) -> list[Section]:
    """Averaging over unseen draws is the first step of the solution, so a sheet asks for it."""
    if not game.before_averaging or not (averaging := _averaging(game)):
        return [Section(SectionName.GAME, "The game", statement_blocks(game, tree))]
    as_stated, what = replace(game, root=game.before_averaging, before_averaging=None), _amounts(game)
    return [
        Section(SectionName.GAME, "The game", statement_blocks(as_stated, None)),
        Section(
            SectionName.WORKING,
            f"Expected {what}",
            [*averaging, *([tree] if tree else [])],
            f"Find the expected {what}, for any given choices.",
        ),
    ]


def statement_blocks(game: ContinuousGame, tree: Figure | None) -> list[Block]:
    """Payoffs that depend on labels are left to the tree, if there is one."""
    moves = [Paragraph(move) for move in order_of_play(game)]
    order = [Items(tuple((move,) for move in moves), numbered=True)] if moves[1:] else moves
    is_in_tree = tree and any(isinstance(node, Move | Draw) for node in nodes_from(game.root))
    payoffs = [*([] if is_in_tree else (_averaging(game) or _payoffs(game))), *([tree] if tree else [])]
    ends = (node for node in nodes_from(game.root) if isinstance(node, End))
    ruin = [Paragraph(RUINOUS)] if any(map(is_ruinous, ends)) else []
    return [*order, *([Paragraph(COSTS)] if game.costs and is_in_tree else []), *payoffs, *ruin]


def _endings(game: ContinuousGame) -> list[Ending]:
    return list(endings_of(game.root, (), Region.EVERYWHERE, game.domain & supports(game.draws)))


def _amounts(game: ContinuousGame) -> str:
    return "costs" if game.costs else "payoffs"


def _averaging(game: ContinuousGame) -> list[Block]:
    worked = averaging_blocks(endings := _endings(game), game)
    return [*worked, *_payoffs(game)] if worked and len(endings) > MOST_AVERAGED else worked


def _payoffs(game: ContinuousGame) -> list[Block]:
    endings, what = _endings(game), _amounts(game)
    if not all(holds_letter(game.root, draw.variable) for draw in game.draws):
        what = f"expected {what}"
    finite = [ending for ending in endings if not is_ruinous(ending.node)]
    opening = f"The players want to minimise their {what}, which" if game.costs else f"The {what}"
    if not game.draws and (typed := _typed_once([ending.node for ending in finite], game)):
        return formula_blocks(f"{opening} are", *typed, game)
    finite = _merged(finite)
    if len(finite) > MOST_ENDS:
        return [Paragraph(f"The {what} fall into {len(endings)} cases, which are too many to print.")]
    is_all_alike = (
        bool(game.draws) and len(finite) == len(endings) and len({(*amounts_at(x, game),) for x in finite}) == 1
    )
    if len(finite) == 1 or is_all_alike:
        return formula_blocks(f"{opening} are", amounts_at(finite[0], game), {}, game)
    if matrix := _matrix(finite, game):
        return [Paragraph((f"{opening} are as follows, in the order ", joined(game.players), ".")), matrix]
    rows = tuple((case_words(ending), *amounts_at(ending, game)) for ending in finite)
    reports = (", with ", listed(map(report_name, game.reports)), " beside them,") if game.reports else ""
    return [
        Paragraph((opening, reports, " are:") if reports and not game.costs else f"{opening} are:"),
        Grid(("Case", *game.players, *game.reports), rows),
    ]


def _matrix(endings: Sequence[Ending], game: ContinuousGame) -> Matrix | None:
    """If each of two players chooses a label, and that is all that the payoffs turn on."""
    if [choice.player for choice in game.choices] != [0, 1] or game.players[2:] or game.reports:
        return None
    rows, columns = (tuple(map(action, choice.labels)) for choice in game.choices)
    if not rows or [ending.history for ending in endings] != list(itertools.product(rows, columns)):
        return None
    amounts = (tuple(amounts_at(ending, game)) for ending in endings)
    return Matrix(
        game.players[0], game.players[1], rows, columns, tuple(tuple(next(amounts) for _ in columns) for _ in rows)
    )


def _merged(endings: Sequence[Ending]) -> list[Ending]:
    """One line of the file can end play in several cases, as where it compares two distances."""
    alike: dict[object, Ending] = {}
    for ending in endings:
        first = alike.get(key := (ending.history, ending.node.amounts, ending.node.place, ending.ranges), ending)
        alike[key] = replace(first, when=first.when | ending.when)
    return [replace(each, when=simplify(each.when & each.ranges, each.ranges)) for each in alike.values()]


def _typed_once(ends: Sequence[End], game: ContinuousGame) -> tuple[list[Math], dict[str, n.Expression]] | None:
    """The payoffs and the names that they use, if one line gives them in the same way at every end."""
    try:
        (payoffs, names), *others = (typed_payoffs(end, game.statements) for end in ends)
    except (NotWrittenError, ValueError):
        return None
    is_swapped = any(isinstance(each, Swap) for each in statements_in(game.statements))
    if is_swapped or len(payoffs) < len(game.players) or any(other != (payoffs, names) for other in others):
        return None
    values = {name: n.Piecewise(cases) if cases[1:] else cases[0][0] for name, cases in names.items()}
    reports = (
        (written(x, game.domain) for x in ends[0].amounts[len(game.players) :])
        if len({end.amounts[len(game.players) :] for end in ends}) == 1
        else ()
    )
    return list(map(Math, [*payoffs, *reports])), values
