"""The table of a file's strategies against each other, as blocks of a document and as JSON."""

from collections.abc import Callable, Iterator, Sequence

from symgame.algebra import Formula, Region, simplify
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Block, Case, Cases, Inline, Marked, Matrix, Paragraph
from symgame.solve.repeated.automata.matches import Cell, Matches
from symgame.writeup.json import Json, formula_json, region_json
from symgame.writeup.mathematics import math


def _best(table: Matches, cell: Cell, player: int, game: RepeatedGame) -> Region:
    return simplify(table.best_reply(cell, player, game.better), table.given)


def matches_blocks(tables: Sequence[Matches], game: RepeatedGame) -> list[Block]:
    cases = [(simplify(table.when, game.domain), tuple(_table(table, game))) for table in tables]
    note = Paragraph(
        "A mark shows a best reply among these strategies only; in brackets, for some values of the parameters. "
        "To try every deviation, use check."
    )
    if cases[0][0] == Region.EVERYWHERE:
        return [*cases[0][1], note]
    return [Cases(tuple(Case(("If ", math(when, game.domain)), body) for when, body in cases)), note]


def _table(table: Matches, game: RepeatedGame) -> Iterator[Block]:
    best = {(cell, player): _best(table, cell, player, game) for cell in table.payoffs for player in (0, 1)}

    def matrix(amount: Callable[[Formula, int], Formula | None]) -> Matrix:
        def entry(cell: Cell, player: int) -> Inline:
            shown, when = math(amount(table.payoffs[cell][player], player) or 0, table.given), best[cell, player]
            return Marked(shown, when != Region.EVERYWHERE) if when.cells else shown

        rows, columns = table.names
        cells = tuple(tuple((entry((r, c), 0), entry((r, c), 1)) for c in columns) for r in rows)
        return Matrix(game.players[0], game.players[1], rows, columns, cells)

    yield Paragraph("Sums:" if set(game.discounts) == {Formula(1)} else "Discounted sums:")
    yield matrix(lambda value, player: value)
    if game.average(Formula(1), 0) is not None:
        yield Paragraph("Averages per round:")
        yield matrix(game.average)


def matches_json(tables: Sequence[Matches], game: RepeatedGame) -> Json:
    def cell_json(table: Matches, cell: Cell) -> Json:
        paid = table.payoffs[cell]
        averages = [game.average(value, player) for player, value in enumerate(paid)]
        return {
            "profile": dict(zip(game.players, cell)),
            "payoffs": {name: formula_json(value, game.domain) for name, value in zip(game.players, paid)},
            "averages": {
                n: None if x is None else formula_json(x, game.domain) for n, x in zip(game.players, averages)
            },
            "best_reply": {
                n: region_json(_best(table, cell, i, game), table.given) for i, n in enumerate(game.players)
            },
        }

    return {
        "strategies": dict(zip(game.players, map(list, tables[0].names))),
        "matches": [
            {"when": region_json(simplify(table.when, game.domain), game.domain), **cell_json(table, cell)}
            for table in tables
            for cell in table.payoffs
        ],
    }
