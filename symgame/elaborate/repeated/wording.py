"""The lines of a strategy as the notes say them. What has no such wording stays as it was typed."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from symgame.diagnostics import Place
from symgame.model.words import Prose
from symgame.syntax import tree
from symgame.syntax.as_typed import AsTyped, NotWrittenError

VERBS = {"==": " plays ", "!=": " does not play "}


@dataclass(frozen=True)
class Wording:
    code: Callable[[Place], str]
    labels: Collection[str]
    movers: dict[str, str]  # the names that stand for a player's move, each with the words for that player

    def actions(self, play: tree.Play) -> Prose:
        parts = [(*([f"{name.text} = "] if name else []), *self._value(action)) for name, action in play.actions]
        said = tuple(piece for part in parts for piece in (", ", *part))[1:]
        return ("(", *said, ")") if parts[1:] else said

    def condition(self, test: tree.Expression) -> Prose:
        match test:
            case tree.Logic(word="or") if any(map(_conjunction, test.operands)):
                parts = [self.condition(_conjunction(operand) or operand) for operand in test.operands]
                return tuple(piece for part in parts for piece in (", or if ", *part))[1:]
            case tree.Logic(word="and" | "or" as word) if not any(isinstance(x, tree.Logic) for x in test.operands):
                parts = [self.condition(operand) for operand in test.operands]
                is_both = {part[0] for part in parts} == {self.movers.get("own"), self.movers.get("other")}
                if is_both and len({part[1:] for part in parts}) == 1:
                    return ("either player" if word == "or" else "each player", *parts[0][1:])
                return tuple(piece for part in parts for piece in (f" {word} ", *part))[1:]
            case tree.Member(operands=[tree.Name(name=name), *values]) if name in self.movers:
                options = tuple(piece for value in values for piece in (" or ", *self._value(value)))[1:]
                return (self.movers[name], VERBS["=="], *options)
            case tree.Comparison(operands=[tree.Name(name=name), value], signs=["==" | "!=" as sign]):
                if name in self.movers and not (isinstance(value, tree.Name) and value.name in self.movers):
                    return (self.movers[name], VERBS[sign], *self._value(value))
                if name in self.movers:
                    return (f"the two play {'alike' if sign == '==' else 'differently'}",)
                return (*self._value(test.operands[0]), " = " if sign == "==" else " ≠ ", *self._value(value))
            case tree.Comparison(
                operands=[tree.Call(function="count", operands=[inner]), tree.Number() as least], signs=[">"]
            ):
                if not least.value:
                    who, *rest = said = self.condition(inner)
                    return (f"some {who}", *rest) if who in self.movers.values() else (*said, " for some member")
        try:
            if not {*tree.names_in([test])} & {*self.labels, *self.movers}:
                return (AsTyped().statement(test),)
        except NotWrittenError:
            pass
        return (typeset(self.code(test.place)),)

    def _value(self, value: tree.Expression) -> Prose:
        text = value.text if isinstance(value, tree.Text) else self.code(value.place).strip()
        try:
            return (text,) if text in self.labels else (AsTyped().expression(value, {}),)
        except NotWrittenError:
            return (typeset(text),)


def _conjunction(test: tree.Expression) -> tree.Expression | None:
    """Without the brackets round it."""
    inner = test.operands[0] if isinstance(test, tree.Brackets) and len(test.operands) == 1 else test
    return inner if isinstance(inner, tree.Logic) and inner.word == "and" else None


def typeset(condition: str) -> str:
    return condition.replace("==", "=").replace("!=", "≠").replace("<=", "≤").replace(">=", "≥")
