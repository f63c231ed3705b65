"""Makes families readable: closed forms for pinned variables, equations put into the formulas, and plain constants."""

from collections.abc import Iterable
from dataclasses import replace

from symgame.algebra import (
    ZERO,
    Formula,
    Kind,
    Region,
    equalities,
    factors_of,
    simplest,
    simplify,
)
from symgame.model.family import At, Family
from symgame.solve.closed_form import in_closed_form, with_plain_radicals
from symgame.solve.work import DEFAULT_BUDGET, SHARE_OF_ONE_SUPPORT


def tidied(families: Iterable[Family[At]], domain: Region, budget: int = DEFAULT_BUDGET) -> list[Family[At]]:
    share = budget // SHARE_OF_ONE_SUPPORT
    closed = [
        form for family in families for form in (in_closed_form(family, domain, share) if family.free else [family])
    ]
    return [with_standard_constants(_with_plain_payoffs(_with_equations(family, domain))) for family in closed]


def _with_equations(family: Family[At], domain: Region) -> Family[At]:
    """At p = 1/2 a payoff reads 7/2, not 5 - 3p; and a variable that `when` fixes is not free."""
    values = equalities(family.when)
    if not values:
        return family
    fixed = {variable: value for variable, value in values.items() if variable.kind is Kind.FREE}
    if fixed:  # what is left of the condition may turn out to fix a parameter
        when = simplify(family.when.substitute(fixed), domain)
        return _with_equations(replace(family.substitute(fixed), when=when), domain)
    return with_plain_radicals(family.substitute(values))


def _with_plain_payoffs(family: Family[At]) -> Family[At]:
    """A free variable leaves a payoff if its coefficient is zero by an equation that could not be solved."""
    zeros = set(family.when.equations)

    def plain(payoff: Formula) -> Formula:
        for variable in family.free:
            slope = payoff.derivative(variable).numerator
            if slope and variable not in payoff.denominator.variables and zeros.intersection(factors_of(slope)):
                payoff = payoff.substitute({variable: ZERO}) if payoff.degree(variable) == 1 else payoff
        return payoff

    return replace(family, payoffs=tuple(map(plain, family.payoffs))) if zeros else family


def with_standard_constants(family: Family[At]) -> Family[At]:
    def standard(formulas: tuple[Formula, ...]) -> tuple[Formula, ...]:
        return tuple(simplest(f) if f.variables and f.is_constant else f for f in formulas)

    if not any(formula.variables and formula.is_constant for formula in (*family.formulas(), *family.payoffs)):
        return family
    play, beliefs = ({at: standard(mix) for at, mix in part.items()} for part in (family.play, family.beliefs))
    return replace(family, play=play, beliefs=beliefs, payoffs=standard(family.payoffs))
