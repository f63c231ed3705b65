"""The values that a pick, a loop or a deck runs through, and nature's odds for them."""

from collections.abc import Sequence

from symgame.algebra import ONE, Formula, Signs, total
from symgame.diagnostics import Place, mistake, past_limit
from symgame.elaborate import steps
from symgame.elaborate.scope import Scope, Value, needs_values
from symgame.syntax import limits
from symgame.syntax.slips import quoted
from symgame.syntax.spelling import spell_formula


def label_of(value: Value) -> str:
    return value if isinstance(value, str) else spell_formula(value)


def values_of(option: steps.Range | steps.Single, scope: Scope) -> list[Value]:
    if isinstance(option, steps.Single):
        return [option.value(scope)]
    ends = option.low(scope), option.high(scope), option.step(scope) if option.step else ONE
    low, high, step = (end.number for end in ends)
    if low is None or high is None or step is None:
        raise needs_values("this range", ends, option.place)
    if not step:
        raise mistake("this range goes up in steps of zero", option.place, "give `by` another value")
    count = int(((high - low) / step).floor()) + 1
    if count > limits.PASSES:
        hint = "use a shorter range, or longer steps with `by`"
        raise past_limit(f"this range passes the limit of {limits.PASSES:,} values", option.place, hint)
    scope.cases.budget.spend(max(count, 0), option.place)
    return [Formula(low + n * step) for n in range(count)]


def offered(step: steps.Pick, scope: Scope) -> tuple[tuple[str, ...], list[Value]]:
    """The labels and the values of a pick's options."""
    found: dict[str, Value] = {}
    for option in step.options:
        for value in values_of(option, scope):
            as_written = isinstance(option, steps.Single) and not isinstance(value, str) and option.written
            if (label := as_written or label_of(value)) in found:
                raise mistake(f"{quoted(label)} is offered twice", option.place, "list each option once")
            found[label] = value
    if not found:
        hint = "a range runs from low to high, or downwards with `by -1`"
        raise mistake("there is nothing to pick from", step.options[0].place, hint)
    return tuple(found), list(found.values())


def odds_of(step: steps.Turn, count: int, scope: Scope) -> tuple[Formula, ...]:
    """Nature's probabilities, checked on the whole domain."""
    if not step.odds:
        return (Formula(1, count),) * count
    odds = tuple(compute(scope) for compute, _ in step.odds)
    _check_sum(odds, scope, step.place)
    for chance, (_, place) in zip(odds, step.odds):
        if (when := scope.cases.failure(chance, Signs.GE, scope.drawn, place)) is not None:
            hint = scope.cases.mend(*((each, Signs.GE) for each in odds)) or "a probability lies between 0 and 1"
            raise mistake(f"this probability is negative{when}", place, hint)
    return odds


def _check_sum(odds: Sequence[Formula], scope: Scope, place: Place) -> None:
    excess = total(odds) - 1
    if (when := scope.cases.failure(excess, Signs.EQ, scope.drawn, place)) is not None:
        hints = [f"make the last one {quoted(spell_formula(odds[-1] - excess))}", scope.cases.mend((excess, Signs.EQ))]
        if excess.number is not None and abs(excess.number) * 50 < 1:
            hints = ["decimals are exact here, so write a third as 1/3"]
        message = f"these probabilities add up to {quoted(spell_formula(excess + 1))}, which is not 1{when}"
        raise mistake(message, place, ", or ".join(filter(None, hints)))
