"""Mathematics as it is written down: terms in a fixed order, nothing simplified, no brackets yet.

`tidy` and `readable` write formulas and regions this way, `symbolic` converts to and from SymPy,
and every printer walks these nodes, so the terminal, JSON and LaTeX agree on each form.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, TypeAlias


@dataclass(frozen=True)
class Number:
    """A whole number, never negative: −1/2 is Negative(Quotient(Number(1), Number(2)))."""

    value: int


@dataclass(frozen=True)
class Rounded:
    """A decimal that stands beside an exact value, such as 0.6193 or 1.2e-07. It has no sign."""

    digits: str


@dataclass(frozen=True)
class Letter:
    name: str


@dataclass(frozen=True)
class Negative:
    operand: Expression


@dataclass(frozen=True)
class Sum:
    """A Negative among the terms is subtracted. A Sum among them keeps its brackets."""

    terms: tuple[Expression, ...]


@dataclass(frozen=True)
class Product:
    factors: tuple[Expression, ...]


@dataclass(frozen=True)
class Quotient:
    top: Expression
    bottom: Expression


@dataclass(frozen=True)
class Power:
    base: Expression
    exponent: int


@dataclass(frozen=True)
class SquareRoot:
    operand: Expression


@dataclass(frozen=True)
class HigherRoot:
    """The cube root, or a higher one, of what is not negative."""

    operand: Expression
    degree: int


@dataclass(frozen=True)
class Root:
    """The `position`-th real root, from 0, of a polynomial of degree three or more (constant term first)."""

    polynomial: tuple[int, ...]
    position: int


@dataclass(frozen=True)
class Call:
    """Such as min(a, b) or abs(a)."""

    function: str
    arguments: tuple[Expression, ...]


@dataclass(frozen=True)
class Raised:
    """A power whose exponent is a formula."""

    base: Expression
    exponent: Expression


@dataclass(frozen=True)
class Infinity:
    pass


@dataclass(frozen=True)
class Integral:
    """It appears in the working, and never in a result."""

    integrand: Expression
    variable: Letter
    low: Expression
    high: Expression


@dataclass(frozen=True)
class Applied:
    """A function that the text has named, or its derivative, such as β′(v)."""

    function: Letter
    arguments: tuple[Expression, ...]
    is_derivative: bool = False


@dataclass(frozen=True)
class Label:
    """An action's label, where it stands as a value. It is users' text."""

    text: str


@dataclass(frozen=True)
class Piecewise:
    """The value of the first case that holds. The last one holds wherever the others do not."""

    cases: tuple[tuple[Expression, Statement], ...]


Expression: TypeAlias = (
    Number | Rounded | Letter | Negative | Sum | Product | Quotient | Power | SquareRoot | HigherRoot | Root | Call
) | (Raised | Infinity | Label | Piecewise | Integral | Applied)
# These need brackets as the base of a power.
COMPOUND = (Sum, Negative, Product, Quotient, Power, SquareRoot, HigherRoot, Raised, Piecewise)


@dataclass(frozen=True)
class Chain:
    """Such as 1/2 ≤ p ≤ 4/5. Between each two operands stands one of < ≤ = ≠ ≥ > ≈."""

    operands: tuple[Expression, ...]
    signs: tuple[str, ...]


@dataclass(frozen=True)
class Within:
    """Such as x ∈ [0, 1/2)."""

    member: Expression
    low: Expression
    high: Expression
    includes_low: bool = True
    includes_high: bool = True


@dataclass(frozen=True)
class AllOf:
    """With no parts it is true, and reads "always"."""

    parts: tuple[Statement, ...]


@dataclass(frozen=True)
class AnyOf:
    """With no parts it is false, and reads "never"."""

    parts: tuple[Statement, ...]


Statement: TypeAlias = Chain | Within | AllOf | AnyOf
Notation: TypeAlias = Expression | Statement

ALWAYS = AllOf(())
NEVER = AnyOf(())


def relation(left: Expression, sign: str, right: Expression) -> Chain:
    return Chain((left, right), (sign,))


def identity(written: Expression, value: Expression) -> Expression | Chain:
    """written = value; or just the value, if the two are the same product."""
    return value if powers_in(written) == powers_in(value) else relation(written, "=", value)


def powers_in(expression: Expression) -> Counter[Expression]:
    """The factors as they are written, each with its exponent. A minus sign is the factor −1."""
    parts: list[tuple[Expression, int]]
    match expression:
        case Number(1):
            parts = []
        case Negative(Number(1)):
            return Counter([expression])
        case Negative(operand):
            parts = [(fraction(-1), 1), (operand, 1)]
        case Product(factors):
            parts = [(factor, 1) for factor in factors]
        case Quotient(top, bottom):
            parts = [(top, 1), (bottom, -1)]
        case Power(base, exponent) if not isinstance(base, Number):
            parts = [(base, exponent)]
        case _:
            return Counter([expression])
    powers: Counter[Expression] = Counter()
    for part, times in parts:
        powers.update({factor: power * times for factor, power in powers_in(part).items()})
    return powers


def fraction(top: int, bottom: int = 1) -> Expression:
    size = Number(abs(top)) if bottom == 1 else Quotient(Number(abs(top)), Number(bottom))
    return Negative(size) if top < 0 else size


def sum_of(terms: list[Expression]) -> Expression:
    return Sum(tuple(terms)) if len(terms) > 1 else terms[0] if terms else Number(0)


def positive_first(terms: Sequence[Expression]) -> Expression:
    """Their sum, with the first term that is not subtracted in front."""
    first = next((i for i, term in enumerate(terms) if not isinstance(term, Negative)), 0)
    return sum_of([terms[first], *terms[:first], *terms[first + 1 :]])


def product_of(factors: list[Expression]) -> Expression:
    return Product(tuple(factors)) if len(factors) > 1 else factors[0] if factors else Number(1)


def all_of(parts: list[Statement]) -> Statement:
    flat = [inner for part in parts for inner in (part.parts if isinstance(part, AllOf) else (part,))]
    return flat[0] if len(flat) == 1 else AllOf(tuple(flat))


def any_of(parts: list[Statement]) -> Statement:
    flat = [inner for part in parts for inner in (part.parts if isinstance(part, AnyOf) else (part,))]
    return flat[0] if len(flat) == 1 else AnyOf(tuple(flat))


def rewritten(value: Any, change: Callable[[Any], Any | None]) -> Any:
    """A copy of notation, or of any nest of tuples and frozen dataclasses, in which `change` replaces parts.

    Where `change` gives None, the part stays and its own parts are looked at.
    """
    if (changed := change(value)) is not None:
        return changed
    if type(value) is tuple:
        return tuple(rewritten(part, change) for part in value)
    if is_dataclass(value) and not isinstance(value, type):
        return type(value)(*(rewritten(getattr(value, field.name), change) for field in fields(value)))
    return value
