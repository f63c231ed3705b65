"""The answer of `plot`, as a document and as JSON."""

from symgame.algebra import exists, simplify
from symgame.diagnostics import mistake
from symgame.render.document import Document, Paragraph
from symgame.solve.answers import Equilibria
from symgame.writeup.finite.json import equilibria_json
from symgame.writeup.finite.plots.best_replies import best_reply_figures
from symgame.writeup.finite.plots.payoff_lines import payoff_line_figures
from symgame.writeup.finite.plots.regimes import parameter_figures
from symgame.writeup.finite.tables.figures import replicator_figures
from symgame.writeup.json import Json, formula_json, region_json
from symgame.writeup.plots.figures import MOST_FAMILIES, payoff_figures, slice_for
from symgame.writeup.plots.sorts import boundaries
from symgame.writeup.title import title


def plot_document(answer: Equilibria) -> Document:
    game = answer.game
    figures = [
        *parameter_figures(answer),
        *(replicator_figures(answer) or best_reply_figures(game, answer.question)),
        *payoff_line_figures(game),
        *payoff_figures(answer),
    ]
    if not figures and not game.parameters:
        raise mistake(
            "there is nothing to plot: the game has no parameter, and is not a table with two rows or two columns",
            hint="put a letter in a payoff and declare it with `param`, or draw the game with `tree`",
        )
    if not figures and len(answer.families) > MOST_FAMILIES:
        message = f"there are {len(answer.families)} families of equilibria, and a plot shows at most {MOST_FAMILIES}"
        raise mistake(message, hint="ask for --pure, or ask for --one, or narrow the domain with --assume")
    if not figures:
        raise mistake("there is nothing to plot: the equilibria listed range over no interval that can be drawn")
    part = slice_for(answer, 2) if len(game.parameters) > 2 else slice_for(answer, 1)
    return Document((*figures, *([Paragraph(part.advice)] if part and part.fixed else [])), title(game))


def plot_json(answer: Equilibria) -> Json:
    """What `solve` gives, with the parameter values at which each family exists, and the boundaries of those."""
    game, found = answer.game, equilibria_json(answer)
    regions = [simplify(exists(family.when & game.domain, family.free), game.domain) for family in answer.families]
    for family, region in zip(found["equilibria"], regions):
        family["exists"] = region_json(region, game.domain)
    return found | {"boundaries": [formula_json(polynomial) for polynomial in boundaries(regions)]}
