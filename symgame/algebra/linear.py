"""The variables in which a cell is linear, solved together once the other variables have values."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from symgame.algebra.formula import ONE, ZERO, Formula, Terms, Variables, factors_of, variables_of
from symgame.algebra.region import Cell, Condition, Signs
from symgame.algebra.roots import Point, reduced, sign_at
from symgame.algebra.simplex import CONSTANT, Contradiction, Row, Solution, solve_in_fractions, solve_linear
from symgame.algebra.variables import Kind, Variable


@lru_cache(maxsize=1 << 14)
def _products(polynomial: Formula) -> frozenset[tuple[Variable, Variable]]:
    """The pairs of variables that some term multiplies."""
    if polynomial.degree() < 2:
        return frozenset()
    pairs = set()
    for powers, _ in polynomial.terms():
        present = [(variable, n) for variable, n in zip(polynomial.variables, powers) if n]
        pairs |= {(a, b) for a, n in present for b, _ in present if a != b or n > 1}
    return frozenset(pairs)


def linear_variables(cell: Cell) -> Variables:
    """Real variables in which all the conditions are jointly linear, taken greedily from the last."""
    multiplied: dict[Variable, set[Variable]] = {}
    for polynomial, _ in cell:
        for a, b in _products(polynomial):
            multiplied.setdefault(a, set()).add(b)
    chosen: set[Variable] = set()
    for variable in reversed(variables_of(condition.polynomial for condition in cell)):
        partners = multiplied.get(variable, set())
        if variable.kind >= Kind.REAL and variable not in partners and not partners & chosen:
            chosen.add(variable)
    return tuple(sorted(chosen))


@lru_cache(maxsize=1 << 14)
def _linear_parts(polynomial: Formula, unknowns: Variables) -> tuple[Formula, ...]:
    """The constant, and then each unknown's coefficient."""
    places = [polynomial.variables.index(variable) for variable in unknowns]
    rest = [i for i in range(len(polynomial.variables)) if i not in places]
    parts: list[Terms] = [[] for _ in range(1 + len(unknowns))]
    for powers, coefficient in polynomial.terms():
        part = next((part for part, i in enumerate(places, 1) if powers[i]), 0)
        parts[part].append((tuple(powers[i] for i in rest), coefficient))
    others = tuple(polynomial.variables[i] for i in rest)
    return tuple(Formula.from_terms(others, terms) if others else Formula(sum(c for _, c in terms)) for terms in parts)


def components(conditions: Iterable[Condition], links: frozenset[Variable] | None = None) -> list[Cell]:
    """Groups of conditions that share no letter with each other, or none of `links` if it is given."""
    groups: list[tuple[set[Variable], list[Condition]]] = []
    for condition in conditions:
        letters = set(condition.polynomial.letters if links is None else links & {*condition.polynomial.variables})
        joined = [group for group in groups if not letters.isdisjoint(group[0])]
        if not joined:
            groups.append((letters, [condition]))
            continue
        for other in joined[1:]:
            joined[0][0].update(other[0])
            joined[0][1].extend(other[1])
            groups.remove(other)
        joined[0][0].update(letters)
        joined[0][1].append(condition)
    return [tuple(sorted(members, key=lambda c: c.polynomial.key)) for _, members in groups]


class LinearSystem:
    """Conditions that are linear in the unknowns, with coefficients in the other variables."""

    def __init__(self, cell: Cell, unknowns: frozenset[Variable]) -> None:
        variables = variables_of(condition.polynomial for condition in cell)
        self.unknowns = [variable for variable in variables if variable in unknowns]
        self.others = [variable for variable in variables if variable not in unknowns]
        columns = {variable: i for i, variable in enumerate(self.unknowns)}
        self.convex: list[tuple[Row, Signs]] = []
        self.unequal: list[tuple[Formula, Row]] = []
        for polynomial, signs in cell:
            flip = signs in (Signs.LT, Signs.LE)
            own = tuple(variable for variable in polynomial.variables if variable in columns)
            parts = zip([CONSTANT, *map(columns.__getitem__, own)], _linear_parts(polynomial, own))
            row = {column: -part if flip else part for column, part in parts if part}
            if signs is Signs.NE:
                self.unequal.append((polynomial, row))
            else:
                self.convex.append((row, signs.mirrored if flip else signs))

    def solve(self, point: Point) -> Point | set[Formula]:
        """Values of the unknowns, or else polynomials in the other variables whose signs rule a solution out."""
        reasons: set[Formula] = set()
        pending = [self.convex]
        while pending:
            constraints = pending.pop()
            found = self._solve_convex(constraints, point)
            if isinstance(found, set):
                reasons |= found
                continue
            broken = next((row for f, row in self.unequal if sign_at(f, {**point, **found}) == 0), None)
            if broken is None:
                return found
            opposite = {column: -entry for column, entry in broken.items()}
            pending += [[*constraints, (row, Signs.GT)] for row in (opposite, broken)]
        return reasons

    def _solve_convex(self, constraints: Sequence[tuple[Row, Signs]], point: Point) -> Point | set[Formula]:
        result: Solution | Contradiction
        if all(variable in point and point[variable].number is not None for variable in self.others):
            numeric = [
                ({c: value for c, entry in row.items() if (value := entry.substitute(point).number)}, signs)
                for row, signs in constraints
            ]
            result = solve_in_fractions(numeric)
            if isinstance(result, Solution):
                return {v: Formula(result.values.get(i, 0)) for i, v in enumerate(self.unknowns)}
            if not self.others:
                return set()
            constraints = [constraints[i] for i in result.constraints]
        result = solve_linear(constraints, ONE, lambda entry: sign_at(entry, point))
        if isinstance(result, Contradiction):
            return {factor for entry in result.entries for factor in factors_of(entry)}
        return {v: reduced(result.values.get(i, ZERO).substitute(point)) for i, v in enumerate(self.unknowns)}
