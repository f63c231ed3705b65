"""A tree turned into its table, best replies marked in it, the pure equilibria they show, and strict saddle points."""

import itertools
from collections.abc import Iterator, Sequence
from math import prod

from symgame.algebra import ONE, Region, Signs, implies, intersection, is_empty, simplify, where
from symgame.model.finite.sequence_form import sequence_form
from symgame.model.finite.strategic_form import (
    StrategicForm,
    reduced_form,
    reduced_strategy_count,
    strategy_count,
    surely,
)
from symgame.model.finite.tree import FiniteGame, Tree
from symgame.working.claims import Relation, sharpest
from symgame.working.finite.records.payoff_tables import (
    Cell,
    CellWorked,
    Deviation,
    Kept,
    Marks,
    PayoffTable,
    Planned,
    PureCells,
    StrictSaddle,
)
from symgame.working.finite.search.action_payoffs import expectation
from symgame.working.finite.search.search_state import SearchState
from symgame.working.finite.table_methods.matrices import legible_names, movers_table, switched
from symgame.working.steps import Steps

CELLS_TRIED = 8
MOST_CELLS_SHOWN = 32


def where_best(table: PayoffTable, kept: Kept, better: int, margin: Signs = Signs.GE) -> dict[tuple[Cell, int], Region]:
    """For each cell and player, where no other strategy pays the player more (GE), or as much (GT)."""
    return {
        (cell, player): intersection(
            where((table.payoffs[cell][player] - table.payoffs[switched(cell, player, other)][player]) * better, margin)
            for other in strategies
            if other != cell[player]
        )
        for cell in itertools.product(*kept)
        for player, strategies in enumerate(kept)
    }


def marked(table: PayoffTable, kept: Kept, better: int, region: Region) -> tuple[Marks, PureCells]:
    best = {key: when for key, when in where_best(table, kept, better).items() if not is_empty(when & region)}
    always = frozenset(key for key, when in best.items() if implies(region, when))
    cells = []
    for cell in itertools.product(*kept):
        when = intersection(best.get((cell, player), Region.NOWHERE) for player in range(len(kept)))
        if not is_empty(when & region):
            cells.append((cell, simplify(when, region)))
    partly = frozenset(best) - always
    deviations = (
        deviation
        for cell, _ in cells
        for player, strategies in enumerate(kept)
        if (cell, player) in partly
        for deviation in _deviations(table, cell, player, strategies, better, region)
    )
    return Marks(table, kept, always, partly), PureCells(table, tuple(cells), tuple(deviations))


def _deviations(
    table: PayoffTable, cell: Cell, player: int, strategies: Sequence[int], better: int, region: Region
) -> Iterator[Deviation]:
    """The player's switches from the cell that pay somewhere in the region."""
    signs = Signs.GE if better > 0 else Signs.LE
    for other in strategies:
        comparison = Relation(table.payoffs[cell][player], signs, table.payoffs[switched(cell, player, other)][player])
        if not implies(region, comparison.region):
            yield Deviation(cell, player, other, comparison, simplify(comparison.region, region))


def strict_saddle(pure: PureCells, better: int, region: Region) -> StrictSaddle | None:
    """In a zero-sum table, the one pure equilibrium, if every change from it loses all over the region."""
    table = pure.table
    if len(table.players) != 2 or [when for _, when in pure.cells] != [Region.EVERYWHERE]:
        return None
    cell = pure.cells[0][0]
    facts = tuple(
        tuple(
            sharpest(table.payoffs[cell][0], table.payoffs[switched(cell, player, other)][0], region)
            for other in strategies
            if other != cell[player]
        )
        for player, strategies in enumerate(table.everything)
    )
    strict = all(fact.relation.signs is Signs.of(side) for side, own in zip((better, -better), facts) for fact in own)
    return StrictSaddle(table, cell, facts) if strict else None


def planned(game: FiniteGame, tree: Tree, form: StrategicForm) -> Steps:
    """What the strategies in the form are, for each player who has a choice."""
    return tuple(
        Planned(
            game.players[p], tuple((at.name, at.actions) for at in form.sets[p]), strategy_count(tree, p), form.shape[p]
        )
        for p in tree.movers
    )


def worked_cell(game: FiniteGame, tree: Tree, form: StrategicForm) -> CellWorked:
    """One of the first cells: that with the most terms, since it shows best how a cell comes about."""

    def worked(cell: Cell) -> CellWorked:
        plans = (zip(sets, strategies[i]) for sets, strategies, i in zip(form.sets, form.strategies, cell))
        play = {at: surely(at, action or 0) for plan in plans for at, action in plan}
        names = tuple((game.players[player], legible_names(form, player)[cell[player]]) for player in tree.movers)
        paid = game.players[: 1 if game.zero_sum else None]
        return CellWorked(names, tuple((name, expectation(tree, play, i, [(0, ONE)])) for i, name in enumerate(paid)))

    cells = map(worked, itertools.islice(form.profiles(), CELLS_TRIED))
    return max(cells, key=lambda cell: sum(len({term.payoff for term in paid.terms}) for _, paid in cell.payoffs))


def tabulated(situation: SearchState) -> Steps:
    """The stage's table with its best replies marked, if two or three players move and it is small."""
    tree, form = situation.tree, sequence_form(situation.tree)
    if not 2 <= len(tree.movers) <= 3 or prod(reduced_strategy_count(form, p) for p in tree.movers) > MOST_CELLS_SHOWN:
        return ()
    game, strategic = situation.game, reduced_form(tree)
    table = movers_table(game.players, strategic)
    has_plans = any(len(sets) > 1 for sets in strategic.sets)
    how = (*planned(game, tree, strategic), worked_cell(game, tree, strategic)) if has_plans else ()
    return (*how, *marked(table, table.everything, game.better, situation.region))
