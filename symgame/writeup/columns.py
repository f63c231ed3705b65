"""A grid with a row for each family: when it exists, the columns of play that its form supplies, where, and payoffs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from symgame.algebra.writing.notation import ALWAYS, Statement
from symgame.model.game import Game
from symgame.render.document import Emphasis, Grid, Inline, Math, Span

EACH = "each player"
SEE_WHERE = Emphasis("see where")


@dataclass(frozen=True)
class FamilyRow:
    when: Statement | None  # None if the row holds wherever `rest` can be met
    rest: Statement  # the conditions on its free variables
    payoffs: tuple[Inline, ...]
    reports: tuple[Inline, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class FamilyColumn:
    group: Inline
    header: Inline
    cells: tuple[Inline, ...]

    @property
    def is_constant(self) -> bool:
        return len(set(self.cells)) == 1


def where_columns(rows: Sequence[FamilyRow]) -> list[FamilyColumn]:
    cells = tuple("" if one.rest == ALWAYS else Math(one.rest) for one in rows)
    return [FamilyColumn("", "where", cells)] if any(cells) else []


def payoff_columns(rows: Sequence[FamilyRow], game: Game) -> list[FamilyColumn]:
    names = game.players[:1] if game.zero_sum else game.players
    group = ("cost" if game.costs else "payoff") + ("s" if len(names) > 1 else "")
    if names == (EACH,):
        return [FamilyColumn("", group, tuple(one.payoffs[0] for one in rows))]
    return [FamilyColumn(group, name, tuple(one.payoffs[i] for one in rows)) for i, name in enumerate(names) if name]


def report_columns(rows: Sequence[FamilyRow], game: Game) -> list[FamilyColumn]:
    cells = zip(*(one.reports for one in rows))
    return [FamilyColumn("expected", name, own) for name, own in zip(game.reports, cells)]


def family_grid(rows: Sequence[FamilyRow], columns: Sequence[FamilyColumn]) -> Grid:
    """Puts `when` first if any row needs it, and one heading over neighbouring columns of a group."""
    if any(one.when != ALWAYS for one in rows):
        whens = tuple(SEE_WHERE if one.when is None else Math(one.when) for one in rows)
        columns = [FamilyColumn("", "when", whens), *columns]
    spans: list[Span] = []
    for column in columns:
        width = spans.pop().columns if spans and spans[-1].text == column.group else 0
        spans.append(Span(column.group, width + 1))
    groups = tuple(spans) if any(span.text for span in spans) else ()
    return Grid(tuple(column.header for column in columns), tuple(zip(*(column.cells for column in columns))), groups)
