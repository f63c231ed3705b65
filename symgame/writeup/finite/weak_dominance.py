"""The section of the notes on a small table in which weak dominance removes more than strict dominance does."""

from collections.abc import Iterator
from contextlib import suppress

from symgame.algebra import Region, Signs, Undecided, implies
from symgame.algebra.generic import is_on_knife_edge
from symgame.diagnostics import GameError
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Paragraph
from symgame.solve.answers import Equilibria
from symgame.solve.work import Work, if_affordable
from symgame.working.case_splits import split
from symgame.working.finite.records.payoff_tables import Dominant, OtherOrder
from symgame.working.finite.table_methods.dominance import Eliminator, dominance
from symgame.working.steps import Steps, every
from symgame.writeup.narration.narrator import narrate
from symgame.writeup.sections import Section, SectionName

BUDGET = 1500
MOST_NODES = 60
MOST_REMOVALS = 8
MOST_CASES = 3
RULE = (
    "A strategy is weakly dominated if another is never worse, and is sometimes better. A Nash equilibrium may use "
    "one, but a cautious player would not. In each round we remove all such strategies at once."
)
TASK = "Remove all weakly dominated strategies at once, and repeat while any are left. What survives?"


def is_small_table(game: FiniteGame) -> bool:
    return not (game.pieces[1:] or game.shape.nodes[MOST_NODES:]) and is_table(game.shape)


def weak_dominance_sections(answer: Equilibria) -> Iterator[Section]:
    game, cases = answer.game, None
    if not is_small_table(game):
        return
    with suppress(GameError, Undecided):
        cases = if_affordable(BUDGET, lambda: _telling_cases(game))
    if not cases:
        return
    steps = split(cases, game.domain)
    blocks = [Paragraph(RULE), *narrate(steps, game, 2)]
    task = TASK + (" Distinguish cases where you need to." if cases[1:] else "")
    if any(every(OtherOrder, steps)):
        task += " Can removing them one at a time give another result?"
    yield Section(SectionName.EQUILIBRIA, "Weak dominance", blocks, task)


def _telling_cases(game: FiniteGame) -> list[tuple[Region, Steps]]:
    """Empty if they are long, or if weak dominance does more than strict only where the parameters are tied."""
    work, cases, tells = Work(BUDGET), [], False
    for case in dominance(game, work, weak=True).cases:
        weak, region = case.elimination, case.when & game.domain
        assert weak
        reasons = [reason for removals in weak.rounds for removal in removals for reason in removal.reasons]
        if len(reasons) > MOST_REMOVALS or any(one.mix[1:] or not implies(region, one.when) for one in reasons):
            return []
        strict = Eliminator(weak.table, game.better, Signs.GT, region, work).rounds()
        tells |= weak.survivors != strict.survivors and not strict.is_partial and not is_on_knife_edge(case.when)
        # Another order is worth its space in a table for two, where it can be followed by eye.
        orders = [*every(OtherOrder, case.steps)] if len(game.players) == 2 and not game.parameters else []
        cases.append((case.when, (*every(Dominant, case.steps), weak, *orders)))
    return cases if tells and len(cases) <= MOST_CASES else []
