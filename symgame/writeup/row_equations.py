"""Uses the equations in a row's condition to shorten its formulas: where a = b + c, a payoff a − b − c + d is d."""

from collections.abc import Sequence
from dataclasses import replace

from symgame.algebra import Formula, Kind, Region, Signs, Variable, factors_of, intersection, union, where
from symgame.model.family import At, Family


def with_equations_used(family: Family[At]) -> Family[At]:
    equations = family.when.equations
    if not equations or family.radicals:
        return family

    def each(formulas: Sequence[Formula]) -> tuple[Formula, ...]:
        return tuple(shortened(formula, equations) for formula in formulas)

    play = {at: each(mix) for at, mix in family.play.items()}
    beliefs = {at: each(mix) for at, mix in family.beliefs.items()}
    return replace(family, play=play, beliefs=beliefs, payoffs=each(family.payoffs))


def with_equations_in_bounds(region: Region, known: Sequence[Formula] = ()) -> Region:
    """The region's inequalities, shortened by the equations of their cell and by those that are known."""
    cells = []
    for cell in region.cells:
        equations = [*known, *(polynomial for polynomial, signs in cell if signs is Signs.EQ)]
        bounds = [(f if signs is Signs.EQ else shortened(f, equations), signs) for f, signs in cell]
        cells.append(Region((cell,)) if bounds == list(cell) else intersection(where(*bound) for bound in bounds))
    return region if cells == [Region((cell,)) for cell in region.cells] else union(cells)


def without_zeros(terms: Sequence[Formula], equations: Sequence[Formula]) -> Sequence[Formula]:
    """Of the terms of a sum, those that the equations do not make vanish."""
    return [term for term in terms if set(equations).isdisjoint(factors_of(term.numerator))] or terms


def shortened(formula: Formula, equations: Sequence[Formula]) -> Formula:
    solutions = _solutions(equations)
    while True:
        usable = [{letter: value} for letter, value in solutions if letter in formula.variables]
        changed = (formula.substitute(values) for values in usable if formula.denominator.substitute(values))
        shorter = min(changed, key=_size, default=formula)
        if _size(shorter) >= _size(formula):
            return formula
        formula = shorter


def _solutions(equations: Sequence[Formula]) -> list[tuple[Variable, Formula]]:
    """Each equation among the parameters, solved for each letter that has a number for its coefficient."""
    found = []
    for equation in equations:
        if all(variable.kind in (Kind.WHOLE, Kind.REAL) for variable in equation.variables):
            for variable in reversed(equation.variables):
                rest, slope, *higher = equation.coefficients(variable)
                if not higher and slope.number is not None:
                    found.append((variable, -rest / slope))
    return found


def _size(formula: Formula) -> tuple[int, int]:
    """The terms of its factors, and then its letters."""
    return sum(factor.size for factor in factors_of(formula)), len(formula.variables)
