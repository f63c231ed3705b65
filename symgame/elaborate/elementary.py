"""`sqrt`, `log`, `exp` and powers, each checked for a value on the whole domain.

A finite game may hold only the square roots of numbers. A game with intervals may hold them all.
"""

from math import prod

from symgame.algebra import ZERO, Formula, Signs, sign, square_root
from symgame.calculus import functions
from symgame.calculus.functions import RUIN
from symgame.diagnostics import Place, mistake, past_limit
from symgame.elaborate import ruin
from symgame.elaborate.scope import Scope, letters_of
from symgame.syntax import limits


def applied(function: str, argument: Formula, scope: Scope, place: Place) -> Formula:
    ruin.check_finite(argument, place)
    if function == "sqrt" and (argument.is_constant or not scope.cases.has_functions):
        return _square_root(argument, place)
    if not scope.cases.has_functions:
        hint = "declare its value as a parameter, or write it as a decimal"
        raise mistake(f"`{function}` can stand only in a game with an interval to pick from", place, hint)
    if function == "sqrt":
        return power(argument, Formula(1, 2), scope, place)
    if function == "exp":
        return functions.exp(argument)
    return functions.log(argument) if scope.cases.holds(argument, Signs.GT, place) else Formula(RUIN)


def power(base: Formula, exponent: Formula, scope: Scope, place: Place) -> Formula:
    """Under an exponent that need not be whole."""
    cases = scope.cases
    if (when := cases.failure(base, Signs.GE, scope.drawn, place)) is not None:
        hint = cases.mend((base, Signs.GE)) or "narrow the intervals, or take `max(0, …)` of it"
        raise mistake(f"this takes a root or a power of what is negative{when}", place, hint)
    if exponent.number is not None and exponent.number.q > limits.ROOT_DEGREE:
        hint = "round the exponent, or make it a parameter"
        raise past_limit(f"this exponent is a root past the limit of degree {limits.ROOT_DEGREE}", place, hint)
    is_plain_root = exponent.number is not None and exponent.number > 0
    if is_plain_root or cases.holds(base, Signs.GT, place):
        return functions.power(base, exponent)
    if (when := cases.failure(exponent, Signs.GT, scope.drawn, place)) is not None:
        hint = cases.mend((exponent, Signs.GT)) or "keep the base above zero, such as with an open interval"
        raise mistake(f"this raises zero to a power that is not positive{when}", place, hint)
    return ZERO


def _square_root(value: Formula, place: Place) -> Formula:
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
