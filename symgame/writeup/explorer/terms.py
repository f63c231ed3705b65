"""Formulas and regions as the data that a page computes with. `render/html/numbers.js` reads the terms."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from symgame.algebra import Condition, Formula, Region, Variable
from symgame.algebra.roots import enclosure, root
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import typeset
from symgame.algebra.writing.tidy import expanded
from symgame.calculus.functions import calls_in, depends_on
from symgame.render.constants import atoms
from symgame.render.document import Inline
from symgame.render.html.explorer import Boundary, Cells
from symgame.render.html.maths import Slot

BITS = 192
UNKNOWN = ["unknown"]


class OpenLetter(Exception):
    """The formula is not a number that the parameters determine."""


def term_of(expression: n.Notation, names: Sequence[str]) -> Any:
    def applied(operation: str, *parts: n.Expression) -> list[Any]:
        return [operation, *(term_of(part, names) for part in parts)]

    match expression:
        case n.Number():
            return typeset(expression)
        case n.Letter(name) if name in names:
            return names.index(name)
        case n.Root(polynomial, position):
            return ["between", *map(str, enclosure(root(polynomial, position), BITS))]
        case n.Negative(operand):
            return applied("negative", operand)
        case n.Sum(terms):
            return applied("sum", *terms)
        case n.Product(factors):
            return applied("product", *factors)
        case n.Quotient(top, bottom):
            return applied("quotient", top, bottom)
        case n.Power(base, exponent):
            return applied("power", base, n.fraction(exponent))
        case n.Raised(base, exponent):
            return applied("power", base, exponent)
        case n.SquareRoot(operand):
            return applied("power", operand, n.fraction(1, 2))
        case n.HigherRoot(operand, degree):
            return applied("power", operand, n.fraction(1, degree))
        case n.Call("log" | "exp" as function, (argument,)):
            return applied(function, argument)
    raise OpenLetter


def is_open(notation: Any, names: Sequence[str]) -> bool:
    """Whether it has a letter that is no parameter."""
    return any(isinstance(atom, n.Letter) and atom.name not in names for atom in atoms(notation))


def with_slots(content: Inline, names: Sequence[str]) -> Inline:
    """Each largest part of a formula that the parameters determine is left for the page to fill in."""

    def change(part: Any) -> Any:
        if isinstance(part.operand if isinstance(part, n.Negative) else part, n.Number):
            return part
        with suppress(OpenLetter):
            return Slot(term_of(part, names))
        if isinstance(part, n.Sum | n.Product):  # 2ax gets one slot, and so does a − c − x
            parts = part.terms if isinstance(part, n.Sum) else part.factors
            closed = tuple(each for each in parts if not is_open(each, names))
            if 1 < len(closed) < len(parts):
                rest = (each for each in parts if each not in closed)
                return type(part)(n.rewritten((type(part)(closed), *rest), change))
        return None

    found: Inline = n.rewritten(content, change)
    return found


@dataclass
class Boundaries:
    """The irreducible factors of all conditions, numbered, so that a page finds the sign of each only once."""

    parameters: Sequence[Variable]
    positions: dict[Formula, int] = field(default_factory=dict)

    def cells(self, region: Region) -> Cells:
        return [[self._condition(condition) for condition in cell] for cell in region.cells]

    def _condition(self, condition: Condition) -> tuple[list[int], int]:
        number, factors = condition.polynomial.factored()
        repeated = (factor for factor, exponent in factors for _ in range(2 - exponent % 2))
        signs = condition.signs if number > 0 else condition.signs.mirrored
        return [self.positions.setdefault(factor, len(self.positions)) for factor in repeated], int(signs)

    def listed(self) -> list[Boundary]:
        return [self._boundary(factor) for factor in self.positions]

    def _boundary(self, factor: Formula) -> Boundary:
        try:
            term = term_of(expanded(factor), [parameter.name for parameter in self.parameters])
        except OpenLetter:
            return Boundary(UNKNOWN, list(range(len(self.parameters))), [])
        functions = list(map(Formula, calls_in([factor])))
        own = [(i, v) for i, v in enumerate(self.parameters) if depends_on(factor, [v])]
        linear = [i for i, v in own if factor.degree(v) == 1 and not any(depends_on(f, [v]) for f in functions)]
        return Boundary(term, [i for i, _ in own], linear)
