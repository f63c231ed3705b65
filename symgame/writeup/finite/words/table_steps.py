"""The words for steps on a payoff table."""

import itertools
from collections.abc import Callable, Sequence
from math import prod
from typing import cast

from symgame.algebra import Formula, Region, pruned, simplify, without
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.finite.structure import has_chance, is_simultaneous
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Emphasis,
    Grid,
    Inline,
    Lines,
    Marked,
    Math,
    Matrix,
    Paragraph,
    Struck,
    joined,
    listed,
)
from symgame.working.claims import Relation
from symgame.working.finite.records.payoff_tables import Cell, CellWorked, Kept, Marks, PayoffTable, Planned, PureCells
from symgame.working.steps import Mover
from symgame.writeup.finite.payoff_matrices import common_unit
from symgame.writeup.json import Json
from symgame.writeup.narration.names import action, actions, counted
from symgame.writeup.narration.step_data import as_data
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell
from symgame.writeup.title import the_parameters

MOST_CELLS = 150  # a larger table is not printed
MOST_IN_SENTENCES = 6
MOST_COMPARISONS = 16
LONGEST_COMPARISON = 50
LONGEST_CELL = 130  # the ink of an average cell that can still be read


def cell_name(table: PayoffTable, cell: Cell) -> Inline:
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
    size = prod(map(len, kept))
    if size > MOST_CELLS or voice.ink(payoff / unit for payoff in payoffs) > LONGEST_CELL * size:
        yield more("(The table is too large to print here.)")
        return
    if unit != 1:
        yield Paragraph(("The entries are in units of ", voice.formula(unit), "."), explains="below")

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
            plays = ((table.players[i], " plays ", action(table.strategies[i][s])) for i, s in enumerate(rest, 2))
            yield paragraph("If ", listed(plays), ":")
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
        yield more(f"The strategies of {step.player} are ", voice.moves(Mover(step.player), step.decisions[0][1]), ".")
        return
    if not voice.is_new((step.decisions, step.count, step.distinct)):
        yield more(f"The same goes for {step.player}.")
        return
    places = [name for name, _ in step.decisions]
    game, count = voice.game, counted(step.count, "strategy", "strategies")
    if is_simultaneous(cast(FiniteGame, game).shape):
        where = f" ({'; '.join(places)}), in that order" if len(places) <= 2 * MOST_IN_SENTENCES else ""
        yield more(f"A strategy of {step.player} gives an action for each of {counted(len(places), 'type')}{where}.")
    elif len(places) <= 2 * MOST_IN_SENTENCES:
        each = listed(voice.where(Mover(step.player, name)) for name in places)
        yield more(f"A strategy of {step.player} lists what to play ", each, ", in that order.")
    else:
        yield more(f"A strategy of {step.player} lists a move at each of {len(places)} information sets.")
    yield more(f"That makes {count}.")
    if step.distinct < step.count:
        yield more(f"A * is a move that the strategy itself rules out. That leaves {counted(step.distinct, 'plan')}.")


