"""The logarithm of what is not positive is −∞. It may be added and scaled, and must end as a worst payoff."""

from symgame.algebra import Formula, Signs
from symgame.calculus.functions import RUIN
from symgame.diagnostics import GameError, Place, mistake
from symgame.elaborate.scope import Scope
from symgame.model.game import Leaf

HINT = "keep what stands in the logarithm positive, with an open interval or an `if`"


def _refusal(what: str, place: Place) -> GameError:
    return mistake(f"a logarithm can be −∞, and {what}", place, HINT)


def check_finite(value: Formula, place: Place) -> None:
    """For the argument of a function, a divisor, or either part of a power."""
    if RUIN in value.variables:
        raise _refusal("then this has no value", place)


def check_sum(left: Formula, right: Formula, scope: Scope, place: Place) -> None:
    are_both = RUIN in left.variables and RUIN in right.variables
    if are_both and not scope.cases.always(left.derivative(RUIN) * right.derivative(RUIN), Signs.GT):
        raise _refusal("then this is ∞ − ∞", place)


def check_product(left: Formula, right: Formula, scope: Scope, place: Place) -> None:
    """A factor that is plainly 0 drops the logarithm, as when a weight is set to 0."""
    for ruinous, other in ((left, right), (right, left)):
        if RUIN in ruinous.variables and other:
            check_finite(other, place)
            if not scope.cases.always(other, Signs.NE):
                raise _refusal("its factor here can be 0", place)


def check_end(leaf: Leaf, better: int, scope: Scope, place: Place) -> None:
    weights = [payoff.derivative(RUIN) for payoff in leaf.payoffs if RUIN in payoff.variables]
    if not all(scope.cases.always(weight * better, Signs.GT) for weight in weights):
        raise _refusal("then a player gains without bound", place)
    if not weights and any(RUIN in report.variables for report in leaf.reports):
        raise _refusal("then a report has no value", place)
