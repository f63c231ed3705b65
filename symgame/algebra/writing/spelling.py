"""Notation on one line: typeset for people, or in Python's syntax for programs."""

import re
from decimal import Decimal

from flint import fmpq, fmpz

from symgame.algebra.roots import close_fraction, polynomial_in, root
from symgame.algebra.variables import unknown
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import expanded

SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉", "_")
NUMBERED = re.compile(r"([^\W_]+)(_[0-9]+)")
FLOAT_RANGE = fmpq(10) ** 300
PYTHON_SIGNS = {"≤": "<=", "≥": ">=", "=": "==", "≠": "!="}


def root_polynomial(number: n.Root, letter: str = "x") -> n.Expression:
    return expanded(polynomial_in(unknown(letter, 0), number.polynomial))


def rounded(value: float) -> n.Expression:
    """To four significant digits, or two decimal places if that says more."""
    digits = n.Rounded(f"{abs(value):.2f}".rstrip("0").rstrip(".") if 100 <= abs(value) < 1e12 else f"{abs(value):.4g}")
    return n.Negative(digits) if value < 0 else digits


def root_value(number: n.Root) -> n.Expression:
    middle = close_fraction(root(number.polynomial, number.position))
    if 1 / FLOAT_RANGE < abs(middle) < FLOAT_RANGE:
        return rounded(float(middle))
    digits = n.Rounded(f"{Decimal(abs(int(middle.p))) / int(middle.q):.3e}")
    return n.Negative(digits) if middle < 0 else digits


def typeset(notation: n.Notation) -> str:
    """Such as (4 − 5p)/(3(1 − p))."""
    match notation:
        case n.Number(value):
            return _digits(value)
        case n.Letter(name) if found := NUMBERED.fullmatch(name):
            return found[1] + found[2].translate(SUBSCRIPTS)
        case n.Rounded(text) | n.Letter(text):
            return text
        case n.Negative(operand):
            return "−" + _typeset_inside(operand, n.Sum, n.Negative)
        case n.Sum((first, *rest)):
            return _typeset_inside(first, n.Sum) + "".join(
                " − " + _typeset_inside(term.operand, n.Sum, n.Negative)
                if isinstance(term, n.Negative)
                else " + " + _typeset_inside(term, n.Sum)
                for term in rest
            )
        case n.Product(factors):
            return _side_by_side(factors)
        case n.Quotient(top, bottom):
            above = _typeset_inside(top, n.Sum, n.Quotient)
            return f"{above}/{_typeset_inside(bottom, n.Sum, n.Negative, n.Product, n.Quotient)}"
        case n.Power(base, exponent):
            inside = _typeset_inside(base, *n.COMPOUND)
            return inside + str(exponent).translate(SUPERSCRIPTS)
        case n.SquareRoot(operand):
            return "√" + _typeset_inside(operand, n.Sum, n.Negative, n.Product, n.Quotient, n.Power)
        case n.HigherRoot(operand, degree):
            return f"{_typeset_inside(operand, n.Sum, n.Negative, n.Product, n.Quotient, n.Power)}^(1/{degree})"
        case n.Root():
            return f"root({typeset(root_polynomial(notation))}, near {typeset(root_value(notation))})"
        case n.Raised(base, exponent):
            return f"{_typeset_inside(base, *n.COMPOUND)}^{_typeset_inside(exponent, *n.COMPOUND)}"
        case n.Infinity():
            return "∞"
        case n.Integral(integrand, variable, low, high):
            return f"∫[{typeset(low)},{typeset(high)}] {_typeset_inside(integrand, n.Sum)} d{typeset(variable)}"
        case n.Applied(function, arguments, is_derivative):
            return f"{typeset(function)}{'′' if is_derivative else ''}({', '.join(map(typeset, arguments))})"
        case n.Label(text):
            return text
        case n.Piecewise((*cases, (otherwise, _))):
            return (
                "".join(f"{typeset(value)} if {typeset(when)}, " for value, when in cases)
                + f"else {typeset(otherwise)}"
            )
        case n.Call("abs", (argument,)):
            return f"|{typeset(argument)}|"
        case n.Call(function, arguments):
            return f"{function}({', '.join(map(typeset, arguments))})"
        case n.Chain((first, *rest), signs):
            return typeset(first) + "".join(f" {sign} {typeset(operand)}" for sign, operand in zip(signs, rest))
        case n.Within(member, low, high, includes_low, includes_high):
            return f"{typeset(member)} ∈ {'(['[includes_low]}{typeset(low)}, {typeset(high)}{')]'[includes_high]}"
        case n.AllOf(parts):
            words = [_typeset_inside(part, n.AnyOf) for part in parts]
            return (" and " if len(words) == 2 else ", ").join(words) or "always"
        case n.AnyOf(parts):
            return " or ".join(_typeset_inside(part, n.AllOf) for part in parts) or "never"
    raise ValueError(f"{notation} is not complete")


