"""The words for steps on a payoff table."""

import itertools
from collections.abc import Callable, Sequence
from math import prod

from symgame.algebra import Formula, Region, Signs
from symgame.algebra import notation as n
from symgame.derivation.tables import (
    Cell,
    CellWorked,
    Dominant,
    Domination,
    Elimination,
    Guarantees,
    Kept,
    Marks,
    OrdersTried,
    OtherOrder,
    PayoffTable,
    Planned,
    PureCells,
    Removal,
    Secured,
    StrictSaddle,
    Valued,
)
from symgame.render.answers.tables import common_unit
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Emphasis,
    Grid,
    Inline,
    Items,
    Lines,
    Marked,
    Math,
    Matrix,
    Strong,
    Struck,
    joined,
    listed,
)
from symgame.render.narration.voice import BREAK, Told, Voice, action, actions, counted, more, paragraph, tell

MOST_CELLS = 150  # a larger table is not printed
MOST_CELLS_IN_EACH_ROUND = 36
MOST_IN_SENTENCES = 6
LONGEST_ROW = 130  # the ink of a row of formulas that can still be read


def _cell(table: PayoffTable, cell: Cell) -> Inline:
    return ("(", joined(map(Emphasis, table.names(cell))), ")")


def _matrices(
    table: PayoffTable,
    kept: Kept,
    voice: Voice,
    entry: Callable[[Cell, int, Inline], Inline],
    losers: Sequence[tuple[int, int]] = (),
) -> Told:
    """One matrix of the first two players for each choice of the others. `entry` marks a player's payoff."""
    shown = 1 if voice.game.zero_sum and len(kept) == 2 else len(kept)
    payoffs = [payoff for cell in itertools.product(*kept) for payoff in table.payoffs[cell][:shown]]
    unit = common_unit(payoffs, voice.game.domain)
    if prod(map(len, kept)) > MOST_CELLS or voice.ink(payoff / unit for payoff in payoffs) > LONGEST_ROW * prod(
        map(len, kept)
    ):
        yield more("(The table is too large to print here.)")
        return
    if unit != 1:
        yield more("The entries are in units of ", voice.formula(unit), ".")

    def label(player: int, strategy: int) -> Inline:
        name = table.strategies[player][strategy]
        return Struck(name) if (player, strategy) in losers else name

    def entries(cell: Cell) -> tuple[Inline, ...]:
        found = [entry(cell, player, voice.formula(table.payoffs[cell][player] / unit)) for player in range(shown)]
        found = found if shown == len(kept) else [entry(cell, 1, found[0])]
        return tuple(map(Struck, found) if any(loser in losers for loser in enumerate(cell)) else found)

    if len(kept) == 1:
        yield Grid((table.players[0], voice.payoff), tuple((label(0, i), *entries((i,))) for i in kept[0]))
        return
    for rest in itertools.product(*kept[2:]):
        if rest:
            yield paragraph(
                "If ", listed((table.players[i], " plays ", label(i, s)) for i, s in enumerate(rest, 2)), ":"
            )
        rows, columns = (tuple(label(player, strategy) for strategy in kept[player]) for player in (0, 1))
        cells = tuple(tuple(entries((i, j, *rest)) for j in kept[1]) for i in kept[0])
        yield Matrix(table.players[0], table.players[1], rows, columns, cells)


def plain_table(table: PayoffTable, kept: Kept, voice: Voice, losers: Sequence[tuple[int, int]] = ()) -> Told:
    return _matrices(table, kept, voice, lambda _cell, _player, entry: entry, losers)


@tell.register
def _planned(step: Planned, voice: Voice) -> Told:
    if not voice.is_new(step):
        return
    if len(step.decisions) == 1:
        yield more(f"{step.player} moves once, so the strategies are the actions, ", actions(step.decisions[0][1]), ".")
        return
    places = [name for name, _ in step.decisions]
    where = f" ({'; '.join(places)})" if len(places) <= 2 * MOST_IN_SENTENCES else ""
    yield more(
        f"A strategy of {step.player} gives an action at each of {counted(len(places), 'information set')}{where},"
    )
    yield more(f"in that order, which makes {counted(step.count, 'strategy', 'strategies')}.")
    if step.distinct < step.count:
        yield more(
            f"Merging those that differ only where they never lead (marked *) leaves {counted(step.distinct, 'plan')}."
        )


@tell.register
def _cell_worked(step: CellWorked, voice: Voice) -> Told:
    if not voice.is_new(CellWorked):
        return
    plays = listed((player, " plays ", action(strategy)) for player, strategy in step.strategies)
    if all(len(expectation.terms) == 1 for _, expectation in step.payoffs):
        paid = listed((player, " ", voice.expansion(expectation)) for player, expectation in step.payoffs)
        yield more(
            "Each cell follows the strategies through the tree. For example, if ",
            plays,
            f", play ends where it {voice.pays} ",
            paid,
            ".",
        )
        return
    yield more(f"Each cell holds expected {voice.payoff}s. For example, if ", plays, ":")
    yield Algebra(
        tuple(AlgebraLine((f"{player}: ", voice.expansion(expectation))) for player, expectation in step.payoffs)
    )


