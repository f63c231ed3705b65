"""The payoffs at an end of play as the file has them, with the names that it defines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from symgame.algebra import Formula
from symgame.algebra.writing import notation as n
from symgame.model.continuous.rules import End, Value
from symgame.syntax import tree
from symgame.syntax.as_typed import AsTyped
from symgame.syntax.as_typed import NotWrittenError as NotWrittenError
from symgame.writeup.textbook.formulas import written

Cases = tuple[tuple[n.Expression, n.Statement], ...]  # the first that holds gives the value


@dataclass
class Typed(AsTyped):
    """Reads the formulas of one play."""

    statements: Sequence[tree.Statement]  # all those of the file
    names: Mapping[str, Value]
    definitions: dict[str, Cases] = field(default_factory=dict)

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


def typed_payoffs(end: End, statements: Sequence[tree.Statement]) -> tuple[list[n.Expression], dict[str, Cases]]:
    """A constant-sum game may give only the first. Raises NotWrittenError."""
    line = next((each for each in statements if isinstance(each, tree.Payoff) and each.place == end.place), None)
    if line is None or any(isinstance(each, tree.Gain) for each in statements):
        raise NotWrittenError
    typed = Typed(statements, end.names)
    return [typed.expression(value, {}) for value in line.values], typed.definitions
