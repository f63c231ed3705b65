"""A game's payoff table, in the form that the methods of a first course work on."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from math import prod

from symgame.algebra import Formula, Region, Variable, equalities, reduced, simplify
from symgame.model.finite.strategic_form import StrategicForm, require_room
from symgame.model.finite.tree import FiniteGame, InformationSet, Piece, Tree, table_tree
from symgame.working.finite.records.payoff_tables import MOST_COLUMNS_NAMED, Cell, Kept, PayoffTable


def payoff_table(players: tuple[str, ...], form: StrategicForm) -> PayoffTable:
    names = tuple(tuple(form.names(player)) for player in range(len(players)))
    return PayoffTable(players, names, dict(zip(form.profiles(), form.cells)))


def require_table(counts: list[int], verb: str) -> None:
    require_room(counts, f"`{verb}` works on that form, and `solve --one` on the tree itself")


def fixed_on(region: Region) -> dict[Variable, Formula]:
    """The parameters that a case pins down, such as p on p = 1/2."""
    return equalities(simplify(region)) if region.variables else {}


def with_values(table: PayoffTable, values: Mapping[Variable, Formula]) -> PayoffTable:
    if not values:
        return table
    payoffs = {cell: tuple(reduced(f.substitute(values)) for f in row) for cell, row in table.payoffs.items()}
    return replace(table, payoffs=payoffs)


def switched(cell: Cell, player: int, strategy: int) -> Cell:
    return (*cell[:player], strategy, *cell[player + 1 :])


def against(kept: Kept, player: int, strategy: int) -> Iterator[Cell]:
    """The cells in which the player uses this strategy, and the others any that are kept."""
    return itertools.product(*kept[:player], (strategy,), *kept[player + 1 :])


def payoffs_of(table: PayoffTable, kept: Kept, player: int, strategy: int) -> list[Formula]:
    return [table.payoffs[cell][player] for cell in against(kept, player, strategy)]


def column_names(table: PayoffTable, kept: Kept, player: int) -> tuple[tuple[str, ...], ...]:
    """The strategies of the others, in the order of `payoffs_of`; nothing if they are too many to name."""
    others = [[table.strategies[p][s] for s in own] for p, own in enumerate(kept) if p != player]
    return tuple(itertools.product(*others)) if prod(map(len, others)) <= MOST_COLUMNS_NAMED else ()


def as_game(table: PayoffTable, region: Region, like: FiniteGame) -> FiniteGame:
    """The game in which each player just picks a strategy of the table."""
    sets = [InformationSet(player, 0, "start", names) for player, names in enumerate(table.strategies)]
    tree = table_tree(sets, table.payoffs.values())
    return replace(like, players=table.players, pieces=(Piece(region, tree),), domain=region, knowledge=())


def in_strategic_form(game: FiniteGame, tabulate: Callable[[Tree], StrategicForm]) -> FiniteGame:
    tables = [as_game(payoff_table(game.players, tabulate(piece.tree)), piece.when, game) for piece in game.pieces]
    return replace(game, pieces=tuple(table.pieces[0] for table in tables), knowledge=())


def movers_table(players: tuple[str, ...], form: StrategicForm) -> PayoffTable:
    """The table of just the players who have a choice."""
    movers = [player for player, size in enumerate(form.shape) if size > 1]
    cells = zip(form.profiles(), form.cells)
    payoffs = {tuple(cell[i] for i in movers): tuple(paid[i] for i in movers) for cell, paid in cells}
    return PayoffTable(tuple(players[i] for i in movers), tuple(tuple(form.names(i)) for i in movers), payoffs)
