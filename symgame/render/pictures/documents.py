"""The answers of `tree` and `plot`, as documents and as image files."""

from __future__ import annotations

from collections.abc import Iterator

from symgame.algebra import Region, simplify
from symgame.diagnostics import mistake
from symgame.model.finite.tree import FiniteGame, Tree
from symgame.render.document import Block, Document, Figure, Inline, Paragraph, Strong, math
from symgame.render.latex.subscripts import with_subscripts
from symgame.render.pictures.drawing import Drawing
from symgame.render.pictures.picture import Picture
from symgame.render.pictures.plots.figures import MOST_FAMILIES, parameter_figures, payoff_figures, slice_for
from symgame.render.pictures.plots.replies import best_reply_figures
from symgame.render.pictures.trees.picture import tree_figure
from symgame.solve.answers import Equilibria, Table
from symgame.writeup.title import title, who_knows_what


def cases_of(game: FiniteGame, truncated: Table | None) -> list[tuple[Region, Tree]]:
    """The trees to show, each with where it holds."""
    cases = truncated.cases if truncated else game.pieces
    return [(simplify(case.when, game.domain), case.tree) for case in cases]


def tree_document(game: FiniteGame, truncated: Table | None = None) -> Document:
    """The game's tree or, given its truncated table, what is left of it when the subgames are cut."""
    blocks: list[Block] = [*who_knows_what(game)]
    is_cut = truncated is not None and len(truncated.cases[0].tree.nodes) < len(game.shape.nodes)
    if truncated and not is_cut:
        blocks.append(Paragraph("The game has no proper subgame to cut."))
    cases = cases_of(game, truncated)
    for number, (when, tree) in enumerate(cases, 1):
        if when != Region.EVERYWHERE:
            blocks.append(Paragraph(Strong(("If ", math(when, game.domain), ":"))))
        elif len(cases) > 1:
            blocks.append(Paragraph(Strong(f"Case {number}:")))
        caption = "Each largest proper subgame is replaced by its equilibrium payoffs." * is_cut
        figure = tree_figure(game, tree, caption=caption)
        blocks.append(figure if number == len(cases) else Figure(figure.picture))
    return Document(tuple(blocks), title(game))


def plot_document(answer: Equilibria) -> Document:
    game = answer.game
    figures = [*parameter_figures(answer), *best_reply_figures(game, answer.question), *payoff_figures(answer)]
    if not figures and not game.parameters:
        raise mistake(
            "there is nothing to plot: the game has no parameter, and is not 2 × 2",
            hint="put a letter in a payoff and declare it with `param`, or draw the game with `tree`",
        )
    if not figures and len(answer.families) > MOST_FAMILIES:
        message = f"there are {len(answer.families)} families of equilibria, and a plot shows at most {MOST_FAMILIES}"
        raise mistake(message, hint="ask for --pure, or ask for --one, or narrow the domain with --assume")
    if not figures:
        raise mistake("there is nothing to plot: the equilibria listed range over no interval that can be drawn")
    part = slice_for(answer, 2) if len(game.parameters) > 2 else slice_for(answer, 1)
    return Document((*figures, *([Paragraph(part.advice)] if part and part.fixed else [])), title(game))


def image(document: Document, ending: str) -> bytes:
    """The figures with their captions as one "svg", "png" or "pdf" file, made without TeX."""
    from symgame.render.pictures.canvas import render

    if not any(isinstance(block, Figure) for block in document.blocks):
        raise mistake(f"this answer has no picture to write as .{ending}", hint="`tree` and `plot` have")
    return render(list(_parts(with_subscripts(document))), ending)


def _parts(document: Document) -> Iterator[Drawing | Inline]:
    if document.title:
        yield Strong(document.title)
    for block in document.blocks:
        match block:
            case Figure(Picture() as picture, caption):
                yield from picture.drawings(picture.file_room)
                yield from [caption] if caption else []
            case Paragraph(text):
                yield text
