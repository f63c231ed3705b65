"""The section of the notes on a small table in which weak dominance can remove more than strict dominance does."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symgame.algebra import Region, Signs, Undecided, implies, is_empty, total, union, where
from symgame.algebra.generic import is_on_knife_edge
from symgame.diagnostics import GameError
from symgame.model.finite.play import is_pure
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Inline, Paragraph, listed
from symgame.solve.answers import Equilibria
from symgame.solve.work import Work, if_affordable
from symgame.working.case_splits import split
from symgame.working.finite.records.payoff_tables import Dominant, Domination, Elimination, OrdersTried, OtherOrder
from symgame.working.finite.table_methods.dominance import Eliminator, dominance
from symgame.working.finite.table_methods.marking import marked
from symgame.working.steps import Steps, every
from symgame.writeup.finite.plots.best_replies import asks_for_all_nash
from symgame.writeup.finite.words.elimination_steps import survivors_in_words
from symgame.writeup.finite.words.table_steps import cell_name
from symgame.writeup.narration.narrator import narrate, narrate_parts
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand

BUDGET = 1500
MOST_NODES = 60
MOST_REMOVALS = 8
MOST_CASES = 3
MOST_NAMED = 4  # equilibria
RULE = (
    "A strategy is weakly dominated if another{} is never worse, and is sometimes better. A Nash equilibrium may use "
    "one, but a cautious player would not. In each round we remove all such strategies at once."
)
TASK = "Remove all weakly dominated strategies at once, and repeat while any are left. What survives?"


def is_small_table(game: FiniteGame) -> bool:
    return not (game.pieces[1:] or game.shape.nodes[MOST_NODES:]) and is_table(game.shape)


def weak_dominance_sections(answer: Equilibria, working: Steps) -> Iterator[Section]:
    game, cases = answer.game, None
    if not is_small_table(game):
        return
    with suppress(GameError, Undecided):
        cases = if_affordable(BUDGET, lambda: _telling_cases(game))
    if not cases:
        return
    steps = split(cases, game.domain)
    task = TASK + (" Distinguish cases where you need to." if cases[1:] else "")
    by_a_mix = any(reason.mix[1:] for reason in every(Domination, steps))
    task += " Allow for dominance by a mix." if by_a_mix else ""
    uses: Inline = ""
    if game.parameters:
        told = narrate(steps, game, 2)
    else:
        weak = next(every(Elimination, steps))
        steps = _with_contrasting_orders(steps, weak, game)
        uses = _equilibria_that_use(weak, answer)
        # The voice hears the working's rounds first, so that it does not repeat them.
        earlier = tuple(step for step in working if isinstance(step, Elimination))
        _, told = narrate_parts([earlier, steps], game, 2, Shorthand(game.domain))
    if any(isinstance(step, OtherOrder | OrdersTried) for step in steps):
        task += " If they are removed one at a time instead, does the result depend on the order?"
    blocks = [Paragraph(RULE.format(", or a mix of others," if by_a_mix else "")), *told]
    if uses:
        task += " Which equilibria use a weakly dominated strategy?"
        blocks.append(Paragraph(uses))
    yield Section(SectionName.EQUILIBRIA, "Weak dominance", blocks, task)


def _telling_cases(game: FiniteGame) -> list[tuple[Region, Steps]]:
    """Empty if they are long, or if weak dominance does more than strict only where the parameters are tied."""
    work, cases, tells = Work(BUDGET), [], False
    for case in dominance(game, work, weak=True).cases:
        weak, region = case.elimination, case.when & game.domain
        assert weak
        reasons = [reason for removals in weak.rounds for removal in removals for reason in removal.reasons]
        if len(reasons) > MOST_REMOVALS or any(not implies(region, one.when) for one in reasons):
            return []
        if game.parameters and any(one.mix[1:] for one in reasons):
            return []
        strict = Eliminator(weak.table, game.better, Signs.GT, region, work).rounds()
        tells |= weak.survivors != strict.survivors and not strict.is_partial and not is_on_knife_edge(case.when)
        # The order is worth its space in a table for two, where it can be followed by eye.
        orders: Steps = ()
        if len(game.players) == 2 and not game.parameters:
            has_choice = any(removals[1:] for removals in weak.rounds)
            is_moot = has_choice and OrdersTried(all_of_them=True) in case.steps
            orders = case.steps[-1:] if is_moot else tuple(every(OtherOrder, case.steps))
            tells |= any(every(OtherOrder, orders))
        cases.append((case.when, (*every(Dominant, case.steps), weak, *orders)))
    return cases if tells and len(cases) <= MOST_CASES else []


def _with_contrasting_orders(steps: Steps, weak: Elimination, game: FiniteGame) -> Steps:
    """In place of the first other order that was found."""
    if not isinstance(steps[-1], OtherOrder):
        return steps
    eliminator = Eliminator(weak.table, game.better, Signs.GE, game.domain, Work(BUDGET))
    return (*steps[:-1], *(if_affordable(BUDGET, lambda: eliminator.contrasting_orders(weak)) or steps[-1:]))


def _equilibria_that_use(weak: Elimination, answer: Equilibria) -> Inline:
    """Those that use a strategy of the first round. Nothing is said unless a pure one does."""
    game, table = answer.game, weak.table
    dominated = [(one.player, one.strategy) for one in weak.rounds[0]]
    cells = [cell for cell, _ in marked(table, table.everything, game.better, game.domain)[1].cells]
    using = [cell for cell in cells if any(cell[player] == own for player, own in dominated)]
    others = [cell for cell in cells if cell not in using]
    if not using or min(len(using), len(others)) > MOST_NAMED:
        return ""
    gone = tuple(tuple(own for player, own in dominated if player == p) for p in range(len(table.players)))
    are, one = ("strategies are ", "one of them") if dominated[1:] else ("strategy is ", "it")
    told: list[Inline] = [("In the full game, the weakly dominated ", are, survivors_in_words(table, gone), ".")]
    with_, without = (listed(cell_name(table, cell) for cell in group) for group in (using, others))
    if using[MOST_NAMED:] or (using[1:] and not others):
        told.append((" Every pure equilibrium", (" except ", without) if others else "", f" uses {one}."))
    else:
        name = (" The equilibria ", with_, " each use") if using[1:] else (" The equilibrium ", with_, " uses")
        rest = (", but ", without, " do not." if others[1:] else " does not.") if others else "."
        told.append((name, f" {one}", ", but no other pure one does." if others[MOST_NAMED:] else rest))
    with suppress(Undecided):
        told.append(_on_mixed_equilibria(dominated, answer, one))
    return tuple(told)


def _on_mixed_equilibria(dominated: Sequence[tuple[int, int]], answer: Equilibria, one: str) -> str:
    mixed = [family for family in answer.families if not is_pure(family)]
    is_whole = asks_for_all_nash(answer.game, answer.question) and not answer.missing
    if not (mixed and is_whole) or any(family.radicals for family in mixed):
        return ""
    some_do = some_do_not = False
    for family in mixed:
        weight = total(mix[own] for at, mix in family.play.items() for player, own in dominated if player == at.player)
        mixing = family.when & union(where(odds * (1 - odds), Signs.GT) for mix in family.play.values() for odds in mix)
        some_do |= not is_empty(mixing & where(weight, Signs.GT))
        some_do_not |= not is_empty(mixing & where(weight, Signs.EQ))
    if some_do and some_do_not:
        return f" Of the mixed equilibria, some give {one} positive probability and some do not."
    if len(mixed) == 1 and not mixed[0].free:
        return f" The mixed equilibrium uses {one if some_do else 'no such strategy'}."
    return f" {'Every' if some_do else 'No'} mixed equilibrium gives {one} positive probability."
