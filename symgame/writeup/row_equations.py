"""Uses the equations in a row's condition to shorten its formulas: where a = b + c, the payoff a − b − c + d is d."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.algebra import Formula, Kind, Region, Signs, Variable, intersection, signs_on, union, where
from symgame.model.family import At, Family

Solution = dict[Variable, Formula]


def with_equations_used(family: Family[At], domain: Region) -> Family[At]:
    solutions = list(_solutions(family.when.equations, domain))
    if not solutions or family.radicals:
        return family

    def each(formulas: Sequence[Formula]) -> tuple[Formula, ...]:
        return tuple(_shortest(formula, solutions) for formula in formulas)

    play = {at: each(mix) for at, mix in family.play.items()}
    beliefs = {at: each(mix) for at, mix in family.beliefs.items()}
    return replace(family, play=play, beliefs=beliefs, payoffs=each(family.payoffs))


def shortened(formula: Formula, equations: Sequence[Formula], domain: Region) -> Formula:
    return _shortest(formula, list(_solutions(equations, domain)))


def with_equations_in_bounds(region: Region, known: Sequence[Formula] = ()) -> Region:
    """The region's inequalities, shortened by the equations of their cell and by those that are known."""
    cells = []
    for cell in region.cells:
        equations = [*known, *(polynomial for polynomial, signs in cell if signs is Signs.EQ)]
        # Dividing by a letter would bring its sign into the inequality.
        solutions = [
            one for one in _solutions(equations, Region.EVERYWHERE) if all(f.is_polynomial for f in one.values())
        ]
        bounds = (where(f if signs is Signs.EQ else _shortest(f, solutions), signs) for f, signs in cell)
        cells.append(intersection(bounds) if solutions else Region((cell,)))
    return region if cells == [Region((cell,)) for cell in region.cells] else union(cells)


def _solutions(equations: Sequence[Formula], domain: Region) -> Iterator[Solution]:
    """Each equation among the parameters, solved for each letter whose coefficient cannot vanish."""
    for equation in equations:
        if all(variable.kind in (Kind.WHOLE, Kind.REAL) for variable in equation.variables):
            for variable in reversed(equation.variables):
                rest, slope, *higher = equation.coefficients(variable)
                if not higher and not signs_on(slope, domain).allows(0):
                    yield {variable: -rest / slope}


def _shortest(formula: Formula, solutions: Sequence[Solution]) -> Formula:
    while True:
        usable = (
            one for one in solutions if one.keys() <= set(formula.variables) and formula.denominator.substitute(one)
        )
        shorter = min((formula.substitute(one) for one in usable), key=_terms, default=formula)
        if _terms(shorter) >= _terms(formula):
            return formula
        formula = shorter


def _terms(formula: Formula) -> tuple[int, int]:
    return formula.numerator.size + formula.denominator.size, len(formula.variables)
