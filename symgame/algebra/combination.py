"""A proof that a cell is empty: products of its conditions, none negative, that add up to something negative.

Each letter is measured from a bound, so that no monomial is negative. With the monomials as unknowns
of their own, the products are linear inequalities, and the proof is that these have no solution
(Handelman 1988; Sherali and Adams 1990). A large system is first thinned in floats; the verdict is exact.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from flint import fmpq, fmpz_mpoly

from symgame.algebra.box import Box
from symgame.algebra.formula import Formula, ring, variables_of
from symgame.algebra.region import Cell, Signs
from symgame.algebra.simplex import CONSTANT, Contradiction, solve_in_fractions
from symgame.algebra.variables import Kind

HIGHEST_DEGREE = 5
MOST_PRODUCTS = 3000
MOST_ENTRIES_WITHOUT_FLOATS = 1500

Fact = tuple[fmpz_mpoly, Signs]  # GE or GT


def is_contradictory(cell: Cell, box: Box) -> bool:
    """True only if that is proved. The cell has no algebraic number.

    Up to three letters a covering is about as quick as the products of high degree, so only the low ones are tried.
    """
    degree = max(condition.polynomial.degree() for condition in cell)
    has_many_letters = len(variables_of(condition.polynomial for condition in cell)) > 3
    degrees = {min(degree, 2), *([degree, degree + 1] if has_many_letters and degree <= HIGHEST_DEGREE else [])}
    return any(_refutes(cell, box, degree) for degree in sorted(degrees))


def _refutes(cell: Cell, box: Box, degree: int) -> bool:
    variables = variables_of(condition.polynomial for condition in cell)
    shifts = {}
    for variable in variables:
        low, high = box.get(variable, (None, None))
        if low:
            shifts[variable] = low.value + Formula(variable)
        elif high:
            shifts[variable] = high.value - Formula(variable)
        else:
            return False
    facts: list[Fact] = []
    for polynomial, signs in cell:
        is_whole = all(variable.kind is Kind.WHOLE for variable in polynomial.variables)
        for side, excluded in ((polynomial, -1), (-polynomial, 1)):
            if not signs.allows(excluded) and polynomial.degree() <= degree:
                gap = side - 1 if is_whole and not signs.allows(0) else side
                strength = Signs.GE if is_whole or signs.allows(0) else Signs.GT
                facts.append((gap.substitute(shifts).top_in(variables), strength))
    facts = [(polynomial, signs) for polynomial, signs in facts if _says_something(polynomial, signs)]
    facts += [(letter, Signs.GE) for letter in ring(len(variables)).gens()]
    facts = list({(str(polynomial), signs): (polynomial, signs) for polynomial, signs in facts}.values())
    products = list(itertools.islice(_products(facts, degree), MOST_PRODUCTS))
    columns = {(0,) * len(variables): CONSTANT}
    rows = [
        ({columns.setdefault(powers, len(columns) - 1): fmpq(c) for powers, c in polynomial.terms()}, signs)
        for polynomial, signs in products
        if _says_something(polynomial, signs)
    ]
    if len(rows) * len(columns) > MOST_ENTRIES_WITHOUT_FLOATS:
        rows = [rows[i] for i in _likely_proof(rows, len(columns) - 1)]
    used = sorted({column for row, _ in rows for column in row} - {CONSTANT})
    rows += [({column: fmpq(1)}, Signs.GE) for column in used]
    return isinstance(solve_in_fractions(rows), Contradiction)


def _says_something(polynomial: fmpz_mpoly, signs: Signs) -> bool:
    return signs is Signs.GT or min(polynomial.coeffs(), default=0) < 0


def _products(facts: Sequence[Fact], degree: int) -> Iterator[Fact]:
    """Those with the fewest factors first."""
    level = [(i, *fact) for i, fact in enumerate(facts) if fact[0].total_degree() > 0]
    yield from (fact for fact in facts if fact[0].total_degree() <= 0)
    degrees = [int(polynomial.total_degree()) for polynomial, _ in facts]
    while level:
        yield from ((polynomial, signs) for _, polynomial, signs in level)
        level = [
            (j, polynomial * facts[j][0], signs.either(facts[j][1]))
            for i, polynomial, signs in level
            for room in [degree - polynomial.total_degree()]
            for j in range(i, len(facts))
            if 0 < degrees[j] <= room
        ]


def _likely_proof(rows: Sequence[tuple[dict[int, Any], Signs]], width: int) -> list[int]:
    """The rows that a linear program in floats combines into a contradiction; none if it finds no such rows."""
    from symgame.algebra.float_program import maximise

    # The weights leave no monomial positive; and the constant, less the weights on strict rows, is below zero.
    constant, strict = width + 1, width + 2
    table: list[tuple[int, int, float]] = [(strict, 0, -1)]
    for i, (row, signs) in enumerate(rows, 1):
        largest = max(map(abs, row.values()), default=fmpq(1))
        table += [(constant if c == CONSTANT else c + 1, i, float(-entry / largest)) for c, entry in row.items()]
        table += [(0, i, -1), (strict, i, float(-row.get(CONSTANT, 0) / largest) + (signs is Signs.GT))]
    optimum = maximise(table, width + 3, len(rows) + 1)
    return [] if optimum is None else [i for i, weight in enumerate(optimum.values) if weight > 0]
