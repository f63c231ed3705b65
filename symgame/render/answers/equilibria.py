"""The answer of `solve`: one row for each family, with what is the same in every row said once."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from symgame.algebra import Region, implies, simplify, union, without
from symgame.algebra.notation import ALWAYS
from symgame.model.family import Family
from symgame.model.game import Game, InformationSet
from symgame.render.answers.introduction import concept_name, refines_nothing, title, who_knows_what
from symgame.render.answers.play import ANY, Row, play_list, row, split
from symgame.render.answers.shorthand import Shorthand, names_in_use, shorthand
from symgame.render.answers.unreached import reached_sets
from symgame.render.document import (
    Block,
    Blocks,
    Code,
    Document,
    Grid,
    Heading,
    Inline,
    Math,
    Paragraph,
    Span,
    Strong,
    joined,
    listed,
    math,
)
from symgame.solve.answers import Concept, Equilibria, Selection, Signalling

MOST_COLUMNS_REPEATED = (
    4  # a narrower table keeps the columns that are the same in every row; twice that if nobody mixes
)
MOST_COLUMNS_IN_A_LONE_ROW = 6
MOST_SETS_IN_A_SENTENCE = 3


@dataclass(frozen=True)
class Column:
    group: Inline
    header: Inline
    cells: tuple[Inline, ...]

    @property
    def is_constant(self) -> bool:
        return len(set(self.cells)) == 1


def equilibria_document(answer: Equilibria) -> Document:
    game = answer.game
    blocks = (*who_knows_what(game), Heading(heading(answer)), *equilibria_blocks(answer), *remarks(answer))
    return Document(blocks, title(game))


def heading(answer: Equilibria) -> str:
    """Such as: Pure Bayes-Nash equilibria."""
    question = answer.question
    words = [
        {Selection.PURE: "pure", Selection.EXTREME: "extreme", Selection.ONE: "one"}.get(question.selection, ""),
        "symmetric" * question.symmetric,
        concept_name(answer.game, question.concept),
        "equilibrium" if question.selection is Selection.ONE else "equilibria",
        "for each value of the parameters" * (question.selection is Selection.ONE and bool(answer.game.parameters)),
        "(incomplete)" * bool(answer.missing),
    ]
    text = " ".join(filter(None, words))
    return text[0].upper() + text[1:]


def remarks(answer: Equilibria) -> Blocks:
    blocks: list[Block] = []
    if answer.question.concept is Concept.SPE and not answer.game.zero_sum and refines_nothing(answer.game):
        said = "This game has no proper subgame, so these are all its Nash equilibria. "
        if answer.question.selection is not Selection.ALL or answer.question.symmetric or answer.missing:
            said = "This game has no proper subgame, so every Nash equilibrium is subgame-perfect. "
        blocks.append(Paragraph((said, "To ask for best play off the path too, use ", Code("--concept pbe"), ".")))
    if answer.missing:
        blocks.append(Paragraph((Strong("Incomplete."), " ", answer.missing)))
    return tuple(blocks)


def equilibria_blocks(answer: Equilibria) -> Blocks:
    """The table of equilibria, with the definitions of its letters."""
    if not answer.families:
        return (Paragraph("None was found." if answer.missing else "There is none."),)
    blocks = family_blocks(answer.families, answer.game, answer.signalling)
    return (*blocks, *_where_none(answer))


def family_blocks(families: Sequence[Family], game: Game, signalling: Sequence[Signalling] = ()) -> Blocks:
    rows, short = rows_of(families, game)
    extra = _signalling_columns(families, signalling, short)
    if not any(family.free or family.beliefs or family.mixes for family in families):
        rows = _sharing_rows(rows, families, game)
    return (*rows_blocks(rows, game, extra), *short.definitions())


def rows_of(families: Sequence[Family], game: Game) -> tuple[list[Row], Shorthand]:
    splits = [split(family, game.domain) for family in families]
    shown = [
        formula
        for family, parts in zip(families, splits)
        for formula in (
            *(p for mix in family.play.values() for p in (mix[:1] if len(mix) == 2 else mix)),
            *family.payoffs[: 1 if game.zero_sum else None],
            *parts.formulas(),
        )
        if formula.variables
    ]
    regions = [region for parts in splits for region in (parts.when, parts.rest)]
    short = shorthand(shown, regions, game.domain, names_in_use(game))
    return [row(family, parts, short, game) for family, parts in zip(families, splits)], short


def rows_blocks(rows: Sequence[Row], game: Game, extra: Sequence[Column] = ()) -> Blocks:
    play = _play_columns(rows, game)
    if rows[0].mixes:
        return (_grid(rows, [*_mix_columns(rows, game), *_payoff_columns(rows, game)]),)
    believed = sorted({at for one in rows for at in one.beliefs})
    beliefs = {
        at: Column(f"{game.players[at.player]} believes", at.name, tuple(one.beliefs.get(at, "–") for one in rows))
        for at in believed
    }
    payoffs = _payoff_columns(rows, game)
    rest = [Column("", "where", tuple("" if one.rest == ALWAYS else Math(one.rest) for one in rows))]
    rest = rest if any(rest[0].cells) else []
    width = len(play) + len(beliefs) + len(payoffs)
    if len(rows) == 1 and (width > MOST_COLUMNS_IN_A_LONE_ROW or not _is_brief(rows[0])):
        return _lone_row(rows[0], game, payoffs, extra)
    is_plain = all(isinstance(cell, str) for column in play.values() for cell in column.cells)
    if len(rows) == 1 or width <= MOST_COLUMNS_REPEATED * (2 if is_plain else 1):
        return (_grid(rows, [*play.values(), *beliefs.values(), *rest, *payoffs, *extra]),)
    same = {at: column.cells[0] for at, column in play.items() if column.is_constant and _stands_alone(column)}
    columns = [*(column for at, column in play.items() if at not in same), *beliefs.values(), *rest]
    fixed = payoffs if all(column.is_constant for column in payoffs) and not rest else []
    grid = _grid(rows, [*columns, *(column for column in payoffs if column not in fixed), *extra])
    return (grid, *_in_every_row(same, fixed, game))


def _is_brief(only: Row) -> bool:
    """Whether there are at most two players, or else nobody mixes."""
    return len(only.payoffs) < 3 or all(isinstance(cell, str) for cell in only.play.values())


def _stands_alone(column: Column) -> bool:
    """Whether the entry has no letter that the rest of its row needs."""
    return isinstance(column.cells[0], str) or column.cells[0] == ANY


def _with_several_sets(game: Game) -> set[int]:
    return {at.player for at in game.shape.members if at.index}


def _play_columns(rows: Sequence[Row], game: Game) -> dict[InformationSet, Column]:
    several, columns = _with_several_sets(game), {}
    for at in sorted({at for one in rows for at in one.play if len(at.actions) > 1}):
        player, cells = game.players[at.player], tuple(one.play.get(at, "–") for one in rows)
        columns[at] = Column(player, at.name, cells) if at.player in several else Column("", player, cells)
    return columns


def _mix_columns(rows: Sequence[Row], game: Game) -> list[Column]:
    return [Column("", name, tuple(one.mixes[i] for one in rows)) for i, name in enumerate(game.players)]


def _payoff_columns(rows: Sequence[Row], game: Game) -> list[Column]:
    names = game.players[:1] if game.zero_sum else game.players
    group = ("cost" if game.costs else "payoff") + ("s" if len(names) > 1 else "")
    return [Column(group, name, tuple(one.payoffs[i] for one in rows)) for i, name in enumerate(names)]


def _signalling_columns(families: Sequence[Family], signalling: Sequence[Signalling], short: Shorthand) -> list[Column]:
    def verdict(family: Family, passes: Region) -> Inline:
        if not passes.cells:
            return "fails"
        if implies(family.when & short.domain, passes):
            return "passes"
        return ("passes if ", Math(short.region(simplify(passes, family.when & short.domain))))

    if not signalling:
        return []
    verdicts = tuple(verdict(family, label.intuitive) for family, label in zip(families, signalling))
    return [Column("", "kind", tuple(label.kind for label in signalling)), Column("", "intuitive criterion", verdicts)]


def _grid(rows: Sequence[Row], columns: list[Column]) -> Grid:
    if any(one.when != ALWAYS for one in rows):
        columns.insert(0, Column("", "when", tuple(Math(one.when) for one in rows)))
    spans: list[Span] = []
    for column in columns:
        width = spans.pop().columns if spans and spans[-1].text == column.group else 0
        spans.append(Span(column.group, width + 1))
    groups = tuple(spans) if any(span.text for span in spans) else ()
    return Grid(tuple(column.header for column in columns), tuple(zip(*(column.cells for column in columns))), groups)


def _lone_row(only: Row, game: Game, payoffs: Sequence[Column], extra: Sequence[Column]) -> Blocks:
    blocks: list[Block] = [] if only.when == ALWAYS else [Paragraph(("When ", Math(only.when), ":"))]
    blocks.append(play_list({at: cell for at, cell in only.play.items() if len(at.actions) > 1}, game))
    if only.beliefs:
        blocks.append(play_list(only.beliefs, game, "believes"))
    if only.rest != ALWAYS:
        blocks.append(Paragraph(("Here ", Math(only.rest), ".")))
    facts = tuple((" ", str(column.header).capitalize(), ": ", column.cells[0], ".") for column in extra)
    return (*blocks, Paragraph((_paid(payoffs, game), ".", facts)))


def _paid(payoffs: Sequence[Column], game: Game) -> Inline:
    return listed((column.header, " pays " if game.costs else " gets ", column.cells[0]) for column in payoffs)


def _in_every_row(same: dict[InformationSet, Inline], payoffs: Sequence[Column], game: Game) -> Blocks:
    paid: list[Inline] = [_paid(payoffs, game)] if payoffs else []
    if len(same) > MOST_SETS_IN_A_SENTENCE:
        opening = ("In every row ", paid[0], ", and:") if paid else "In every row:"
        return (Paragraph(opening), play_list(same, game))
    clauses: list[Inline] = []
    for player, own in itertools.groupby(same, key=lambda at: at.player):
        plays = (
            ("anything" if same[at] == ANY else same[at], f" at “{at.name}”" * (player in _with_several_sets(game)))
            for at in own
        )
        clauses.append((f"{game.players[player]} plays ", listed(plays)))
    parts = [listed(clauses)] * bool(clauses) + paid
    return (Paragraph(("In every row ", joined(parts, "; "), ".")),) if parts else ()


def _sharing_rows(rows: list[Row], families: Sequence[Family], game: Game) -> list[Row]:
    """Pure equilibria that differ only at one unreached set share a row, and so on for each set in turn."""
    if len(rows) == 1 or not all(family.is_pure for family in families):
        return rows
    merged = [(one, reached_sets(game, family)) for one, family in zip(rows, families)]
    for at in sorted(game.shape.members, reverse=True):
        if all(at in reached for _, reached in merged):
            continue
        groups: dict[object, list[tuple[Row, frozenset[InformationSet]]]] = {}
        for i, (one, reached) in enumerate(merged):
            others = tuple(cell for other, cell in one.play.items() if other != at)
            groups.setdefault(i if at in reached else (one.when, one.payoffs, others), []).append((one, reached))
        merged = []
        for (first, reached), *more in groups.values():
            actions = list(dict.fromkeys([first.play[at], *(one.play[at] for one, _ in more)]))
            cell = ANY if len(actions) == len(at.actions) else joined(actions, " or ")
            merged.append((replace(first, play={**first.play, at: cell}) if more else first, reached))
    return [one for one, _ in merged]


def _where_none(answer: Equilibria) -> Blocks:
    """Pure equilibria need not exist for every value of the parameters."""
    game = answer.game
    if answer.question.selection is not Selection.PURE or answer.missing or not game.parameters:
        return ()
    if any(family.free for family in answer.families):
        return ()
    left = without(game.domain, union(family.when for family in answer.families))
    if not left.cells:
        return ()
    return (Paragraph(("There is none for ", math(simplify(left, game.domain), game.domain), ".")),)