@tell.register
def _marks(step: Marks, voice: Voice) -> Told:
    ringed = voice.game.zero_sum and len(step.kept) == 2

    def entry(cell: Cell, player: int, payoff: Inline) -> Inline:
        partly = (cell, player) in step.partly
        if not partly and (cell, player) not in step.best:
            return payoff
        return (payoff, "(°)" if partly else "°") if ringed and player else Marked(payoff, partly)

    if ringed:
        row, column = step.table.players
        yield paragraph(
            f"The table has the {voice.payoff}s of {row}, whose best replies are ",
            Marked("marked"),
            f". Those of {column} have a °.",
        )
    elif voice.is_new(Marks):
        yield paragraph(
            f"Against each choice of the other{'s' * (len(step.kept) > 2)}, ",
            f"the {voice.payoff} of a player's best reply is ",
            Marked("marked"),
            ".",
        )
    else:
        yield paragraph("Mark the best replies.")
    if step.partly and voice.is_new((Marks, "partly")):
        yield more("A mark like ", Marked("this", partly=True), " or (°)" * ringed, " holds for some values only.")
    yield from _matrices(step.table, step.kept, voice, entry)


@tell.register
def _pure_cells(step: PureCells, voice: Voice) -> Told:
    cells = [(_cell(step.table, cell), voice.condition(" for ", when)) for cell, when in step.cells]
    if not cells:
        yield paragraph("No cell is marked for every player, so there is no Nash equilibrium in pure strategies.")
    elif len(cells) == 1:
        yield paragraph("One cell is marked for every player, so the only pure Nash equilibrium is ", cells[0], ".")
    elif len(cells) > MOST_IN_SENTENCES:
        yield paragraph("The pure Nash equilibria are the cells that are marked for every player:")
        by_region: dict[Region, list[Inline]] = {}
        for cell, when in step.cells:
            by_region.setdefault(when, []).append(_cell(step.table, cell))
        yield Lines(tuple((listed(found), voice.condition(" for ", when)) for when, found in by_region.items()))
    else:
        separated = joined(cells, "; ") if any(when for _, when in cells) else listed(cells)
        yield paragraph("The pure Nash equilibria are the cells that are marked for every player: ", separated, ".")
    yield BREAK


@tell.register
def _dominant(step: Dominant, voice: Voice) -> Told:
    yield more(action(step.strategy), f" is {'strictly' if step.strictly else 'weakly'} dominant for {step.player}.")


def _mixture(mix: Sequence[tuple[str, Formula]], voice: Voice) -> Inline:
    if len(mix) == 1:
        return action(mix[0][0])
    return ("the mix of ", listed((action(name), " with ", voice.formula(weight)) for name, weight in mix))


def _reason(reason: Domination, voice: Voice) -> Inline:
    return (_mixture(reason.mix, voice), voice.condition(" if ", reason.when), " (", voice.facts(reason.facts), ")")


def _removal(table: PayoffTable, removal: Removal, voice: Voice) -> Inline:
    ties = any(fact.relation.signs.allows(0) for reason in removal.reasons for fact in reason.facts)
    name = action(table.strategies[removal.player][removal.strategy])
    reasons = joined((_reason(reason, voice) for reason in removal.reasons), ", and by ")
    return (f"For {table.players[removal.player]}, ", name, f" is {'weakly ' * ties}dominated by ", reasons, ".")


def _removals(table: PayoffTable, removals: Sequence[Removal], voice: Voice) -> Told:
    if len(removals) <= MOST_IN_SENTENCES:
        yield from (more(_removal(table, removal, voice)) for removal in removals)
        return
    rows = (
        (
            table.players[r.player],
            table.strategies[r.player][r.strategy],
            joined(((_mixture(reason.mix, voice), voice.condition(" if ", reason.when)) for reason in r.reasons), "; "),
        )
        for r in removals
    )
    yield Grid(("player", "strategy", "dominated by"), tuple(rows))


def _survivors(table: PayoffTable, kept: Kept) -> Inline:
    left = ((actions(table.strategies[p][s] for s in own), f" for {table.players[p]}") for p, own in enumerate(kept))
    return joined(left, "; ")


@tell.register
def _elimination(step: Elimination, voice: Voice) -> Told:
    table, kept, how = step.table, step.table.everything, "strictly" if step.strictly else "weakly"
    if not step.rounds:
        yield more(f"No strategy is {how} dominated, by another or by a mix of others.")
        yield from plain_table(table, kept, voice)
        return
    for number, removals in enumerate(step.rounds, 1):
        losers = [(removal.player, removal.strategy) for removal in removals]
        yield paragraph(Strong(f"Round {number}."))
        yield from _removals(table, removals, voice)
        is_a_line = number > 1 and sum(len(own) > 1 for own in kept) < 2
        if prod(map(len, kept)) <= MOST_CELLS_IN_EACH_ROUND and not is_a_line:
            yield from plain_table(table, kept, voice, losers)
        kept = tuple(tuple(s for s in own if (player, s) not in losers) for player, own in enumerate(kept))
    if all(len(own) == 1 for own in kept):
        yield paragraph("Only ", _cell(table, tuple(own[0] for own in kept)), " is left.")
    else:
        yield paragraph("What is left is ", _survivors(table, kept), ".")


