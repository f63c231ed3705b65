"""The arithmetic, comparisons and logic from which formulas are compiled, each as a function of a play."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import TypeVar

from symgame.algebra import ONE, ZERO, Formula, Signs
from symgame.diagnostics import Place, mistake
from symgame.elaborate import arithmetic, elementary, ruin
from symgame.elaborate.scope import (
    CardNeededError,
    Compute,
    Evaluate,
    FaceDown,
    Scope,
    Test,
    Value,
    needs_values,
    unset,
)
from symgame.syntax import tree
from symgame.syntax.slips import quoted
from symgame.syntax.tree import Expression

V = TypeVar("V", bound=Value)

LABEL_HINT = "compare it with `==` in an `if`, and give each case its number"


def value_named(expression: tree.Name) -> Evaluate:
    name = expression.name

    def value(scope: Scope) -> Value:
        found: Value | FaceDown | None = scope.names.get(name)
        if found is None:
            raise unset(name, expression.place)
        if isinstance(found, FaceDown):
            raise CardNeededError(name)
        return found

    return value


def as_number(value: Evaluate, name: str, place: Place) -> Compute:
    def number(scope: Scope) -> Formula:
        if isinstance(found := value(scope), str):
            raise mistake(f"{quoted(name)} is the label {quoted(found)}, not a number", place, LABEL_HINT)
        return found

    return number


def chosen_by(test: Test, first: Callable[[Scope], V], second: Callable[[Scope], V]) -> Callable[[Scope], V]:
    return lambda scope: first(scope) if test(scope) else second(scope)


def applied(body: Evaluate, arguments: dict[str, Evaluate], cost: int, place: Place) -> Evaluate:
    def value(scope: Scope) -> Value:
        scope.cases.budget.spend(cost, place)
        inner = copy(scope)
        inner.arguments = {name: argument(scope) for name, argument in arguments.items()}
        return body(inner)

    return value


def sum_of(terms: list[Compute], signs: list[str], place: Place) -> Compute:
    first, rest = terms[0], list(zip(terms[1:], signs[1:]))

    def compute(scope: Scope) -> Formula:
        result, budget = -first(scope) if signs[0] == "-" else first(scope), scope.cases.budget
        for term, symbol in rest:
            other = term(scope)
            if result.variables and other.variables:
                ruin.check_sum(result, -other if symbol == "-" else other, scope, place)
            if not other.is_polynomial or not result.is_polynomial:
                arithmetic.check_pair(result, other, budget, place)
            result = arithmetic.checked(result - other if symbol == "-" else result + other, budget, place)
        return result

    return compute


def _inverse(divisor: Formula, scope: Scope, place: Place, code: Callable[[Place], str]) -> Formula:
    if not divisor.number:
        ruin.check_finite(divisor, place)
        scope.cases.check_divisor(divisor, code(place), scope.drawn, place)
        if scope.drawn and not scope.cases.is_nonzero(divisor, place):
            return ZERO
    return divisor**-1


def product_of(factors: list[tuple[Compute, bool, Place]], code: Callable[[Place], str], place: Place) -> Compute:
    first, rest = factors[0][0], factors[1:]

    def compute(scope: Scope) -> Formula:
        result, budget = first(scope), scope.cases.budget
        for factor, divides, its_place in rest:
            other = _inverse(factor(scope), scope, its_place, code) if divides else factor(scope)
            arithmetic.check_pair(result, other, budget, place)
            ruin.check_product(result, other, scope, place)
            result = arithmetic.checked(result * other, budget, place)
        return result

    return compute


def power_of(base: Compute, exponent: Compute, expression: Expression, code: Callable[[Place], str]) -> Compute:
    below, above = (operand.place for operand in expression.operands)

    def compute(scope: Scope) -> Formula:
        value, times = base(scope), exponent(scope)
        ruin.check_finite(value, below)
        ruin.check_finite(times, above)
        if scope.cases.has_functions and (times.number is None or times.number.q != 1):
            return elementary.power(value, times, scope, expression.place)
        if not times.is_constant:
            raise needs_values("this exponent", [times], above)
        if times.number is None or times.number.q != 1:
            raise mistake("an exponent must be a whole number", above, "the square root of a number is `sqrt(2)`")
        if times.number < 0:
            value = _inverse(value, scope, below, code)
        count = abs(int(times.number.p))
        return arithmetic.power(value, count, scope.cases.budget, expression.place) if count else ONE

    return compute


def extreme_of(function: str, arguments: Sequence[Callable[[Scope], V]], place: Place) -> Callable[[Scope], V]:
    """`min` or `max`, of formulas or of a deck's ranks."""

    def exceeds(a: Value, b: Value, scope: Scope) -> bool:
        if isinstance(a, str) or isinstance(b, str):
            return compare_labels(a, b, Signs.GT, scope.ranks, place)
        return scope.cases.exceeds(a - b, place)

    def extreme(scope: Scope) -> V:
        best, *others = (argument(scope) for argument in arguments)
        for other in others:
            if exceeds(other, best, scope) if function == "max" else exceeds(best, other, scope):
                best = other
        return best

    return extreme


def in_whole_range(value: Value, place: Place) -> bool:
    if isinstance(value, str) or value.is_constant:
        return not isinstance(value, str) and arithmetic.is_whole(value)
    if not arithmetic.is_whole(value):
        hint = "use an interval, as in `p in [0, 1]`, or declare the parameter with `integer param`"
        raise mistake("a range with `..` holds whole numbers only", place, hint)
    return True


def joined(word: str, tests: list[Test]) -> Test:
    if len(tests) == 1:
        return tests[0]
    settling = word == "or"

    def settle(scope: Scope) -> bool:
        for test in tests:
            if test(scope) == settling:
                return settling
        return not settling

    return settle


def compare_labels(a: Value, b: Value, signs: Signs, ranks: dict[Value, int], place: Place) -> bool:
    if signs in (Signs.EQ, Signs.NE):
        return (isinstance(a, str) and isinstance(b, str) and a == b) == (signs is Signs.EQ)
    if a in ranks and b in ranks:
        return signs.allows((ranks[a] > ranks[b]) - (ranks[a] < ranks[b]))
    hint = "only the ranks of a deck are ordered; use `==`, or numbers in place of the labels"
    raise mistake(f"{quoted(str(a))} and {quoted(str(b))} have no order: either could come first", place, hint)
