"""A game's payoff table, in the form that the methods of a first course work on."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from symgame.algebra import Formula, Region, Variable, reduced, simplify
from symgame.model.finite.strategic_form import StrategicForm, require_room
from symgame.model.finite.tree import FiniteGame, InformationSet, Piece, Tree, table_tree
from symgame.working.finite.records.payoff_tables import MOST_COLUMNS_NAMED, Cell, Kept, PayoffTable
from symgame.working.rearrange import solved_parameters


def payoff_table(players: tuple[str, ...], form: StrategicForm) -> PayoffTable:
    names = tuple(tuple(form.names(player)) for player in range(len(players)))
    return PayoffTable(players, names, dict(zip(form.profiles(), form.cells)))


def require_table(counts: list[int], verb: str) -> None:
    require_room(counts, f"`{verb}` works on that form, and `solve --one` on the tree itself")


def fixed_on(region: Region) -> dict[Variable, Formula]:
    """The parameters that a case pins down, such as p on p = 1/2."""
    return solved_parameters(simplify(region), region) if region.variables else {}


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


def named_columns(
    table: PayoffTable, kept: Kept, player: int, columns: Sequence[tuple[Formula, ...]]
) -> tuple[dict[tuple[str, ...], tuple[Formula, ...]], bool]:
    """The columns, in the order of `payoffs_of`, by the others' strategies; none if they are too many to name.

    The flag says that the order of the others makes no difference, so that one order stands for all.
    """
    others = [[table.strategies[p][s] for s in own] for p, own in enumerate(kept) if p != player]
    if len(columns) > MOST_COLUMNS_NAMED**2:
        return {}, False
    named = dict(zip(itertools.product(*others), columns))
    unordered = len(columns) > 4 and len(others) > 1 and all(own == others[0] for own in others)
    if unordered := unordered and all(named[tuple(sorted(names))] == column for names, column in named.items()):
        named = {names: named[names] for names in itertools.combinations_with_replacement(others[0], len(others))}
    return (named, unordered) if len(named) <= MOST_COLUMNS_NAMED else ({}, False)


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
    return PayoffTable(tuple(players[i] for i in movers), tuple(legible_names(form, i) for i in movers), payoffs)


def legible_names(form: StrategicForm, player: int) -> tuple[str, ...]:
    """Bids of 1 and 2 are (1, 2), and neither twelve nor a half."""
    is_a_list = len(form.sets[player]) > 1
    return tuple(f"({', '.join(name)})" if is_a_list and name.isdecimal() else name for name in form.names(player))
