"""The section of the notes on the values for which a zero-sum table with letters has a saddle point."""

from collections.abc import Iterator

from symgame.algebra import Region, simplify, union
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.finite.strategic_form import strategic_form
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Paragraph, joined
from symgame.working.finite.table_methods.marking import marked
from symgame.working.finite.table_methods.matrices import payoff_table
from symgame.writeup.finite.weak_dominance import is_small_table
from symgame.writeup.finite.words.table_steps import cell_name
from symgame.writeup.mathematics import math
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.title import the_parameters

MOST_CELLS = 4
MOST_PARAMETERS = 2


def saddle_point_sections(game: FiniteGame) -> Iterator[Section]:
    if not (game.zero_sum and 0 < len(game.parameters) <= MOST_PARAMETERS and is_small_table(game)):
        return
    table = payoff_table(game.players, strategic_form(game.shape))
    cells = marked(table, table.everything, game.better, game.domain)[1].cells
    when = simplify(union(region for _, region in cells), game.domain)
    if len(game.players) != 2 or cells[MOST_CELLS:] or when == Region.EVERYWHERE or is_on_knife_edge(when):
        return
    each = joined(((cell_name(table, cell), " for ", math(region, game.domain)) for cell, region in cells), "; ")
    words = (
        f"A saddle point is an entry that is, for {game.players[0]}, the worst in its row and the best in its column. ",
        ("The only one is " if len(cells) == 1 else "They are ", each, ". "),
        ("So the game has a value in pure strategies exactly when ", math(when, game.domain), "."),
    )
    task = ("For which values of ", the_parameters(game), " does the game have a saddle point?")
    yield Section(SectionName.EQUILIBRIA, "Saddle points", [Paragraph(words)], task)
