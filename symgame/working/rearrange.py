"""Solves one equation or inequality line by line, as it is done at a blackboard.

Clear the fractions, gather the terms in one letter on the left, and divide. A line is written only
if the sign of what it divides by is known; `Rearrangement` proves each of them again.
"""

from collections.abc import Sequence

from symgame.algebra import (
    ZERO,
    Formula,
    Kind,
    Region,
    Signs,
    Variable,
    common_factor,
    equalities,
    is_empty,
    product,
    reduced,
    signs_on,
    where,
)
from symgame.working.claims import Rearrangement, Relation


def rearranged(relation: Relation, given: Region, subject: Variable | None = None) -> Rearrangement:
    """The relation solved for `subject`, or else for the letter that leaves it shortest."""
    lines = [relation]
    if not relation.gap.is_constant:
        plain = cleared(relation, given)
        letters = [subject] if subject else _subjects(plain.gap)
        lines += next(filter(None, (_isolated(plain, letter, given) for letter in letters)), [plain])
    lines[1:-1] = [line for line in lines[1:-1] if line != relation.mirrored]
    return Rearrangement(given, tuple(dict.fromkeys(lines)))


def slope(formula: Formula, variable: Variable) -> Formula | None:
    """The variable's coefficient, if the formula is linear in it."""
    if formula.degree(variable) != 1 or variable in formula.denominator.variables:
        return None
    return formula.derivative(variable)


def can_divide(equation: Formula, variable: Variable, given: Region) -> bool:
    """Whether `equation` = 0 fixes the variable: it is linear in it, and fails wherever the coefficient vanishes."""
    coefficient = slope(equation, variable)
    return coefficient is not None and is_empty(given & where(coefficient, Signs.EQ) & where(equation, Signs.EQ))


def solved_parameters(condition: Region, given: Region) -> dict[Variable, Formula]:
    """What its equations give some parameters as: p = 1/2; or a = s/(1 − s), if `given` keeps that finite."""
    if (values := equalities(condition)) or len(condition.equations) != 1:
        return values
    (equation,) = condition.equations
    for letter in (letter for letter in reversed(equation.letters) if letter.kind is Kind.REAL):
        if (rate := slope(equation, letter)) is not None and signs_on(rate, given) in (Signs.LT, Signs.GT):
            return {letter: reduced(Formula(letter) - equation / rate)}
    return {}


def cleared(relation: Relation, given: Region) -> Relation:
    """All on the left, without the denominators and factors whose signs are known."""
    number, factors = relation.gap.factored()
    signs, kept = relation.signs, []
    for factor, exponent in factors:
        known = signs_on(factor, given)
        if known not in (Signs.LT, Signs.GT):
            kept.append(factor**exponent)
        elif known is Signs.LT and exponent % 2:
            number = -number
    if not kept:  # the sign is settled, and the factors show why
        return Relation(relation.gap, signs, ZERO)
    scale = abs(number) if len(kept) == len(factors) and relation.gap.denominator == 1 else 1
    return Relation(product(kept) * scale * (1 if number > 0 else -1), signs, ZERO)


def _subjects(gap: Formula) -> Sequence[Variable]:
    """A probability before a parameter. Among several parameters none stands out, so none is singled out."""
    linear = [letter for letter in reversed(gap.letters) if slope(gap, letter) is not None]
    unknowns = [letter for letter in linear if letter.kind is Kind.FREE]
    return unknowns or (linear if len(gap.letters) == 1 else [])


def _isolated(relation: Relation, letter: Variable, given: Region) -> list[Relation]:
    """The two lines a·x > b and x > b/a, or none if the sign of a is not known."""
    gap, signs, x = relation.gap, relation.signs, Formula(letter)
    coefficient = slope(gap, letter)
    if coefficient is None:
        return []
    known = signs_on(coefficient, given)
    if known not in (Signs.LT, Signs.GT) and not (signs is Signs.EQ and can_divide(gap, letter, given)):
        return []
    if known.within(Signs.LE) or (not known.within(Signs.GE) and coefficient.leading_sign < 0):
        gap, coefficient, signs = -gap, -coefficient, signs.mirrored
    rest = reduced(coefficient * x - gap)
    scale = common_factor([coefficient, rest]).denominator
    scale = scale if scale.number is not None else Formula(1)
    gathered = Relation(coefficient * x * scale, signs, rest * scale)
    solved = Relation(x, signs, reduced(rest / coefficient))
    return [gathered, solved] if rest else [solved]
