"""The working of a check of strategies: what each phase is worth, and each deviation against keeping to the profile."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from symgame.algebra import ONE, Formula, Region, Signs, Undecided, simplify, total
from symgame.calculus.functions import calls_in, lowest
from symgame.solve.repeated.automata.answers import Case, Check, Deviation
from symgame.solve.repeated.automata.changes import Best, Bound, Option, Problem
from symgame.solve.repeated.automata.chart import Clock, Position
from symgame.solve.repeated.automata.courses import Action, Course, nameless
from symgame.solve.repeated.automata.values import Values
from symgame.working.claims import FalseClaim, Rearrangement, Relation
from symgame.working.rearrange import rearranged
from symgame.working.steps import Begin, Split, Step, Steps, Subcase, Topic

MOST_VALUES = 12
MOST_COMPARISONS = 16


class Later(NamedTuple):
    """The value of a position, by its number, with the discounted chance of getting there."""

    weight: Formula
    number: int
    value: Formula


@dataclass(frozen=True)
class Worth:
    """A gain now, and the values of what follows."""

    gain: Formula
    later: tuple[Later, ...]
    value: Formula

    def __post_init__(self) -> None:
        if lowest(self.gain + total(each.weight * each.value for each in self.later) - self.value):
            raise FalseClaim(self)


class PhaseValue(NamedTuple):
    number: int
    phase: str
    worth: Worth
    each_round: Formula  # the expected gain of one round
    ratio: Formula  # the discounted chance that a counted phase goes on
    rounds: Formula | None  # how many rounds the gain of `worth` sums, if that is a letter
    average: Formula | None


@dataclass(frozen=True)
class Named(Step):
    """The steps that follow check this strategy."""

    strategy: str


@dataclass(frozen=True)
class PhaseValues(Step):
    players: tuple[str, ...]  # those for whom they are the same
    values: tuple[PhaseValue, ...]
    left_out: int


@dataclass(frozen=True)
class OneShot(Step):
    """The best of a player's deviations that lead to the same phases."""

    players: tuple[str, ...]
    phase: str
    earlier: tuple[Action, ...]
    when: Region
    actions: tuple[Action, ...]
    bound: Bound
    kept: Worth
    changed: Worth | None
    chain: Rearrangement | None  # keeping is at least as good


@dataclass(frozen=True)
class MoreDeviations(Step):
    """Those that were tried, but are too many to print."""


@dataclass(frozen=True)
class PayingPlan(Step):
    player: str
    changes: tuple[tuple[str, tuple[Action, ...]], ...]
    bound: Bound
    kept: Formula
    changed: Formula | None
    chain: Rearrangement | None


@dataclass(frozen=True)
class Concluded(Step):
    when: Region
    given: Region
    by_single_deviations: bool
    has_counts: bool  # of a length that is a letter


def explain_check(check: Check, subjects: Sequence[str]) -> Steps:
    cases = [Subcase(tuple(_case(case, subjects)), simplify(case.chart.region, check.given)) for case in check.cases]
    steps = list(cases[0].steps if len(cases) == 1 else [Split(tuple(cases))] if cases else [])
    is_perfect = check.concept.row.in_subgames
    if not is_perfect:
        steps += [Begin(Topic.DEVIATIONS), *(_plan(each, check, subjects) for each in check.deviations)]
    has_counts = any(position.clock for case in check.cases for position in case.chart.arrivals)
    return (*steps, Concluded(check.when, check.given, is_perfect, has_counts))


