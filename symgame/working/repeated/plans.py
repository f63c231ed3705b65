"""The working for whether strategies are a Nash equilibrium: whole plans of deviation, valued from the start."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from symgame.algebra import Formula, Signs, implies, intersection, is_empty, total, where
from symgame.model.form import Form
from symgame.solve.answers import Reach
from symgame.solve.repeated.automata.answers import Check, Deviation
from symgame.solve.repeated.automata.changes import whole_round
from symgame.solve.repeated.automata.chart import Position, charts
from symgame.solve.repeated.automata.courses import Action, nameless
from symgame.solve.repeated.automata.values import Values
from symgame.solve.work import Work
from symgame.working.claims import Rearrangement
from symgame.working.repeated.comparison import kept_against
from symgame.working.steps import Step

MOST_PLANS = 6
NO_MOVE = "–"
LONGEST_PLAN = 4  # rounds, before it comes round


class Cycle(NamedTuple):
    """One player's actions and gains, round by round. After the last, play goes on from the one numbered `back`."""

    actions: tuple[str, ...]
    gains: tuple[Formula, ...]
    back: int

    def worth(self, discount: Formula) -> Formula:
        terms = [gain * discount**time for time, gain in enumerate(self.gains)]
        return total(terms[: self.back]) + total(terms[self.back :]) / (1 - discount ** (len(terms) - self.back))

    def unrolled(self, count: int) -> list[tuple[str, Formula]]:
        rounds = list(zip(self.actions, self.gains))
        return (rounds + rounds[self.back :] * count)[:count]


@dataclass(frozen=True)
class EveryPlan(Step):
    """All the deviations that act alike whenever the other players are in the same phases."""

    players: tuple[str, ...]
    kept: Formula
    discount: Formula
    plans: tuple[tuple[Cycle, Rearrangement], ...]


@dataclass(frozen=True)
class PayingPlan(Step):
    players: tuple[str, ...]
    changes: tuple[tuple[str, tuple[Action, ...]], ...]
    bound: Reach
    kept: Formula
    changed: Formula | None
    stream: tuple[Formula, ...]
    discount: Formula
    chain: Rearrangement | None


def plans_of_deviation(check: Check, subjects: Sequence[str]) -> Sequence[Step]:
    """Every plan if they are few, and else those by which the solver has found a gain."""
    return every_plan(check, subjects) or _paying_plans(check, subjects)


def every_plan(check: Check, subjects: Sequence[str]) -> list[EveryPlan]:
    """Nothing unless they are few, leave nothing to chance, and together give the check's condition."""
    game, alike = check.game, dict[EveryPlan, list[str]]()
    if len(check.cases) != 1 or game.count or game.stand_ins or game.round_form is not Form.FINITE:
        return []
    for player in game.deciders:
        if (step := _own_plans(player, check, subjects)) is None:
            return []
        alike.setdefault(step, []).append(game.players[player])
    found = intersection(chain.result for step in alike for _, chain in step.plans)
    if not (implies(check.given & found, check.when) and implies(check.given & check.when, found)):
        return []
    return [replace(step, players=tuple(players)) for step, players in alike.items() if step.plans]


def _own_plans(player: int, check: Check, subjects: Sequence[str]) -> EveryPlan | None:
    """Without those that pay just what the strategy does."""
    game, own = check.game, check.cases[0].values[player]
    chart, *others = charts(game, check.profile, [player], own.chart.region, Work())
    kept, discount, plans = own.of[own.chart.start], game.discounts[player], list[tuple[Cycle, Rearrangement]]()
    if others or not is_empty(check.given & where(1 - discount, Signs.LE)):
        return None
    for cycle in _cycles(Values(chart, player, {}), chart.start, (), Cycle((), (), 0)):
        if cycle is None or len(plans) == MOST_PLANS:
            return None
        if (chain := kept_against(kept, cycle.worth(discount), game.better, check.given, subjects)) is None:
            return None
        plans += [(cycle, chain)] if chain.lines[0].gap else []
    return EveryPlan((), kept, discount, tuple(plans))


def _cycles(values: Values, position: Position, seen: tuple[object, ...], so_far: Cycle) -> Iterator[Cycle | None]:
    """The ways to go on from the position. None stands for one that is no short cycle of single, sure moves."""
    player = values.player
    faced = position.state, *(own[:player] + own[player + 1 :] for own in (position.phases, position.left))
    if faced in seen:
        yield so_far._replace(back=seen.index(faced))
        return
    for course in whole_round(values, position).changes:
        gain, weights = values.one_round(position, course)
        own = [action.value for at, action in course.plan.items() if at[0] == player] or [NO_MOVE]
        is_sure = [*weights.values()] == [values.chart.game.discounts[player]] and not position.clock
        is_sure = is_sure and implies(values.chart.region, course.when)
        if not is_sure or len(own) != 1 or not isinstance(own[0], str) or len(seen) == LONGEST_PLAN:
            yield None
        else:
            longer = Cycle((*so_far.actions, own[0]), (*so_far.gains, gain), 0)
            yield from _cycles(values, next(iter(weights)), (*seen, faced), longer)


def _paying_plans(check: Check, subjects: Sequence[str]) -> list[PayingPlan]:
    """Players who gain the same by the same plan share a step."""
    alike: dict[object, PayingPlan] = {}
    for step in (_plan(each, check, subjects) for each in check.deviations):
        changes = tuple((phase, nameless(actions)) for phase, actions in step.changes)
        if same := alike.get(key := replace(step, players=(), changes=changes, chain=None)):
            step = replace(same, players=tuple(dict.fromkeys(same.players + step.players)), changes=changes)
        alike[key] = step
    return list(alike.values())


def _plan(deviation: Deviation, check: Check, subjects: Sequence[str]) -> PayingPlan:
    chart, player, better = deviation.chart, deviation.player, check.game.better
    kept = Values(chart, player, {}).of[chart.start]
    changed = None if deviation.gain is None else kept + deviation.gain * better
    return PayingPlan(
        (check.game.players[player],),
        tuple((chart.name(change.position), change.actions) for change in deviation.changes),
        deviation.bound,
        kept,
        changed,
        deviation.stream,
        check.game.discounts[player],
        None if changed is None else kept_against(kept, changed, better, check.given & chart.region, subjects),
    )
