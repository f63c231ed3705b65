"""Claims about formulas that may hold roots, logarithms and powers. Each is proved as it is made.

Making one raises `Undecided` if the proof fails.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from symgame.algebra import Cell, Formula, Region, Signs, Undecided, Variable, intersection, is_empty, without
from symgame.calculus.equations import solutions
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.signs import holds, known, with_values
from symgame.working.claims import Fact, Rearrangement, Relation


def never(region: Region) -> bool:
    """Whether the region is proved to be empty."""
    return is_empty(known(region))


def covers(cover: Region, region: Region) -> bool:
    return never(without(region, cover))


def region_of(relation: Relation) -> Region:
    return holds(relation.gap, relation.signs)


def always(formula: Formula, signs: Signs, given: Region) -> bool:
    try:
        return never(given & holds(formula, signs.complement))
    except Undecided:
        return False


@dataclass(frozen=True)
class Inequality(Fact):
    def __post_init__(self) -> None:
        if not always(self.relation.gap, self.relation.signs, self.given):
            raise Undecided


def proved(left: Formula, options: Iterable[Signs], right: Formula, given: Region) -> Inequality | None:
    """The first of the comparisons that holds throughout."""
    found = (signs for signs in options if always(left - right, signs, given))
    return next((Inequality(given, Relation(left, signs, right)) for signs in found), None)


@dataclass(frozen=True)
class Equations(Rearrangement):
    """On `given`, each line has the solutions of the first."""

    def __post_init__(self) -> None:
        if not all(_same_solutions(self.lines[0], line, self.given) for line in self.lines[1:]):
            raise Undecided


def _same_solutions(first: Relation, other: Relation, given: Region) -> bool:
    if all(always(factor, Signs.NE, given) for factor, _ in (first.gap / other.gap).factored()[1]):
        return True
    if all(always(a.gap, Signs.EQ, given & region_of(b)) for a, b in ((first, other), (other, first))):
        return True
    letter = other.left.variables[-1]
    if letter.call or other.left != Formula(letter) or substitute(first.gap, {letter: other.right}):
        return False
    roots = solutions(given & region_of(first), [letter], lambda _: None)
    return all(values.get(letter) == other.right for values, _ in roots)


@dataclass(frozen=True)
class Substitution:
    """A formula, values for some of its letters, and what it then comes to."""

    formula: Formula
    values: Mapping[Variable, Formula]
    result: Formula = field(init=False)

    def __post_init__(self) -> None:
        used = {v: x for v, x in self.values.items() if depends_on(self.formula, [v]) and x != Formula(v)}
        object.__setattr__(self, "values", used)
        object.__setattr__(self, "result", substitute(self.formula, used))


def graph(values: Mapping[Variable, Formula]) -> Region:
    """Where each variable has its value."""
    return intersection(holds(Formula(variable) - value, Signs.EQ) for variable, value in values.items())


def beside(cell: Cell, variable: Variable, point: Formula, side: int) -> Region:
    """Where all values just above the point (side 1) or just below it (−1) are proved to lie in the cell."""
    parts = []
    for polynomial, signs in cell:
        if not depends_on(polynomial, [variable]):
            parts.append(holds(polynomial, signs))
        elif signs is Signs.EQ:
            return Region.NOWHERE
        else:
            strict = signs.both(Signs.NE)
            entering = holds(polynomial, Signs.EQ) & holds(derivative(polynomial, variable) * side, strict)
            parts.append(with_values(holds(polynomial, strict) | entering, {variable: point}))
    return intersection(parts)