def _case(case: Case, subjects: Sequence[str]) -> Iterator[Step]:
    game = case.chart.game
    numbers = {position: number for number, position in enumerate(case.values[0].equations, 1)}
    tables: dict[tuple[PhaseValue, ...], list[str]] = {}
    for player in game.deciders:
        rows = (_value(case.values[player], position, numbers) for position in list(numbers)[:MOST_VALUES])
        tables.setdefault(tuple(rows), []).append(game.players[player])
    yield Begin(Topic.PHASE_VALUES)
    yield from (PhaseValues(tuple(players), rows, len(numbers) - len(rows)) for rows, players in tables.items())
    if not case.problems:
        return
    yield Begin(Topic.DEVIATIONS)
    told: dict[object, OneShot] = {}
    # If some must be left out, those that can pay come first.
    is_long = len(case.problems) > 2 * MOST_COMPARISONS
    problems = sorted(case.problems, key=lambda each: is_long and not each.tempted(each.given).cells)
    for problem in problems:
        if len(told) >= MOST_COMPARISONS:
            yield from told.values()
            yield MoreDeviations()
            return
        for step in _one_shots(problem, numbers, subjects):
            key = step.phase, step.earlier, step.when, nameless(step.actions), step.kept, step.changed
            if same := told.get(key):
                actions = step.actions if step.actions == same.actions else nameless(step.actions)
                step = replace(same, players=tuple(dict.fromkeys([*same.players, *step.players])), actions=actions)
            told[key] = step
    yield from told.values()


def _value(values: Values, position: Position, numbers: dict[Position, int]) -> PhaseValue:
    chart, (gain, weights), value = values.chart, values.equations[position], values.of[position]
    later = tuple(Later(weight, numbers[each], values.of[each]) for each, weight in weights.items())
    first = position._replace(clock=Clock.ALL)
    is_sum = position.clock in (Clock.ALL, Clock.ALL_BUT_ONE)
    rounds = chart.length(position) - (0 if position == first else 1) if is_sum else None
    return PhaseValue(
        numbers[position],
        chart.name(position),
        Worth(gain, later, value),
        values.course(position).gains[values.player],
        values.staying(first) if is_sum else ONE,
        rounds,
        chart.game.average(value, values.player),
    )


def _worth(problem: Problem, course: Course, numbers: dict[Position, int]) -> Worth:
    values = problem.values
    gain, weights = values.one_round(problem.position, course)
    later = tuple(Later(weight, numbers[each], values.of[each]) for each, weight in weights.items())
    return Worth(gain, later, values.worth(problem.position, course))


def _one_shots(problem: Problem, numbers: dict[Position, int], subjects: Sequence[str]) -> Iterator[OneShot]:
    chart, groups = problem.values.chart, dict[object, list[Option]]()
    for option in problem.options:
        if problem.actions(option.course):
            weights = problem.values.one_round(problem.position, option.course).weights
            groups.setdefault(frozenset(weights.items()), []).append(option)
    kept = _worth(problem, problem.kept, numbers)
    around = chart.region & problem.subgame.earlier.when & problem.values.facts
    bests = [best for options in groups.values() for best in problem.best(options, problem.given)]
    for best in [best for best in bests if not _is_no_change(problem, best)] or bests[:1]:
        changed = _worth(problem, best.course, numbers) if best.course else None
        worth = None if best.worth is None else best.worth * chart.game.better
        yield OneShot(
            (chart.game.players[problem.player],),
            chart.name(problem.position),
            problem.subgame.earlier.actions,
            simplify(best.when, around),
            problem.actions(best.course, best.bound),
            best.bound,
            kept,
            changed,
            None if worth is None else _chain(kept.value, worth, chart.game.better, best.when & around, subjects),
        )


def _is_no_change(problem: Problem, best: Best) -> bool:
    return best.bound is Bound.ATTAINED and not problem.actions(best.course)


def _chain(
    kept: Formula, changed: Formula, better: int, given: Region, subjects: Sequence[str]
) -> Rearrangement | None:
    relation = Relation(kept, Signs.GE if better > 0 else Signs.LE, changed)
    letters = () if calls_in([relation.gap]) else relation.gap.letters
    subject = next((letter for name in subjects for letter in letters if letter.name == name), None)
    try:
        return rearranged(relation, given, subject)
    except Undecided:
        return None


def _plan(deviation: Deviation, check: Check, subjects: Sequence[str]) -> PayingPlan:
    chart, player, better = deviation.chart, deviation.player, check.game.better
    kept = Values(chart, player, {}).of[chart.start]
    changed = None if deviation.gain is None else kept + deviation.gain * better
    return PayingPlan(
        check.game.players[player],
        tuple((chart.name(change.position), change.actions) for change in deviation.changes),
        deviation.bound,
        kept,
        changed,
        None if changed is None else _chain(kept, changed, better, check.given & chart.region, subjects),
    )
