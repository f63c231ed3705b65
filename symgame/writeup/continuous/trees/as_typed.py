"""The payoffs at an end of play as the file has them, with the names that it defines."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from symgame.algebra import Formula, Region, Variable, product, total
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.folding import folded
from symgame.algebra.writing.tidy import added, length
from symgame.calculus.functions import letters_in, log, power, root, substitute
from symgame.model.continuous.rules import ContinuousGame, End, Value, nodes_from
from symgame.syntax import tree
from symgame.syntax.as_typed import AsTyped
from symgame.syntax.as_typed import NotWrittenError as NotWrittenError
from symgame.writeup.textbook.formulas import over_one_bar, written

Cases = tuple[tuple[n.Expression, n.Statement], ...]  # the first that holds gives the value
MOST_BRANCHES = 27
SLACK = 1  # characters


@dataclass
class Typed(AsTyped):
    """Reads the formulas of one play."""

    statements: Sequence[tree.Statement]  # all those of the file
    names: Mapping[str, Value]
    definitions: dict[str, Cases] = field(default_factory=dict)

    def expression(self, part: tree.Expression, arguments: Mapping[str, n.Expression]) -> n.Expression:
        """A parameter's value is worked into the numbers beside it."""
        return folded(super().expression(part, arguments))

    def cases(self, part: tree.Expression) -> Cases:
        if isinstance(part, tree.Conditional):
            value, test, otherwise = part.operands
            return ((self.expression(value, {}), self.statement(test)), *self.cases(otherwise))
        return ((self.expression(part, {}), n.AllOf(())),)

    def _call(self, name: str, operands: list[n.Expression]) -> n.Expression:
        for each in self.statements:
            if isinstance(each, tree.Function) and each.name.text == name:
                return self.expression(each.value, {word.text: x for word, x in zip(each.arguments, operands)})
        return super()._call(name, operands)

    def _name(self, name: str) -> n.Expression:
        if not isinstance(value := self.names.get(name), Formula):
            raise NotWrittenError
        if (definition := self._definition(name)) is None:
            return written(value)
        cases = self.cases(definition)
        if len(cases) == 1 and any(self._varies(read) for read in tree.names_in([definition])):
            return cases[0][0]
        self.definitions[name] = cases
        return n.Letter(name)

    def _definition(self, name: str) -> tree.Expression | None:
        """The formula of a name that is given once, from names that cannot have changed since."""
        lets = [each for each in self.statements if isinstance(each, tree.Let)]
        if len(own := [each.value for each in lets if each.name.text == name]) != 1:
            return None
        loops = (
            inner for each in self.statements if isinstance(each, tree.Loop) for inner in tree.statements_in([each])
        )
        changing = {each.name.text for each in loops if isinstance(each, tree.Let | tree.Pick | tree.Loop)}
        given = [each.name.text for each in self.statements if isinstance(each, tree.Let | tree.Pick)]
        is_steady = all(given.count(x) < 2 and x not in changing for x in (name, *tree.names_in(own)))
        return own[0] if is_steady and not any(isinstance(each, tree.Swap) for each in self.statements) else None

    def _varies(self, name: str) -> bool:
        """Whether the name may be written differently at another end."""
        is_picked = any(isinstance(each, tree.Pick) and each.name.text == name for each in self.statements)
        return (is_picked or self._definition(name) is not None) and self._name(name) != n.Letter(name)


class WithCases(Typed):
    """Also reads an `if` inside a formula."""

    def expression(self, part: tree.Expression, arguments: Mapping[str, n.Expression]) -> n.Expression:
        if isinstance(part, tree.Conditional) and not arguments:
            return n.Piecewise(self.cases(part))
        return super().expression(part, arguments)


def typed_payoffs(
    end: End, rules: Sequence[tree.Statement], reader: type[Typed] = Typed
) -> tuple[list[n.Expression], dict[str, Cases]]:
    """A constant-sum game may give only the first. Raises NotWrittenError."""
    statements = list(tree.statements_in(rules))
    line = next((each for each in statements if isinstance(each, tree.Payoff) and each.place == end.place), None)
    if line is None or any(isinstance(each, tree.Gain) for each in statements):
        raise NotWrittenError
    typed = reader(statements, end.names)
    return [typed.expression(value, {}) for value in line.values], typed.definitions


def typed_form(amount: Formula, game: ContinuousGame) -> n.Expression | None:
    """A payoff as it was typed, with its names written out, if that comes to the amount.

    Of one with cases, it is the case that does, unless that is longer than the amount worked out.
    """
    letters = {letter.name: Formula(letter) for letter in letters_in([amount])}
    for end in (node for node in nodes_from(game.root) if isinstance(node, End) and amount in node.amounts):
        with suppress(NotWrittenError):
            payoffs, definitions = typed_payoffs(end, game.statements, WithCases)
            for payoff in payoffs[end.amounts.index(amount) :][:1]:
                whole = _written_out(payoff, definitions)
                for form in itertools.islice(_branches(whole), MOST_BRANCHES):
                    with suppress(NotWrittenError, ZeroDivisionError):
                        is_short = form == whole or length(form) <= length(written(amount)) + SLACK
                        if is_short and _value(form, letters) == amount:
                            return form
    return None


