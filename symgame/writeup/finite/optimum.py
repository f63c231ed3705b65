"""The tables of `optimum` for a finite game: the best play, the best distribution, and the efficient cells."""

from collections.abc import Iterator, Mapping

from symgame.algebra import Formula, Region, simplify
from symgame.algebra.writing.notation import ALWAYS
from symgame.calculus.signs import projected
from symgame.model.family import Family
from symgame.model.finite.strategic_form import strategic_form
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Block, Blocks, Heading, Inline, Paragraph
from symgame.solve.answers import Equilibria, Question
from symgame.solve.finite.tables.correlation import Cell, cells_of
from symgame.solve.optimum import Optimum
from symgame.writeup.columns import FamilyColumn, FamilyRow, family_grid, payoff_columns, report_columns, where_columns
from symgame.writeup.finite.outcomes import outcomes_section
from symgame.writeup.finite.tables.correlation import cell_actions
from symgame.writeup.json import Json, formula_json, region_json
from symgame.writeup.optimum import with_goal_column
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math


def play_blocks(optimum: Optimum) -> Blocks:
    assert isinstance(optimum.game, FiniteGame)
    game, families = with_goal_column(optimum, optimum.game)
    return outcomes_section(Equilibria(game, Question(), tuple(families), optimum.missing))[1:]


def distribution_blocks(optimum: Optimum) -> Blocks:
    assert isinstance(optimum.game, FiniteGame)
    (game, families), rows = with_goal_column(optimum, optimum.game), []
    for family in families:
        when, inside = (
            simplify(projected(family.when & game.domain, family.free), game.domain),
            family.when & game.domain,
        )
        payoffs, reports = (tuple(math(x, inside) for x in part) for part in (family.payoffs, family.reports))
        ranges = condition(simplify(family.when, when & game.domain), when & game.domain)
        rows.append(FamilyRow(condition(when, game.domain), ranges, payoffs, reports=reports))
    chances = [
        FamilyColumn(
            "chance of", ", ".join(names), tuple(math(f.play[cell][0], f.when & game.domain) for f in families)
        )
        for cell, names in zip(cells_of(game), cell_actions(game))
        if any(family.play[cell][0] for family in families)
    ]
    return (
        family_grid(rows, [*chances, *where_columns(rows), *payoff_columns(rows, game), *report_columns(rows, game)]),
    )


def distribution_json(family: Family[Cell], game: FiniteGame) -> Json:
    def texts(names: tuple[str, ...], values: tuple[Formula, ...]) -> Json:
        return {name: formula_json(value, family.when & game.domain) for name, value in zip(names, values)}

    cells = tuple(", ".join(names) for names in cell_actions(game))
    return {
        "free": [letter.name for letter in family.free],
        "when": region_json(family.when, game.domain),
        "distribution": texts(cells, tuple(family.play[cell][0] for cell in cells_of(game))),
        "payoffs": texts(game.players, family.payoffs),
        **({"reports": texts(game.reports, family.reports)} if game.reports else {}),
    }


def efficient_blocks(efficient: Mapping[Cell, Region], game: FiniteGame) -> Iterator[Block]:
    yield Heading("Pareto-efficient cells")
    yield Paragraph("No other cell is as good for everyone, and better for someone:")
    names, rows, cells = dict(zip(cells_of(game), cell_actions(game))), [], []
    for piece in game.pieces:
        form = strategic_form(piece.tree)
        for cell, when in efficient.items():
            if (part := simplify(when & piece.when, game.domain)).cells:
                payoffs: tuple[Inline, ...] = tuple(math(x, game.domain) for x in form.cell(cell))
                rows.append(FamilyRow(condition(part, game.domain), ALWAYS, payoffs))
                cells.append(names[cell])
    movers = (game.players[at.player] for at in sorted(game.shape.members))
    play = [FamilyColumn("", mover, own) for mover, own in zip(movers, zip(*cells))]
    yield family_grid(rows, [*play, *payoff_columns(rows, game)])


def efficient_json(efficient: Mapping[Cell, Region], game: FiniteGame) -> list[Json]:
    names = dict(zip(cells_of(game), cell_actions(game)))
    return [{"cell": list(names[cell]), "when": region_json(when, game.domain)} for cell, when in efficient.items()]
