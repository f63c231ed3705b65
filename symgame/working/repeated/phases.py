"""The working of a check of strategies: what each phase is worth, and each deviation against keeping to the profile."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from symgame.algebra import ONE, Formula, Region, implies, simplify, total
from symgame.calculus.functions import lowest
from symgame.solve.answers import Reach
from symgame.solve.repeated.automata.answers import Case, Check
from symgame.solve.repeated.automata.changes import Best, Option, Problem
from symgame.solve.repeated.automata.chart import Chart, Clock, Position
from symgame.solve.repeated.automata.courses import Action, Course, nameless
from symgame.solve.repeated.automata.values import Values
from symgame.working.claims import FalseClaim, Rearrangement
from symgame.working.repeated.comparison import kept_against
from symgame.working.repeated.plans import plans_of_deviation
from symgame.working.steps import Begin, Split, Step, Steps, Subcase, Topic

MOST_VALUES = 12
LONGEST_NAME = 10  # of a phase, in a subscript
MOST_COMPARISONS = 16


class Later(NamedTuple):
    """The value of a position, by its number, with the discounted chance of getting there."""

    weight: Formula
    number: int
    phase: str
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


class Lettering(NamedTuple):
    """What tells one value's letter from the others."""

    table: int = 0  # players whose values differ have a table each
    phases: tuple[str, ...] = ()  # their names in the order of their numbers, if all are short words


BY_NUMBER = Lettering()


class PhaseValue(NamedTuple):
    number: int
    phase: str
    worth: Worth
    each_round: Formula  # the expected gain of one round
    ratio: Formula  # the discounted chance that a counted phase goes on
    rounds: Formula | None  # how many rounds the gain of `worth` sums, in a phase that is counted


@dataclass(frozen=True)
class PhaseValues(Step):
    players: tuple[str, ...]  # those for whom they are the same
    values: tuple[PhaseValue, ...]
    left_out: int
    mirrors: str = ""  # a player for whom all is the same, with some phases exchanged
    lettering: Lettering = BY_NUMBER


@dataclass(frozen=True)
class OneShot(Step):
    """The best of a player's deviations that lead to the same phases."""

    players: tuple[str, ...]
    phase: str
    earlier: tuple[Action, ...]
    when: Region
    actions: tuple[Action, ...]
    bound: Reach
    kept: Worth
    changed: Worth | None
    chain: Rearrangement | None  # keeping is at least as good
    number: int | None  # of the position, if `kept` is its value
    is_best: bool  # of all the deviations there
    is_only: bool  # whether the player has no other
    lettering: Lettering = BY_NUMBER

    @property
    def has_consequences(self) -> bool:
        return self.changed is not None and self.changed.later != self.kept.later


@dataclass(frozen=True)
class LikeOneShots(Step):
    """Several whose conditions are found as that of the one before them was."""

    steps: tuple[OneShot, ...]


@dataclass(frozen=True)
class IdleOneShots(Step):
    """Several that gain nothing in their own round, and change nothing later."""

    steps: tuple[OneShot, ...]


@dataclass(frozen=True)
class MoreDeviations(Step):
    """Those that were tried, but are too many to print."""


@dataclass(frozen=True)
class Concluded(Step):
    when: Region
    given: Region
    by_single_deviations: bool
    has_counts: bool  # of a length that is a letter, in which a deviation changes what follows
    clashes: bool = False  # whether each condition can be met, but not all of them


def explain_check(check: Check, subjects: Sequence[str]) -> Steps:
    cases = [Subcase(tuple(_case(case, subjects)), simplify(case.chart.region, check.given)) for case in check.cases]
    steps = list(cases[0].steps if len(cases) == 1 else [Split(tuple(cases))] if cases else [])
    is_perfect = check.concept.row.in_subgames
    if not is_perfect:
        steps += [Begin(Topic.DEVIATIONS), *plans_of_deviation(check, subjects)]
    counted = (each for case in check.cases for each in case.problems if each.position.clock)
    has_counts = any(len({frozenset(course.exits.items()) for course in each.changes}) > 1 for each in counted)
    always_pays = any(implies(check.given, each.when) or each.earlier.actions for each in check.deviations)
    clashes = not (check.when.cells or always_pays or check.oversteps)
    return (*steps, Concluded(check.when, check.given, is_perfect, has_counts, clashes))