def _typeset_inside(notation: n.Notation, *bracketed: type) -> str:
    return f"({typeset(notation)})" if isinstance(notation, bracketed) else typeset(notation)


def _side_by_side(factors: tuple[n.Expression, ...]) -> str:
    """A dot goes wherever two factors could be read as one: before a number, after 0 or 1, and beside a word."""
    text, closed = "", True
    for factor in factors:
        word = _typeset_inside(factor, n.Sum, n.Negative, n.Quotient)
        base = factor.base if isinstance(factor, n.Power | n.Raised) else factor
        is_long = isinstance(base, n.Call | n.Root) or (
            isinstance(base, n.Letter) and len(NUMBERED.sub(r"\1", base.name)) > 1
        )
        after_letter = bool(re.search(r"[^\W\d]$", text))
        needs_dot = word[0].isdigit() or text in ("0", "1") or not closed or (is_long and after_letter)
        text += f"·{word}" if text and needs_dot else word
        closed = not is_long and not isinstance(factor, n.SquareRoot | n.HigherRoot | n.Raised) and word[-1] != "%"
    return text


def python(notation: n.Notation) -> str:
    """Such as (4 - 5*p)/(3 - 3*p). The .game language reads it too."""
    match notation:
        case n.Number(value):
            return _digits(value)
        case n.Rounded(text) | n.Letter(text):
            return text
        case n.Negative(operand):
            return "-" + _python_inside(operand, n.Sum, n.Negative)
        case n.Sum((first, *rest)):
            return _python_inside(first, n.Sum) + "".join(
                " - " + _python_inside(term.operand, n.Sum, n.Negative)
                if isinstance(term, n.Negative)
                else " + " + _python_inside(term, n.Sum)
                for term in rest
            )
        case n.Product(factors):
            return "*".join(_python_inside(factor, n.Sum, n.Negative, n.Quotient) for factor in factors)
        case n.Quotient(top, bottom):
            above = _python_inside(top, n.Sum, n.Quotient)
            return f"{above}/{_python_inside(bottom, n.Sum, n.Negative, n.Product, n.Quotient)}"
        case n.Power(base, exponent):
            inside = python(base) if isinstance(base, n.SquareRoot) else _python_inside(base, *n.COMPOUND)
            return f"{inside}**{exponent}"
        case n.Raised(base, exponent):
            return f"{_python_inside(base, *n.COMPOUND)}**{_python_inside(exponent, *n.COMPOUND)}"
        case n.Infinity():
            return "inf"
        case n.Label(text):
            return repr(text)
        case n.Piecewise((*cases, (otherwise, _))):
            ways = (f"{_python_inside(value, n.Piecewise)} if {python(when)} else " for value, when in cases)
            return "".join(ways) + python(otherwise)
        case n.SquareRoot(operand):
            return f"sqrt({python(operand)})"
        case n.HigherRoot(operand, degree):
            return f"{_python_inside(operand, n.Sum, n.Negative, n.Product, n.Quotient, n.Power)}**(1/{degree})"
        case n.Root(_, position):
            return f"CRootOf({python(root_polynomial(notation))}, {position})"
        case n.Call(function, arguments):
            return f"{function}({', '.join(map(python, arguments))})"
        case n.Chain((first, *rest), signs):
            return python(first) + "".join(f" {PYTHON_SIGNS.get(s, s)} {python(o)}" for s, o in zip(signs, rest))
        case n.Within(member, low, high, includes_low, includes_high):
            return python(n.Chain((low, member, high), ("<≤"[includes_low], "<≤"[includes_high])))
        case n.AllOf(parts):
            return " and ".join(_python_inside(part, n.AnyOf) for part in parts) or "True"
        case n.AnyOf(parts):
            return " or ".join(map(python, parts)) or "False"
    raise ValueError(f"{notation} is not complete")


def _python_inside(notation: n.Notation, *bracketed: type) -> str:
    return f"({python(notation)})" if isinstance(notation, bracketed) else python(notation)


def _digits(value: int) -> str:
    # Python refuses to print very long integers, and flint does not.
    return str(fmpz(value))