@tell.register
def _other_order(step: OtherOrder, voice: Voice) -> Told:
    yield paragraph(Strong("The order matters."), " Remove one weakly dominated strategy at a time, like this:")
    yield Items(tuple((paragraph(_removal(step.table, removal, voice)),) for removal in step.order), numbered=True)
    yield paragraph("That leaves ", _survivors(step.table, step.survivors), ".")


@tell.register
def _orders_tried(step: OrdersTried, voice: Voice) -> Told:
    if step.all_of_them:
        yield more("The order does not matter here: removing one strategy at a time, in any order, leaves the same.")
    else:
        yield more("The order may matter: there are too many orders to try them all.")


@tell.register
def _guarantees(step: Guarantees, voice: Voice) -> Told:
    table, (row, column) = step.table, step.table.players
    least, most = ("max", "min") if voice.game.costs else ("min", "max")

    def extreme(name: str, entries: Sequence[Formula], level: Formula) -> Inline:
        written = [voice.short.formula(entry) for entry in entries]
        found = Math(written[0] if len(written) == 1 else n.Call(name, tuple(written)))
        return Strong(found) if tuple(entries) == (level,) else found

    if voice.is_new((Guarantees, row)):
        yield paragraph(
            f"The entries are the {voice.payoff}s of {row}. Beside each row stands the worst that it can bring {row}, ",
            f"and under each column the worst for {column}.",
        )
    if len(table.payoffs) <= MOST_CELLS:
        rows, columns = table.everything
        cells: list[tuple[tuple[Inline, ...], ...]] = []
        for i in rows:
            entries = [(voice.formula(table.payoffs[i, j][0]), (i, j) in step.saddles) for j in columns]
            marked = ((Marked(entry) if is_saddle else entry,) for entry, is_saddle in entries)
            cells.append((*marked, (extreme(least, step.row_worst[i], step.maximin),)))
        cells.append((*((extreme(most, best, step.minimax),) for best in step.column_best), ("",)))
        yield Matrix(
            row, column, (*table.strategies[0], Emphasis(most)), (*table.strategies[1], Emphasis(least)), tuple(cells)
        )
    safe = [
        actions((names[i] for i in own), "or")
        for names, own in zip(table.strategies, (step.safest_rows, step.safest_columns))
    ]
    first, second = ("minimax", "maximin") if voice.game.costs else ("maximin", "minimax")
    yield paragraph(
        f"{row} can make sure of ",
        voice.formula(step.maximin),
        (" with ", safe[0]) if safe[0] else "",
        f": that is the {first}.",
    )
    yield more(
        f"{column} can hold {row} to ",
        voice.formula(step.minimax),
        (" with ", safe[1]) if safe[1] else "",
        f": that is the {second}.",
    )
    if step.gap.relation.signs is not Signs.EQ:
        yield more("Since ", voice.relation(step.gap.relation), ", there is no saddle point.")
        return
    points = listed(_cell(table, cell) for cell in step.saddles[: 2 * MOST_IN_SENTENCES])
    which = (
        (points, " is a saddle point" if len(step.saddles) == 1 else " are saddle points")
        if points
        else "there is a saddle point"
    )
    yield more("They are equal, so ", which, ", and ", Strong(("the value is ", voice.formula(step.maximin))), ".")


@tell.register
def _secured(step: Secured, voice: Voice) -> Told:
    yield paragraph(f"Let {step.player} play ", _mixture(step.mix, voice), ".")
    signs = {fact.relation.signs for _, fact in step.replies}
    if signs == {Signs.EQ}:
        yield more("Against every reply the outcome is exactly ", voice.formula(step.value), ".")
        return
    bound = "at least" if all(sign.within(Signs.GE) for sign in signs) else "at most"
    yield more(
        f"Against every reply the outcome is {bound} ",
        voice.formula(step.value),
        "." if len(step.replies) > 2 * MOST_IN_SENTENCES else ":",
    )
    if len(step.replies) <= 2 * MOST_IN_SENTENCES:
        yield more(
            listed((voice.formula(fact.relation.left), " against ", action(name)) for name, fact in step.replies), "."
        )


@tell.register
def _valued(step: Valued, voice: Voice) -> Told:
    yield paragraph("So both mixes are optimal, and ", Strong(("the value is ", voice.formula(step.value))), ".")


@tell.register
def _strict_saddle(step: StrictSaddle, voice: Voice) -> Told:
    row, column = step.table.players
    names = step.table.names(step.cell)
    yield paragraph("The cell ", _cell(step.table, step.cell), " is a strict saddle point: against ", action(names[1]))
    yield more(
        f"every other row is worse for {row}, and against ",
        action(names[0]),
        f" every other column is worse for {column}.",
    )
    yield more("In a zero-sum game any optimal strategy is a best reply to every optimal strategy of the other player,")
    yield more("so nothing else is optimal, and no mix either.")
