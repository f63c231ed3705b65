"""Every pure Nash equilibrium of a stage, for any number of players.

A small game is read off its reduced strategic form, which needs no perfect recall. A large one is searched.
"""

import itertools
from collections.abc import Iterator
from math import prod

from symgame.algebra import Formula, Region, Signs, intersection, is_empty, where
from symgame.model.family import Family
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.strategic_form import StrategicForm, reduced_form, reduced_strategy_count, surely
from symgame.model.finite.tree import InformationSet
from symgame.solve.finite.families import nash_conditions, play_on, probability, region_of
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.supports import SupportSearch
from symgame.solve.work import Work

CELLS_FOR_EACH_NODE = 400  # a table larger than this is slower than the search


def pure_equilibria(stage: Stage, work: Work) -> Iterator[Family]:
    cells = prod(reduced_strategy_count(stage.form, player) for player in stage.tree.movers)
    if cells > CELLS_FOR_EACH_NODE * len(stage.tree.nodes) and stage.form.forgetful_set is None:
        return by_search(stage, work)
    work.spend(cells // 50, "writing out the strategic form")
    return by_table(stage, work)


def by_table(stage: Stage, work: Work) -> Iterator[Family]:
    form = reduced_form(stage.tree)
    rivals = [_best_rivals(form, player, stage.better) for player in range(len(form.shape))]
    for profile, payoffs in zip(form.profiles(), form.cells):
        when = Region.EVERYWHERE
        for player, payoff in enumerate(payoffs):
            others = rivals[player][profile[:player] + profile[player + 1 :]]
            when &= intersection(where((payoff - other) * stage.better, Signs.GE) for other in others)
            if not when.cells:
                break
        if not when.cells or is_empty(when & stage.region):
            continue
        actions = {
            at: range(len(at.actions)) if action is None else [action]
            for sets, strategies, chosen in zip(form.sets, form.strategies, profile)
            for at, action in zip(sets, strategies[chosen])
        }
        for plan in itertools.product(*actions.values()):
            work.spend(1, "listing the pure equilibria")
            yield Family(when, (), {at: surely(at, action) for at, action in zip(actions, plan)}, payoffs)


def _best_rivals(form: StrategicForm, player: int, better: int) -> dict[tuple[int, ...], list[Formula]]:
    """For each profile of the others, the player's best number and every payoff that is not a number."""
    others = itertools.product(*(range(size) for i, size in enumerate(form.shape) if i != player))
    rivals = {}
    for profile, column in zip(others, zip(*form.matrix(player, player))):
        numbers = [payoff.number for payoff in column if payoff.number is not None]
        best = [Formula((max if better > 0 else min)(numbers))] if numbers else []
        rivals[profile] = best + list(dict.fromkeys(payoff for payoff in column if payoff.variables))
    return rivals


def by_search(stage: Stage, work: Work) -> Iterator[Family]:
    for support in SupportSearch(stage, work).pure_supports():
        play = dict(play_on(stage.tree.members, support))
        unreached = [at for at in play if at not in support]
        pending: list[tuple[Region, dict[InformationSet, tuple[Formula, ...]]]] = [
            (region_of(nash_conditions(stage, support, play, work)), {})
        ]
        while pending:
            work.spend(1, "listing the pure equilibria")
            when, chosen = pending.pop()
            if len(chosen) < len(unreached):
                at = unreached[len(chosen)]
                for mix in (surely(at, action) for action in reversed(range(len(at.actions)))):
                    if (rest := when.substitute({probability(at, i): p for i, p in enumerate(mix)})).cells:
                        pending.append((rest, chosen | {at: mix}))
            elif not is_empty(when & stage.region):
                yield Family(when, (), play | chosen, expected_payoffs(stage.tree, play | chosen))
