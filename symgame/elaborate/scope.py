"""The values that names have during a play, and the errors for a name that has none."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from symgame.algebra import Formula, Kind
from symgame.diagnostics import GameError, Place, mistake
from symgame.elaborate.cases import Cases, Drawn
from symgame.model.ending import Value as Value
from symgame.syntax.slips import quoted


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
    arguments: Mapping[str, Value] = field(default_factory=dict, kw_only=True)  # inside a function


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


def unset(name: str, place: Place) -> GameError:
    hint = f"give it one on every path to this line, such as with `let {name} = 0` before the first move"
    return mistake(f"{quoted(name)} has no value yet", place, hint)