@tell.register
def _cell_worked(step: CellWorked, voice: Voice) -> Told:
    if not voice.is_new(CellWorked):
        return
    plays = listed((player, " plays ", action(strategy)) for player, strategy in step.strategies)
    if not has_chance(cast(FiniteGame, voice.game).shape):
        paid = listed((player, f" {voice.gets} ", voice.expansion(expectation)) for player, expectation in step.payoffs)
        yield more(
            "Each cell follows the strategies through the tree. For example, if ",
            plays,
            ", then ",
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
        whose = f"The table has the {voice.payoff}s of {row}, whose best replies are "
        legend: Inline = (whose, Marked("marked"), f". Those of {column} have a ", "°", ".")
    elif voice.is_new(Marks):
        against = f"Against each choice of the other{'s' if len(step.kept) > 2 else ''}, "
        legend = (against, f"the {voice.payoff} of a player's best reply is ", Marked("marked"), ".")
    else:
        legend = ("Best replies are ", Marked("marked"), ".")
    yield Paragraph(legend, explains="below")
    if step.partly:
        letters = the_parameters(voice.game)
        yield more(
            "A mark like ",
            Marked("this", partly=True),
            (" or ", "(°)") if ringed else "",
            (" holds only for some values of ", letters, "."),
        )
    yield from _matrices(step.table, step.kept, voice, entry)


def _with_its_tie(when: Region, comparison: Relation, voice: Voice) -> Region:
    """A weak inequality is solved as one, even if the working leaves its threshold aside."""
    domain = voice.game.domain
    lost = pruned(without(comparison.region & domain, when))
    return simplify(comparison.region, domain) if lost.cells and is_on_knife_edge(simplify(lost, domain)) else when


def _thresholds(step: PureCells, voice: Voice) -> Told:
    """The comparisons behind the cells' conditions, unless they are those conditions already or too much to print."""
    table, regions = step.table, dict(step.cells)
    switches: dict[tuple[Cell, Math, Math], dict[str, list[str]]] = {}
    for cell, player, strategy, comparison, when in step.deviations:
        if voice.ink((comparison.left, comparison.right)) > LONGEST_COMPARISON:
            return
        key = (cell, voice.relation(comparison), voice.region(_with_its_tie(when, comparison, voice)))
        switches.setdefault(key, {}).setdefault(table.strategies[player][strategy], []).append(table.players[player])
    if len(switches) > MOST_COMPARISONS or all(
        voice.region(regions[each.cell]) in map(voice.relation, (each.comparison, each.comparison.mirrored))
        for each in step.deviations
    ):
        return
    if len(switches) == len(regions) and any(map(voice.game.type_labels, range(len(table.players)))):
        return  # one comparison for each cell, which the types' best replies will give again
    rows: list[tuple[Inline, ...]] = []
    for cell, keys in itertools.groupby(switches, key=lambda key: key[0]):
        for i, key in enumerate(keys):
            who = joined((listed(players, "or"), " to ", action(name)) for name, players in switches[key].items())
            condition = key[1] if key[1] == key[2] else (key[1], ", that is, ", key[2])
            rows.append(("" if i else cell_name(table, cell), who, condition))
    yield Paragraph(
        "In equilibrium no one gains by switching. For the cells that can be equilibria, that sets these conditions:",
        explains="below",
    )
    yield Grid(("cell", "switch", "does not pay if"), tuple(rows))


@tell.register
def _pure_cells(step: PureCells, voice: Voice) -> Told:
    yield from _thresholds(step, voice)
    cells = [(cell_name(step.table, cell), voice.condition(" for ", when)) for cell, when in step.cells]
    if not cells:
        yield paragraph("No cell is marked for every player, so there is no Nash equilibrium in pure strategies.")
    elif len(cells) == 1 and cells[0][1]:
        yield paragraph("Only ", cells[0][0], " can be a pure Nash equilibrium, and it is one", cells[0][1], ".")
    elif len(cells) == 1:
        yield paragraph("One cell is marked for every player, so the only pure Nash equilibrium is ", cells[0], ".")
    elif len(cells) > MOST_IN_SENTENCES:
        yield paragraph("The pure Nash equilibria are the cells that are marked for every player:")
        by_region: dict[Region, list[Inline]] = {}
        for cell, when in step.cells:
            by_region.setdefault(when, []).append(cell_name(step.table, cell))
        yield Lines(tuple((listed(found), voice.condition(" for ", when)) for when, found in by_region.items()))
    else:
        ranges = ((name, when or " always") for name, when in cells)
        if any(when for _, when in cells):
            opening = "A cell is a pure Nash equilibrium when all its marks hold at once. That gives "
            yield paragraph(opening, joined(ranges, "; "), ".")
        else:
            yield paragraph(
                "The pure Nash equilibria are the cells that are marked for every player: ", listed(cells), "."
            )
    yield BREAK


def mixture(mix: Sequence[tuple[str, Formula]], voice: Voice) -> Inline:
    if len(mix) == 1:
        return action(mix[0][0])
    names, weights = actions(name for name, _ in mix), [voice.formula(weight) for _, weight in mix]
    if len(set(weights)) == 1:
        return ("an equal mix of ", names)
    return ("the mix of ", names, " with probabilities ", listed(weights))


@as_data.register
def _table_data(table: PayoffTable, domain: Region) -> Json:
    return {"strategies": dict(zip(table.players, map(list, table.strategies)))}
