"""Courses of play as the rows of a table."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from symgame.algebra import Formula, Region, Signs, Undecided, equalities, intersection, simplify, union, where
from symgame.algebra.writing.notation import ALWAYS, Letter
from symgame.algebra.writing.tidy import length
from symgame.calculus.signs import with_values
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, nodes_from
from symgame.model.family import Family
from symgame.render.document import Blocks, Grid, Inline, Math, Paragraph, joined, listed
from symgame.solve.continuous.induction import Subgame, existence
from symgame.working.continuous.claims import covers
from symgame.writeup.columns import FamilyColumn, FamilyRow, family_grid, payoff_columns, where_columns
from symgame.writeup.continuous.actions import payoff_by_draws
from symgame.writeup.continuous.histories import type_words, value_words
from symgame.writeup.continuous.rules import label
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math, written

NOT_MADE = "–"


def family_blocks(
    families: Sequence[Family[Choice]],
    game: ContinuousGame,
    kinds: Sequence[FamilyColumn] = (),
    later: Sequence[Subgame] = (),
) -> Blocks:
    """The table, and a line on the letters that stand for one type's action."""
    has_draws = any(isinstance(node, Draw) for node in nodes_from(game.root))
    rows = [family_row(family, game.domain) for family in families]
    if has_draws:
        rows = [replace(row, payoffs=payoffs_of(family, game)) for row, family in zip(rows, families)]
    made = [choice for choice in game.choices if any(choice in family.play for family in families)]
    first = {choice.name: choice.index for choice in reversed(made)}
    made.sort(key=lambda choice: first[choice.name] if choice.types else choice.index)
    group = "expected" if has_draws else ""
    reports = [FamilyColumn(group, name, own) for name, own in zip(game.reports, zip(*(row.reports for row in rows)))]
    play = _play_columns(families, made, game.domain, game)
    ranges = [
        replace(column, cells=tuple(_by_reply(f, later) or cell for f, cell in zip(families, column.cells)))
        for column in where_columns(rows)
    ]
    grid = family_grid(rows, [*kinds, *play, *ranges, *payoff_columns(rows, game), *reports])
    return (grid, *by_type(made))


def _by_reply(family: Family[Choice], later: Sequence[Subgame]) -> Inline:
    """Words for the range of several free picks, if it is just where the one later label is a best reply."""
    fixed = {choice: x for choice, x in family.play.items() if choice.variable not in family.free}
    if len(later) != 1 or len(fixed) != 1 or not family.free[1:] or not (choice := next(iter(fixed))).labels:
        return ""
    inducing = union(each.when for each in later[0].families if each.play == fixed) & later[0].history.given
    with suppress(Undecided):
        if inducing.cells and covers(family.when, inducing & existence([family])):
            return ("any that induce ", label(choice, fixed[choice][0]))
    return ""


def payoffs_of(family: Family[Choice], game: ContinuousGame) -> tuple[Math, ...]:
    """An expected payoff is a sum over the draws, where that is shorter."""
    wholes = (written(payoff, game.domain & family.when) for payoff in family.payoffs)
    return tuple(Math(min(x, payoff_by_draws(family, i, game) or x, key=length)) for i, x in enumerate(wholes))


def play_grid(
    families: Sequence[Family[Choice]], choices: Sequence[Choice], given: Region, game: ContinuousGame
) -> Grid:
    """Only the play at these choices."""
    rows = [family_row(Family(simplify(f.when, given), f.free, f.play, ()), given) for f in families]
    return family_grid(rows, [*_play_columns(families, choices, given, game), *where_columns(rows)])


def family_row(family: Family[Choice], given: Region) -> FamilyRow:
    inside = given & family.when
    payoffs, reports = (tuple(math(x, inside) for x in amounts) for amounts in (family.payoffs, family.reports))
    if not family.free:
        return FamilyRow(condition(family.when, given), ALWAYS, payoffs, reports=reports)
    try:
        when = simplify(existence([family]), given)
    except Undecided:
        return FamilyRow(None, condition(family.when, given), payoffs, reports=reports)
    numbers = {letter: value for letter, value in equalities(when).items() if value.is_constant and not letter.call}
    if any(letter.call for letter in when.variables):
        edge = intersection(where(Formula(letter) - value, Signs.EQ) for letter, value in numbers.items())
        when = simplify(with_values(when, numbers) & edge, given)
    ranges = simplify(with_values(family.when, numbers), with_values(given & when, numbers))
    return FamilyRow(condition(when, given), condition(ranges, given & when), payoffs, reports=reports)


def _play_columns(
    families: Sequence[Family[Choice]], choices: Iterable[Choice], given: Region, game: ContinuousGame
) -> list[FamilyColumn]:
    """Choices of one letter share a column, if no course makes two of them."""
    groups: list[list[Choice]] = []
    for choice in choices:
        namesakes = (group for group in groups if group[0].variable.name == choice.variable.name)
        apart = (g for g in namesakes if not any(choice in f.play and c in f.play for f in families for c in g))
        if group := next(apart, None):
            group.append(choice)
        else:
            groups.append([choice])

    def cell(group: list[Choice], family: Family[Choice]) -> Inline:
        made = (value_words(c, family.play[c][0], given & family.when) for c in group if c in family.play)
        return next(made, NOT_MADE)

    def header(choice: Choice) -> Inline:
        letter = choice.variable.name
        if not choice.labels and sum(group[0].variable.name == letter for group in groups) == 1:
            return Math(Letter(letter))
        is_alone = sum(group[0].name == choice.name for group in groups) == 1
        if is_alone:
            return choice.name
        is_told = sum((group[0].name, group[0].types) == (choice.name, choice.types) for group in groups) == 1
        return (
            choice.name,
            ", ",
            listed(map(type_words, choice.types)) if choice.types and is_told else choice.knowledge,
        )

    return [FamilyColumn("", header(group[0]), tuple(cell(group, f) for f in families)) for group in groups]


def by_type(choices: Iterable[Choice]) -> Blocks:
    meanings = dict.fromkeys(
        (Math(Letter(c.variable.name)), " is ", Math(Letter(c.name)), " for ", listed(map(type_words, c.types)))
        for c in choices
        if c.types and not c.labels and c.variable.name != c.name
    )
    return (Paragraph(("Here ", joined(meanings, "; "), ".")),) if meanings else ()
