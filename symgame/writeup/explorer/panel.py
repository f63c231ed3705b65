"""Turns a list of equilibria into the live part of a page: where each one holds, and its values as slots."""

from collections.abc import Sequence
from typing import Any

from symgame.algebra import Cell, Region, Signs, Undecided, union
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import letters_in
from symgame.calculus.signs import projected
from symgame.model.family import Family
from symgame.model.game import Game
from symgame.model.measures import Role
from symgame.render.document import Blocks, Figure, Inline, Math, joined
from symgame.render.html.explorer import Entry, Explorer
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import Chart
from symgame.solve.work import if_affordable
from symgame.writeup.explorer.listing import Listing, NamedLines
from symgame.writeup.explorer.sliders import BUDGET, sliders
from symgame.writeup.explorer.terms import Boundaries, is_open, with_slots
from symgame.writeup.measures import incomplete, label
from symgame.writeup.textbook.formulas import condition, math
from symgame.writeup.title import domain_words

MOST_WITH_CONDITIONS = 40  # in a longer list, the entries do not repeat their conditions


def explorer(game: Game, listing: Listing, figures: Blocks, missing: str) -> Explorer:
    families = [family.with_roots_as_functions() for family in listing.families]
    names, boundaries = [parameter.name for parameter in game.parameters], Boundaries(game.parameters)
    entries, regions = [], []
    for family in families:
        lines = _lines(game, listing, family)
        parts = [(_shadow(cell, game), _ranges(cell, game, names)) for cell in family.when.cells]
        ways: dict[Inline, Region] = {}
        for shadow, ranges in parts:
            ways[ranges] = ways.get(ranges, Region.NOWHERE) | shadow
        regions.append(union(ways.values()))
        entries.append(
            Entry(
                [(name, with_slots(text, names)) for name, text in lines],
                [(boundaries.cells(region), with_slots(ranges, names)) for ranges, region in ways.items()],
                _when(family, game) if len(families) <= MOST_WITH_CONDITIONS else "",
            )
        )
    domain = boundaries.cells(game.domain)
    chart = next(filter(None, map(chart_of, figures)), None)
    return Explorer(
        listing.heading,
        sliders(game, _richest(families, regions, game), chart),
        [""] * len(names),
        boundaries.listed(),
        domain,
        domain_words(game),
        entries,
        figures,
        incomplete(missing),
    )


def chart_of(block: object) -> Chart | None:
    if isinstance(block, Figure) and isinstance(block.picture, Drawable):
        return block.picture.drawings(block.picture.file_room)[0].chart
    return None


def _lines(game: Game, listing: Listing, family: Family[Any]) -> NamedLines:
    given = game.domain & family.when
    amounts = Game.measures(game, family)
    paid = [(f"{m.name}: ", math(m.value, given)) for m in amounts if m.role is Role.PAYOFF]
    reports = [(label(m, game), math(m.value, given)) for m in amounts if m.role is Role.REPORT]
    payoffs = [("costs" if game.costs else "payoffs", joined(paid, "; "))] if paid else []
    return [*listing.play(family, given), *payoffs, *reports]


def _shadow(cell: Cell, game: Game) -> Region:
    """The values of the parameters at which the cell has a point. A letter that stays leaves the page undecided."""
    region = Region((cell,))
    free = sorted(letters_in(polynomial for polynomial, _ in cell) - set(game.parameters))
    try:
        shadow = if_affordable(10 * BUDGET, lambda: projected(region & game.domain, free)) if free else None
    except Undecided:
        return region
    return region if shadow is None else shadow


def _ranges(cell: Cell, game: Game, names: Sequence[str]) -> Inline:
    if letters_in(polynomial for polynomial, _ in cell) <= set(game.parameters):
        return ""
    statement = condition(Region((cell,)), game.domain)
    parts = statement.parts if isinstance(statement, n.AllOf) else (statement,)
    return ("for any ", Math(n.all_of([part for part in parts if is_open(part, names)])))


def _when(family: Family[Any], game: Game) -> Inline:
    if not any(
        parameter in letters_in(f for cell in family.when.cells for f, _ in cell) for parameter in game.parameters
    ):
        return "Holds always."
    return ("Holds if ", math(family.when, game.domain), ".")


def _richest(families: Sequence[Family[Any]], regions: Sequence[Region], game: Game) -> list[Region]:
    """First the regimes that are no ties, and whose play depends on the most parameters."""

    def rank(i: int) -> tuple[bool, int]:
        is_tie = all(any(signs is Signs.EQ for _, signs in cell) for cell in regions[i].cells)
        return is_tie, -sum(len(letters_in([f]) & set(game.parameters)) for f in families[i].formulas())

    return [regions[i] for i in sorted(range(len(families)), key=rank)]
