"""The section of the notes on a table in which weak dominance singles out one of several pure equilibria."""

from collections.abc import Iterator
from contextlib import suppress

from symgame.algebra import Region, Signs, Undecided
from symgame.model.finite.play import is_pure
from symgame.model.finite.strategic_form import strategic_form
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Paragraph
from symgame.solve.answers import Equilibria
from symgame.solve.work import Work, if_affordable
from symgame.working.case_splits import Depends
from symgame.working.finite.records.payoff_tables import Elimination, PayoffTable
from symgame.working.finite.table_methods.dominance import Eliminator
from symgame.working.finite.table_methods.matrices import payoff_table
from symgame.writeup.narration.narrator import narrate
from symgame.writeup.sections import Section, SectionName

BUDGET = 500
MOST_NODES = 60
MOST_REMOVALS = 8
RULE = (
    "A strategy is weakly dominated if another is never worse, and is sometimes better. A Nash equilibrium may use "
    "one, but a cautious player would not. In each round we remove all such strategies at once."
)
TASK = "Remove all weakly dominated strategies, and repeat while any are left. Which equilibrium survives?"


def weak_dominance_sections(answer: Equilibria) -> Iterator[Section]:
    game = answer.game
    always = [family for family in answer.families if is_pure(family) and family.when == Region.EVERYWHERE]
    if not always[1:] or game.pieces[1:] or game.shape.nodes[MOST_NODES:] or not is_table(game.shape):
        return
    if elimination := to_one_cell(payoff_table(game.players, strategic_form(game.shape)), game):
        blocks = (Paragraph(RULE), *narrate((elimination,), game, 2))
        yield Section(SectionName.EQUILIBRIA, "Weak dominance", blocks, TASK)


def to_one_cell(table: PayoffTable, game: FiniteGame) -> Elimination | None:
    """None unless a few plain removals, the same for all values of the parameters, leave one cell."""
    elimination = None
    with suppress(Depends, Undecided):
        elimination = if_affordable(BUDGET, Eliminator(table, game.better, Signs.GE, game.domain, Work(BUDGET)).rounds)
    if not elimination or any(own[1:] for own in elimination.survivors):
        return None
    reasons = [reason for removals in elimination.rounds for removal in removals for reason in removal.reasons]
    is_plain = all(len(one.mix) == 1 and one.when == Region.EVERYWHERE for one in reasons)
    return elimination if is_plain and len(reasons) <= MOST_REMOVALS else None