def distance_form(amount: Formula, player: int, game: ContinuousGame) -> n.Expression | None:
    """Such as −|x − m|, if that was typed wherever the player gets the amount."""
    ends = [node for node in nodes_from(game.root) if isinstance(node, End) and node.amounts[player] == amount]
    with suppress(NotWrittenError, IndexError):
        typed = (typed_payoffs(end, game.statements) for end in ends)
        match list({_written_out(payoffs[player], definitions) for payoffs, definitions in typed}):
            case [n.Negative(n.Call("abs", _)) as form]:
                return form
    return None


def _branches(formula: n.Expression) -> Iterator[n.Expression]:
    """With one case taken for each `if`, `max` and `min`. A factor of 0 leaves nothing worth showing."""
    forks: list[tuple[object, tuple[n.Expression, ...]]] = []

    def note(part: object) -> None:
        if isinstance(part, n.Piecewise):
            forks.append((part, tuple(value for value, _ in part.cases)))
        elif isinstance(part, n.Call) and part.function in ("max", "min"):
            forks.append((part, part.arguments))
        elif isinstance(part, n.Product) and n.Number(0) in part.factors:
            forks.insert(0, (part, ()))

    n.rewritten(formula, note)
    if not forks:
        yield formula
    for fork, values in forks[:1]:
        for value in values:
            yield from _branches(_with_case(formula, fork, value))


def _with_case(formula: n.Expression, fork: object, value: n.Expression) -> n.Expression:
    def change(part: Any) -> n.Expression | None:
        if part == fork:
            return value
        if isinstance(part, n.Sum | n.Product | n.Negative):
            return folded(type(part)(*n.rewritten(tuple(vars(part).values()), change)))
        return None

    return _written_out(n.rewritten(formula, change), {})


def by_parts(amount: Formula, values: Mapping[Variable, Formula], game: ContinuousGame, case: Region) -> n.Expression:
    """With the values put into each term or factor that was typed, and each of those worked out by itself."""
    letters = {letter.name: Formula(letter) for letter in letters_in([amount])}
    if any(terms := typed_terms(amount, values, game)):
        return added([written(term, game.domain & case) for term in terms if term])
    if isinstance(form := typed_form(amount, game), n.Product):
        found = [substitute(_value(factor, letters), values) for factor in form.factors]
        if not any(factor.is_constant for factor in found):
            return n.Product(tuple(written(factor, game.domain & case) for factor in found))
    return written(substitute(amount, values), game.domain & case)


def typed_terms(amount: Formula, values: Mapping[Variable, Formula], game: ContinuousGame) -> list[Formula]:
    """The terms of the sum that was typed, with the values put in; none if it was no sum."""
    letters, form = {letter.name: Formula(letter) for letter in letters_in([amount])}, typed_form(amount, game)
    return [substitute(_value(term, letters), values) for term in form.terms] if isinstance(form, n.Sum) else []


def _written_out(formula: n.Expression, definitions: Mapping[str, Cases]) -> n.Expression:
    def change(part: object) -> n.Expression | None:
        if isinstance(part, n.Sum):  # a name's own terms need no brackets among those that are added
            terms = (_written_out(term, definitions) for term in part.terms)
            return n.Sum(tuple(each for term in terms for each in (term.terms if isinstance(term, n.Sum) else (term,))))
        if isinstance(part, n.Product):
            return over_one_bar([_written_out(factor, definitions) for factor in part.factors])
        if not isinstance(part, n.Letter) or not (cases := definitions.get(part.name)):
            return None
        return _written_out(n.Piecewise(cases) if cases[1:] else cases[0][0], definitions)

    found: n.Expression = n.rewritten(formula, change)
    return found


def _value(formula: n.Expression, letters: Mapping[str, Formula]) -> Formula:
    match formula:
        case n.Number(number):
            return Formula(number)
        case n.Letter(name) if name in letters:
            return letters[name]
        case n.Negative(operand):
            return -_value(operand, letters)
        case n.Sum(terms):
            return total(_value(term, letters) for term in terms)
        case n.Product(factors):
            return product(_value(factor, letters) for factor in factors)
        case n.Quotient(top, bottom):
            return _value(top, letters) / _value(bottom, letters)
        case n.Power(base, exponent):
            return _value(base, letters) ** exponent
        case n.Raised(base, exponent):
            return power(_value(base, letters), _value(exponent, letters))
        case n.SquareRoot(operand):
            return root(_value(operand, letters), 2)
        case n.Call("log" | "ln", (operand,)):
            return log(_value(operand, letters))
    raise NotWrittenError