def _case(case: Case, subjects: Sequence[str]) -> Iterator[Step]:
    chart, game = case.chart, case.chart.game
    positions = sorted(case.values[0].equations, key=lambda position: _is_under_way(position, chart))
    numbers = {position: number for number, position in enumerate(positions, 1)}
    # If some must be left out, those that can pay come first.
    is_long = len(case.problems) > 2 * MOST_COMPARISONS
    problems = sorted(case.problems, key=lambda each: is_long and not each.tempted(each.given).cells)
    shots = [(each, step) for each in problems[: 2 * MOST_COMPARISONS] for step in _one_shots(each, numbers, subjects)]
    players = [0] if not is_long and _are_mirrors(case, shots) else list(game.deciders)
    steps = _merged([(problem, step) for problem, step in shots if problem.player in players])
    cited = {each.number for step in steps if step.changed and step.has_consequences for each in step.changed.later}
    cited |= {
        n for step in steps if step.has_consequences for n in [step.number or 0, *(x.number for x in step.kept.later)]
    }
    tables: dict[tuple[PhaseValue, ...], list[str]] = {}
    for player in players:
        rows = []
        for position in positions:
            if not _is_under_way(position, chart) or numbers[position] in cited:
                rows.append(_value(case.values[player], position, numbers))
                cited |= {each.number for each in rows[-1].worth.later}
        tables.setdefault(tuple(rows), []).append(game.players[player])
    yield Begin(Topic.PHASE_VALUES)
    mirrors = game.players[1] if len(players) < len(game.deciders) else ""
    names = tuple(_name(position, chart) for position in positions)
    shown = {row.number: row.phase for own in tables for row in own}.values()
    are_words = len({*shown}) == len(shown) and all(x.isalpha() and x.isascii() and not x[LONGEST_NAME:] for x in shown)
    for table, (own, who) in enumerate(tables.items()):
        lettering = Lettering(table, names if are_words else ())
        yield PhaseValues(tuple(who), own[:MOST_VALUES], len(own[MOST_VALUES:]), mirrors, lettering)
        steps = [replace(step, lettering=lettering) if step.players[0] in who else step for step in steps]
    if steps:
        yield from (Begin(Topic.DEVIATIONS), *_with_the_like_together(steps[:MOST_COMPARISONS]))
    if is_long or steps[MOST_COMPARISONS:]:
        yield MoreDeviations()


def _is_under_way(position: Position, chart: Chart) -> bool:
    """Whether a counted phase is past its first round."""
    lengths = (strategy.phases[phase].length for strategy, phase in zip(chart.profile, position.phases))
    is_past = any(left and length != left for length, left in zip(lengths, position.left))
    return is_past or position.clock in (Clock.ALL_BUT_ONE, Clock.ONE)


def _name(position: Position, chart: Chart) -> str:
    """The rounds that are left are named only once the count has begun."""
    return chart.name(position if _is_under_way(position, chart) else position._replace(left=(), clock=None))


def _are_mirrors(case: Case, shots: Sequence[tuple[Problem, OneShot]]) -> bool:
    """Whether two players differ phase by phase, but over all phases have the same values and the same choices."""

    def part(player: int) -> object:
        values = case.values[player].of
        own = ((values[each.position], step) for each, step in shots if each.player == player)
        choices = {(at, x.when, nameless(x.actions), x.kept.value, x.changed and x.changed.value) for at, x in own}
        return {*values.values()}, choices

    if len(case.chart.game.deciders) != 2:
        return False
    can_differ = any(len(set(position.phases)) > 1 for position in case.values[0].of)
    return (can_differ or case.values[0].of != case.values[1].of) and part(0) == part(1)


def _merged(shots: Sequence[tuple[Problem, OneShot]]) -> list[OneShot]:
    """Players who compare the same share a step. So do the rounds of a phase in which no deviation has consequences."""
    eventful = {problem.position.phases for problem, step in shots if step.has_consequences or not step.changed}
    told: dict[object, OneShot] = {}
    for problem, step in shots:
        compared: object = step.kept, step.changed
        if (changed := step.changed) and problem.position.phases not in eventful:
            name = problem.values.chart.name(problem.position._replace(left=(), clock=None))
            step, compared = replace(step, phase=name), (step.kept.gain, changed.gain)
        key = step.phase, step.earlier, step.when, nameless(step.actions), compared
        if same := told.get(key):
            actions = step.actions if step.actions == same.actions else nameless(step.actions)
            step = replace(same, players=tuple(dict.fromkeys([*same.players, *step.players])), actions=actions)
        told[key] = step
    return list(told.values())


