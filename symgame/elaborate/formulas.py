"""Turns formulas and conditions into functions of a play, checking their names once.

The functions work from left to right and stop as soon as a condition is settled, because a card that
lies face down is drawn only when its value is needed.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from math import prod
from typing import Any, NamedTuple, TypeAlias

from symgame.algebra import ONE, ZERO, Formula, Kind, Signs, sign, square_root
from symgame.diagnostics import Diagnostic, GameError, Place, mistake, past_limit
from symgame.elaborate import arithmetic
from symgame.elaborate.cases import Cases, Drawn
from symgame.syntax import limits, tree
from symgame.syntax.parser import reads_as
from symgame.syntax.slips import closest, quoted
from symgame.syntax.spelling import RESERVED_NAMES, quote
from symgame.syntax.tree import Expression

Value: TypeAlias = Formula | str  # text is a label

SIGNS = {"<": Signs.LT, "<=": Signs.LE, "==": Signs.EQ, "!=": Signs.NE, ">=": Signs.GE, ">": Signs.GT}


class FaceDown(NamedTuple):
    """A card that is dealt, but whose value nothing has needed yet."""

    deck: int


class CardNeededError(Exception):
    """The statement must wait until nature has drawn this card."""

    def __init__(self, name: str) -> None:
        self.name = name


@dataclass(slots=True)
class Scope:
    """What a formula can see of a play."""

    names: dict[Any, Any]
    cases: Cases
    drawn: Drawn = ()
    ranks: dict[Value, int] = field(default_factory=dict)  # each card's place in its deck, from low to high


Evaluate: TypeAlias = Callable[[Scope], Value]
Compute: TypeAlias = Callable[[Scope], Formula]
Test: TypeAlias = Callable[[Scope], bool]


def letters_of(formulas: Iterable[Formula]) -> list[str]:
    return list(dict.fromkeys(v.name for formula in formulas for v in formula.variables if v.kind is not Kind.ROOT))


def needs_values(what: str, formulas: Iterable[Formula], place: Place) -> GameError:
    """The mistake of letting a parameter decide something that needs a number."""
    if not (letters := letters_of(formulas)):
        return mistake(f"{what} must be a whole number or a fraction", place, "leave out the square root")
    has = "has" if len(letters) == 1 else "have"
    settings = ",".join(f"{letter}=..." for letter in letters)
    return mistake(f"{what} depends on {', '.join(letters)}, which {has} no value", place, f"use `--set {settings}`")


def comparisons_in(expression: tree.Interval) -> Iterator[tuple[Expression, str, Expression]]:
    """An interval as comparisons. An end at `inf` gives none."""
    value, low, high = expression.operands
    for left, relation, right in (low, expression.signs[0], value), (value, expression.signs[1], high):
        endless = isinstance(right, tree.Name) and right.name == "inf" and right is high
        bottomless = isinstance(left, tree.Sum) and left.signs == ["-"] and tree.names_in([left]) == ["inf"]
        if not (endless or (bottomless and left is low)):
            yield left, relation.replace("..", "<="), right


@dataclass
class Compiler:
    """Mistakes go to `mistakes`; a function made from a mistaken formula must not be called."""

    code: Callable[[Place], str]
    names: Collection[str]
    labels: Collection[str] = ()
    excused: Collection[str] = ()  # words that a line with a mistake may have declared
    mistakes: list[Diagnostic] = field(default_factory=list)
    how_to_declare: str = "declare it with `param {}`, or give it a value with `let`"
    depth: int = 0

    def refuse(self, message: str, place: Place, hint: str = "") -> Callable[[Scope], Any]:
        self.mistakes.append(Diagnostic(message, place, hint))
        return lambda scope: ZERO

    def deeper(self, make: Callable[[Any], Any], expression: Expression) -> Any:
        if self.depth >= limits.NESTING:
            hint = "name its parts with `let`"
            raise past_limit(f"this formula passes the limit of {limits.NESTING} levels", expression.place, hint)
        self.depth += 1
        made = make(expression)
        self.depth -= 1
        return made

    def as_label(self, expression: Expression) -> str | None:
        """The label that the expression spells, if it cannot be a formula: `high`, `co-op`, `"Short pass"`."""
        if isinstance(expression, tree.Text):
            return expression.text
        names, text = tree.names_in([expression]), self.code(expression.place)
        if " " in text or (all(name in self.names for name in names) and not re.search(r"'|[^\W\d]\d*\.", text)):
            return None
        return text if reads_as("LABEL", text) else None

    # Values

    def value(self, expression: Expression) -> Evaluate:
        """A number, a formula or a label."""
        if isinstance(expression, tree.Brackets) and len(expression.operands) == 1:
            inner: Evaluate = self.deeper(self.value, expression.operands[0])
            return inner
        if isinstance(expression, tree.Name) and expression.name in self.names:
            return _lookup(expression)
        if (label := self.as_label(expression)) in self.labels:
            return lambda scope: label or ""
        if isinstance(expression, tree.Text):
            near = closest(expression.text, self.labels)
            hint = f"did you mean {quote(near)}?" if near else "labels come from `picks` and `deck`"
            return self.refuse(f"nothing can have the value {quote(expression.text)}", expression.place, hint)
        return self.number(expression)

    def number(self, expression: Expression) -> Compute:
        """A number or a formula."""
        made: Compute = self.deeper(self._number, expression)
        return made

    def _number(self, expression: Expression) -> Compute:
        place, operands = expression.place, expression.operands
        match expression:
            case tree.Number(value=value):
                return lambda scope: value
            case tree.Name(name=name) if name in self.names:
                return _lookup_number(expression)
            case tree.Name(name=name) if name not in self.labels:
                return self.undeclared(name, place)
            case tree.Name() | tree.Text():
                return self.refuse(f"{quoted(self.code(place))} is a label, not a number", place, _LABEL_HINT)
            case tree.Brackets() if len(operands) == 1:
                return self._number(operands[0]) if not operands[0].operands else self.number(operands[0])
            case tree.Sum(signs=signs):
                return _sum([self.number(operand) for operand in operands], signs, place)
            case tree.Product(signs=signs):
                factors = [(self.number(part), sign == "/", part.place) for part, sign in zip(operands, signs)]
                return _product(factors, self.code, place)
            case tree.Power():
                return _power(self.number(operands[0]), self.number(operands[1]), expression, self.code)
            case tree.Call():
                return self._call(expression)
            case tree.Brackets() | tree.Span():
                return self.refuse("one formula is needed here, not several", place, "a decimal is written 1.5")
        return self.refuse("a condition is not a number", place, "use `if` to choose between two formulas")

    def _call(self, call: tree.Call) -> Compute:
        function, place = call.function, call.place
        arguments = [self.number(operand) for operand in call.operands]
        if (len(arguments) == 1) != (function in ("abs", "sqrt")):
            count = "one formula" if len(arguments) > 1 else "two or more formulas"
            return self.refuse(f"`{function}` takes {count}", place, "as in `abs(a - b)` or `min(a, b)`")
        if function == "sqrt":
            return lambda scope: _root(arguments[0](scope), place)
        if function == "abs":
            return lambda scope: -x if scope.cases.exceeds(-(x := arguments[0](scope)), place) else x

        def extreme(scope: Scope) -> Formula:
            best, *others = (argument(scope) for argument in arguments)
            for other in others:
                if scope.cases.exceeds(other - best if function == "max" else best - other, place):
                    best = other
            return best

        return extreme

    def undeclared(self, name: str, place: Place) -> Callable[[Scope], Any]:
        if name in self.excused or len(self.mistakes) > 5 * limits.MISTAKES:
            return lambda scope: ZERO
        if name in RESERVED_NAMES:
            return self.refuse(f"`{name}` is kept for later use", place, "choose another name")
        before = self.code(Place(place.line, 1, place.column - 1))
        after = self.code(Place(place.line, place.column + place.width, 1))
        if re.fullmatch("[eE][0-9]*", name) and before[-1:].isdigit():
            hint = "write a power of ten as in 2*10^-3"
        elif 1 < len(name) < 6 and all(letter in self.names for letter in name):
            hint = f"for a product, write `{'*'.join(name)}`"
        elif near := closest(name, [*self.names, *self.labels, "pass", "payoff", "min", "max", "abs", "sqrt"]):
            hint = f"did you mean `{near}`?" if near != name else f"`{name}` cannot stand here"
        elif after == "(":
            hint = "the only functions are min, max, abs and sqrt"
        else:
            hint = self.how_to_declare.format(name)
        return self.refuse(f"{quoted(name)} was never declared", place, hint)

    # Conditions

    def condition(self, expression: Expression) -> Test:
        made: Test = self.deeper(self._condition, expression)
        return made

    def _condition(self, expression: Expression) -> Test:
        place, operands = expression.place, expression.operands
        match expression:
            case tree.Brackets() if len(operands) == 1:
                return self.condition(operands[0])
            case tree.Logic(word="not"):
                test = self.condition(operands[0])
                return lambda scope: not test(scope)
            case tree.Logic(word=word):
                return _joined(word, [self.condition(operand) for operand in operands])
            case tree.Comparison(signs=signs):
                return _joined("and", [self._compare(*each, place) for each in zip(operands, signs, operands[1:])])
            case tree.Member():
                return _joined("or", [self._compare(operands[0], "==", other, place) for other in operands[1:]])
            case tree.Interval(signs=signs):
                tests = [self._compare(*each, place) for each in comparisons_in(expression)]
                value = self.value(operands[0])
                return _joined("and", tests + [lambda scope: in_whole_range(value(scope), place)] * (".." in signs))
        return self.not_a_condition(expression)

    def not_a_condition(self, expression: Expression) -> Callable[[Scope], Any]:
        text = self.code(expression.place)
        hint = "compare each thing by itself, as in `a > 0, b > 0` or `t == a or t == b`, or write `t in {a, b}`"
        return self.refuse(f"{quoted(text)} is not a condition by itself", expression.place, hint)

    def _compare(self, left: Expression, relation: str, right: Expression, place: Place) -> Test:
        first, second, signs = self.value(left), self.value(right), SIGNS[relation]
        answers = signs.allows(-1), signs.allows(0), signs.allows(1)

        def test(scope: Scope) -> bool:
            a, b = first(scope), second(scope)
            if isinstance(a, str) or isinstance(b, str):
                return _compare_labels(a, b, signs, scope.ranks, place)
            if a.number is not None and b.number is not None:
                return answers[1 if a.number == b.number else 2 if a.number > b.number else 0]
            return scope.cases.holds(arithmetic.checked(a - b, scope.cases.budget, place), signs, place)

        return test


_LABEL_HINT = "compare it with `==` in an `if`, and give each case its number"


def _lookup(expression: tree.Name) -> Evaluate:
    name = expression.name

    def value(scope: Scope) -> Value:
        found: Value | FaceDown | None = scope.names.get(name)
        if found is None:
            raise unset(name, expression.place)
        if isinstance(found, FaceDown):
            raise CardNeededError(name)
        return found

    return value


def unset(name: str, place: Place) -> GameError:
    hint = f"give it one on every path to this line, such as with `let {name} = 0` before the first move"
    return mistake(f"{quoted(name)} has no value yet", place, hint)


def _lookup_number(expression: tree.Name) -> Compute:
    name, value = expression.name, _lookup(expression)

    def number(scope: Scope) -> Formula:
        if isinstance(found := value(scope), str):
            raise mistake(f"{quoted(name)} is the label {quoted(found)}, not a number", expression.place, _LABEL_HINT)
        return found

    return number


def _sum(terms: list[Compute], signs: list[str], place: Place) -> Compute:
    first, rest = terms[0], list(zip(terms[1:], signs[1:]))

    def compute(scope: Scope) -> Formula:
        result, budget = -first(scope) if signs[0] == "-" else first(scope), scope.cases.budget
        for term, symbol in rest:
            other = term(scope)
            if not other.is_polynomial or not result.is_polynomial:
                arithmetic.check_pair(result, other, budget, place)
            result = arithmetic.checked(result - other if symbol == "-" else result + other, budget, place)
        return result

    return compute


def _inverse(divisor: Formula, scope: Scope, place: Place, code: Callable[[Place], str]) -> Formula:
    if not divisor.number:
        scope.cases.check_divisor(divisor, code(place), scope.drawn, place)
    # A zero that passes the check is in a play that cannot be dealt, where any value will do.
    return divisor**-1 if divisor else ZERO


def _product(factors: list[tuple[Compute, bool, Place]], code: Callable[[Place], str], place: Place) -> Compute:
    first, rest = factors[0][0], factors[1:]

    def compute(scope: Scope) -> Formula:
        result, budget = first(scope), scope.cases.budget
        for factor, divides, its_place in rest:
            other = _inverse(factor(scope), scope, its_place, code) if divides else factor(scope)
            arithmetic.check_pair(result, other, budget, place)
            result = arithmetic.checked(result * other, budget, place)
        return result

    return compute


def _power(base: Compute, exponent: Compute, expression: Expression, code: Callable[[Place], str]) -> Compute:
    below, above = (operand.place for operand in expression.operands)

    def compute(scope: Scope) -> Formula:
        value, times = base(scope), exponent(scope)
        if not times.is_constant:
            raise needs_values("this exponent", [times], above)
        if times.number is None or times.number.q != 1:
            raise mistake("an exponent must be a whole number", above, "the square root of a number is `sqrt(2)`")
        if times.number < 0:
            value = _inverse(value, scope, below, code)
        count = abs(int(times.number.p))
        return arithmetic.power(value, count, scope.cases.budget, expression.place) if count else ONE

    return compute


def _root(value: Formula, place: Place) -> Formula:
    if not value.is_constant:
        letter = letters_of([value])[0]
        hint = f"give {letter} a value with --set, or declare the root as the parameter and square it"
        raise mistake("`sqrt` takes a number, not a formula in the parameters", place, hint)
    if prod(len(root.polynomial) - 1 for root in value.variables) > limits.ROOT_DEGREE:
        message = f"the number under this root passes the limit of degree {limits.ROOT_DEGREE}"
        raise past_limit(message, place, "use fewer square roots, or round it to a decimal")
    if sign(value) < 0:
        raise mistake("this is the square root of a negative number", place, "check its sign")
    return square_root(value)


def in_whole_range(value: Value, place: Place) -> bool:
    if isinstance(value, str) or value.is_constant:
        return not isinstance(value, str) and arithmetic.is_whole(value)
    if not arithmetic.is_whole(value):
        hint = "use an interval, as in `p in [0, 1]`, or declare the parameter with `integer param`"
        raise mistake("a range with `..` holds whole numbers only", place, hint)
    return True


def _joined(word: str, tests: list[Test]) -> Test:
    if len(tests) == 1:
        return tests[0]
    settling = word == "or"

    def joined(scope: Scope) -> bool:
        for test in tests:
            if test(scope) == settling:
                return settling
        return not settling

    return joined


def _compare_labels(a: Value, b: Value, signs: Signs, ranks: dict[Value, int], place: Place) -> bool:
    if signs in (Signs.EQ, Signs.NE):
        return (isinstance(a, str) and isinstance(b, str) and a == b) == (signs is Signs.EQ)
    if a in ranks and b in ranks:
        return signs.allows((ranks[a] > ranks[b]) - (ranks[a] < ranks[b]))
    hint = "only the ranks of a deck are ordered; use `==`, or numbers in place of the labels"
    raise mistake(f"{quoted(str(a))} and {quoted(str(b))} have no order: either could come first", place, hint)
