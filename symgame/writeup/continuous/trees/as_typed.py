"""The payoffs at an end of play as the file has them, with the names that it defines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from symgame.algebra import Formula
from symgame.algebra.writing import notation as n
from symgame.model.continuous.rules import End, Value
from symgame.syntax import tree
from symgame.writeup.continuous.formulas import written

SIGNS = {"==": "=", "<=": "≤", ">=": "≥", "!=": "≠"}
Cases = tuple[tuple[n.Expression, n.Statement], ...]  # the first that holds gives the value


class NotWrittenError(Exception):
    """The line does not say all, as after `gain`, or has a form with no notation."""


@dataclass
class Typed:
    """Reads the formulas of one play."""

    statements: Sequence[tree.Statement]  # all those of the file
    names: Mapping[str, Value]
    definitions: dict[str, Cases] = field(default_factory=dict)

    def expression(self, part: tree.Expression, arguments: Mapping[str, n.Expression]) -> n.Expression:
        if isinstance(part, tree.Number):
            return written(part.value)
        if isinstance(part, tree.Name):
            return arguments[part.name] if part.name in arguments else self._name(part.name)
        operands = [self.expression(operand, arguments) for operand in part.operands]
        match part:
            case tree.Brackets() if len(operands) == 1:
                return operands[0]
            case tree.Sum(signs=signs):
                terms = tuple(term if sign == "+" else n.Negative(term) for sign, term in zip(signs, operands))
                return n.Sum(terms) if len(terms) > 1 else terms[0]
            case tree.Product(signs=signs):
                top, bottom = ([x for sign, x in zip(signs, operands) if sign == own] for own in "*/")
                return n.Quotient(_product(top), _product(bottom)) if bottom else _product(top)
            case tree.Power() if len(operands) == 2:
                base, exponent = operands
                return n.Power(base, exponent.value) if isinstance(exponent, n.Number) else n.Raised(base, exponent)
            case tree.Call(function=name):
                return self._call(name, operands)
        raise NotWrittenError

    def cases(self, part: tree.Expression) -> Cases:
        if isinstance(part, tree.Conditional):
            value, test, otherwise = part.operands
            return ((self.expression(value, {}), self._statement(test)), *self.cases(otherwise))
        return ((self.expression(part, {}), n.AllOf(())),)

    def _statement(self, part: tree.Expression) -> n.Statement:
        match part:
            case tree.Brackets(operands=[inner]):
                return self._statement(inner)
            case tree.Comparison(signs=signs):
                operands = tuple(self.expression(operand, {}) for operand in part.operands)
                return n.Chain(operands, tuple(SIGNS.get(sign, sign) for sign in signs))
            case tree.Logic(word="and" | "or" as word):
                return (n.AllOf if word == "and" else n.AnyOf)(tuple(map(self._statement, part.operands)))
        raise NotWrittenError

    def _call(self, name: str, operands: list[n.Expression]) -> n.Expression:
        for each in self.statements:
            if isinstance(each, tree.Function) and each.name.text == name:
                return self.expression(each.value, {word.text: x for word, x in zip(each.arguments, operands)})
        return n.SquareRoot(operands[0]) if name == "sqrt" else n.Call(name, tuple(operands))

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


def typed_payoffs(end: End, statements: Sequence[tree.Statement]) -> tuple[list[n.Expression], dict[str, Cases]]:
    """A constant-sum game may give only the first. Raises NotWrittenError."""
    line = next((each for each in statements if isinstance(each, tree.Payoff) and each.place == end.place), None)
    if line is None or any(isinstance(each, tree.Gain) for each in statements):
        raise NotWrittenError
    typed = Typed(statements, end.names)
    return [typed.expression(value, {}) for value in line.values], typed.definitions


def _product(factors: list[n.Expression]) -> n.Expression:
    return n.Product(tuple(factors)) if len(factors) > 1 else factors[0]