def _with_the_like_together(steps: Sequence[OneShot]) -> Sequence[Step]:
    plain = [step for step in steps if step.actions and step.bound is Reach.ATTAINED and step.when == Region.EVERYWHERE]
    results = [(step, step.chain.result) for step in plain if step.chain]
    like = [step for step, result in results if step.has_consequences and result.variables and not step.earlier][1:]
    idle = [step for step, result in results if not step.has_consequences and result == Region.EVERYWHERE]
    both: list[LikeOneShots | IdleOneShots] = [LikeOneShots(tuple(like)), IdleOneShots(tuple(idle))]
    groups = [group for group in both if group.steps[1:]]
    return [*(step for step in steps if not any(step in group.steps for group in groups)), *groups]


def _later(values: Values, weights: Mapping[Position, Formula], numbers: dict[Position, int]) -> tuple[Later, ...]:
    return tuple(Later(weight, numbers[at], _name(at, values.chart), values.of[at]) for at, weight in weights.items())


def _value(values: Values, position: Position, numbers: dict[Position, int]) -> PhaseValue:
    """A counted phase is summed to its end."""
    chart, (gain, weights) = values.chart, values.equations[position]
    each_round, ratio, rounds = values.course(position).gains[values.player], ONE, None
    if position.clock in (Clock.ALL, Clock.ALL_BUT_ONE):
        first = position._replace(clock=Clock.ALL)
        ratio, rounds = values.staying(first), chart.length(position) - (0 if position == first else 1)
    elif len(weights) == 1:
        ((at, ratio),), count = weights.items(), 1
        while at != position and not at.clock and _is_under_way(at, chart) and at[:2] == position[:2]:
            if [*values.equations[at].weights.values()] != [ratio] or count > max(position.left):
                break
            (at,), count = values.equations[at].weights, count + 1
        if count > 1:
            gain, weights, rounds = gain * total(ratio**t for t in range(count)), {at: ratio**count}, Formula(count)
    worth = Worth(gain, _later(values, weights, numbers), values.of[position])
    return PhaseValue(numbers[position], _name(position, chart), worth, each_round, ratio, rounds)


def _worth(problem: Problem, course: Course, numbers: dict[Position, int]) -> Worth:
    gain, weights = problem.values.one_round(problem.position, course)
    return Worth(gain, _later(problem.values, weights, numbers), problem.values.worth(problem.position, course))


def _one_shots(problem: Problem, numbers: dict[Position, int], subjects: Sequence[str]) -> Iterator[OneShot]:
    chart, groups = problem.values.chart, dict[object, list[Option]]()
    for option in problem.options:
        if problem.actions(option.course):
            weights = problem.values.one_round(problem.position, option.course).weights
            groups.setdefault(frozenset(weights.items()), []).append(option)
    kept = _worth(problem, problem.kept, numbers)
    around = chart.region & problem.subgame.earlier.when & problem.values.facts
    bests = [best for options in groups.values() for best in problem.best(options, problem.given)]
    changes = _without_ties([best for best in bests if not _is_no_change(problem, best)])
    for best in changes or bests[:1]:
        changed = _worth(problem, best.course, numbers) if best.course else None
        worth = None if best.worth is None else best.worth * chart.game.better
        yield OneShot(
            (chart.game.players[problem.player],),
            _name(problem.position, chart),
            problem.subgame.earlier.actions,
            simplify(best.when, around),
            problem.actions(best.course, best.bound),
            best.bound,
            kept,
            changed,
            None if worth is None else kept_against(kept.value, worth, chart.game.better, best.when & around, subjects),
            numbers[problem.position] if kept.value == problem.values.of[problem.position] else None,
            len(changes) == 1,
            not problem.letters and sum(map(len, groups.values())) == 1,
        )


def _without_ties(bests: Sequence[Best]) -> list[Best]:
    """Where the best reply happens to be the prescribed pick, the same worth is approached, so one case serves."""
    kept = list(bests)
    for tie in (each for each in bests if each.bound is Reach.APPROACHED and each.when.equations):
        for i, best in enumerate(kept):
            is_same = best.course and tie.course and best.course.exits == tie.course.exits and best.worth == tie.worth
            if is_same and best.bound is Reach.ATTAINED:
                kept[i] = best._replace(when=best.when | tie.when)
                kept.remove(tie)
                break
    return kept


def _is_no_change(problem: Problem, best: Best) -> bool:
    return best.bound is Reach.ATTAINED and not problem.actions(best.course)
