"""The answer of `solve`: a row for each course of play, and below them what later movers do."""

from collections.abc import Sequence

from symgame.algebra.writing.notation import ALWAYS, Letter
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.family import Family
from symgame.render.document import Blocks, Document, Heading, Math, Paragraph
from symgame.solve.continuous.equilibria import Courses
from symgame.writeup.columns import FamilyColumn, FamilyRow, family_grid, payoff_columns, report_columns
from symgame.writeup.continuous.formulas import action, condition, math
from symgame.writeup.title import answer_document


def equilibria_document(answer: Courses) -> Document:
    return answer_document(answer.game, (Heading(heading(answer)), *equilibria_blocks(answer)))


def heading(answer: Courses) -> str:
    return f"Pure {answer.question.concept.row.title} equilibria"


def equilibria_blocks(answer: Courses) -> Blocks:
    return family_blocks(answer.families, answer.game) if answer.families else (Paragraph("There is none."),)


def family_blocks(families: Sequence[Family[Choice]], game: ContinuousGame) -> Blocks:
    rows = [
        FamilyRow(
            condition(f.when, game.domain),
            ALWAYS,
            tuple(math(x, game.domain) for x in f.payoffs),
            reports=tuple(math(x, game.domain) for x in f.reports),
        )
        for f in families
    ]
    play = [
        FamilyColumn(
            "",
            Math(Letter(c.variable.name)),
            tuple(Math(action(c, f.play[c][0], game.domain)) if c in f.play else "–" for f in families),
        )
        for c in game.choices
    ]
    return (family_grid(rows, [*play, *payoff_columns(rows, game), *report_columns(rows, game)]),)
