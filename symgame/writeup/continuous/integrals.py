"""An expected payoff as a sum of integrals over an unseen draw."""

from collections.abc import Sequence

from symgame.algebra import ZERO, Formula, Region, Variable
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import added
from symgame.calculus.functions import depends_on, derivative
from symgame.render.document import Math
from symgame.working.continuous.areas import Area
from symgame.writeup.continuous.phrases import interval, times
from symgame.writeup.textbook.formulas import written


def integral(
    integrand: n.Expression, variable: Variable, low: Formula | None, high: Formula | None, given: Region
) -> n.Integral:
    """A draw named d runs under another letter, since dd cannot be read."""
    whole = n.Integral(integrand, n.Letter(variable.name), *interval(low, high, given))
    if variable.name != "d":
        return whole
    taken = {letter.name for letter in given.variables}
    n.rewritten(whole, lambda part: taken.add(part.name) if isinstance(part, n.Letter) else None)
    dummy = n.Letter(next((name for name in "txuz" if name not in taken), "τ"))
    renamed: n.Integral = n.rewritten(whole, lambda part: dummy if part == whole.variable else None)
    return renamed


def integrated(areas: Sequence[Area], value: n.Expression, given: Region, types: Sequence[Variable] = ()) -> Math:
    def inside(integrand: Formula) -> n.Expression:
        """With the mover's own type as a term apart, as in v − (b + s)/2."""
        own = sum((derivative(integrand, v) * Formula(v) for v in types), ZERO)
        if not own or len(own.variables) > 1 or depends_on(integrand - own, types):
            return written(integrand, given)
        parts = sorted((own, integrand - own), key=lambda part: isinstance(written(part, given), n.Negative))
        return added(written(part, given) for part in parts if part)

    parts: list[n.Expression] = [
        integral(times(inside(amount), written(density, given)), variable, low, high, given)
        for amount, density, variable, low, high in areas
    ]
    return Math(n.relation(n.sum_of(parts), "=", value) if parts else value)
