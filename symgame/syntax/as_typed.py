"""Formulas of the syntax tree as notation, with their terms where the author put them."""

from collections.abc import Mapping

from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import tidy
from symgame.syntax import tree

SIGNS = {"==": "=", "<=": "≤", ">=": "≥", "!=": "≠"}


class NotWrittenError(Exception):
    """The line does not say all, as after `gain`, or has a form with no notation."""


class AsTyped:
    """Names and functions stay as they are. A subclass may write them out."""

    def expression(self, part: tree.Expression, arguments: Mapping[str, n.Expression]) -> n.Expression:
        if isinstance(part, tree.Number):
            return tidy(part.value)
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
                return n.Quotient(n.product_of(top), n.product_of(bottom)) if bottom else n.product_of(top)
            case tree.Power() if len(operands) == 2:
                base, exponent = operands
                return n.Power(base, exponent.value) if isinstance(exponent, n.Number) else n.Raised(base, exponent)
            case tree.Call(function=name):
                return self._call(name, operands)
        raise NotWrittenError

    def statement(self, part: tree.Expression) -> n.Statement:
        match part:
            case tree.Brackets(operands=[inner]):
                return self.statement(inner)
            case tree.Comparison(signs=signs):
                operands = tuple(self.expression(operand, {}) for operand in part.operands)
                return n.Chain(operands, tuple(SIGNS.get(sign, sign) for sign in signs))
            case tree.Interval(signs=["<" | "<=" as left, right]):
                member, low, high = (self.expression(operand, {}) for operand in part.operands)
                return n.Within(member, low, high, left == "<=", right == "<=")
            case tree.Logic(word="and" | "or" as word):
                return (n.AllOf if word == "and" else n.AnyOf)(tuple(map(self.statement, part.operands)))
        raise NotWrittenError

    def _call(self, name: str, operands: list[n.Expression]) -> n.Expression:
        return n.SquareRoot(operands[0]) if name == "sqrt" else n.Call(name, tuple(operands))

    def _name(self, name: str) -> n.Expression:
        return n.Letter(name)
