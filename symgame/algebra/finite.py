"""The real solutions of a system that has finitely many, from a Gröbner basis.

Multiplying by a variable is a linear map on the polynomials modulo the system. If a combination t
of the variables has powers that span that space, then each variable is a polynomial in t, and the
solutions are the roots of t's characteristic polynomial (the shape lemma).
"""

import itertools
from collections.abc import Sequence
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mat, fmpq_poly, fmpz_mpoly_ctx, fmpz_mpoly_vec

from symgame.algebra.formula import Formula, total, variables_of
from symgame.algebra.roots import Point, rational_polynomial_roots, reduced
from symgame.algebra.variables import Kind

Monomial: TypeAlias = tuple[int, ...]

# The most polynomials, terms and coefficient bits that the basis may grow to.
BASIS_LIMITS = (400, 2_000, 20_000)


def finite_solutions(equations: Sequence[Formula]) -> list[Point] | None:
    """None if the solutions are not finitely many and simple, or the basis grows too large."""
    variables = variables_of(equations)
    if variables[0].kind is Kind.ROOT:
        return None
    # One more variable stands for the multiple that fraction-free reduction puts on a remainder.
    context = fmpz_mpoly_ctx.get(("x", len(variables) + 1), "degrevlex")
    system = [context.from_dict({(*powers, 0): c for powers, c in f.terms(variables)}) for f in equations]
    generators: Any = fmpz_mpoly_vec(system, context)  # flint's type stubs lack what follows
    basis, finished = generators.buchberger_naive(limits=BASIS_LIMITS)
    if not finished:
        return None
    basis = basis.autoreduction(groebner=True)
    leads = [tuple(map(int, basis[i].monomial(0)[:-1])) for i in range(len(basis))]
    if not all(any(sum(lead) == lead[i] for lead in leads) for i in range(len(variables))):
        return None
    standard = _standard_monomials(leads)
    if not standard:
        return []
    maps = [_multiplication(i, standard, basis, context) for i in range(len(variables))]
    for base in range(4):
        combination = sum((m * base**i for i, m in enumerate(maps[1:], 1)), maps[0])
        if (shape := _in_powers(combination, maps)) is not None:
            return [dict(zip(variables, point)) for point in _real_points(combination.charpoly(), shape)]
    return None


def _standard_monomials(leads: list[Monomial]) -> list[Monomial]:
    """Those that no leading monomial divides, with 1 first."""
    found: dict[Monomial, None] = {}
    pending = [(0,) * len(leads[0])]
    while pending:
        monomial = pending.pop()
        if monomial not in found and not any(all(map(int.__le__, lead, monomial)) for lead in leads):
            found[monomial] = None
            pending += [_times(monomial, i) for i in range(len(monomial))]
    return list(found)


def _times(monomial: Monomial, variable: int) -> Monomial:
    return tuple(power + (i == variable) for i, power in enumerate(monomial))


def _multiplication(
    variable: int, standard: list[Monomial], basis: fmpz_mpoly_vec, context: fmpz_mpoly_ctx
) -> fmpq_mat:
    marker = (*standard[0], 1)
    columns = []
    for monomial in standard:
        marked: Any = context.from_dict({(*_times(monomial, variable), 0): 1, marker: 1})
        terms = {tuple(map(int, powers)): c for powers, c in marked.reduction_primitive_part(basis).terms()}
        columns.append([fmpq(terms.get((*other, 0), 0), terms[marker]) for other in standard])
    return fmpq_mat(columns).transpose()


def _in_powers(combination: fmpq_mat, maps: list[fmpq_mat]) -> list[fmpq_poly] | None:
    """Each variable as a polynomial in the combination, if its powers span the space."""
    size = combination.nrows()
    one = fmpq_mat(size, 1, [1] + [0] * (size - 1))
    columns = itertools.accumulate(range(size - 1), lambda column, _: combination * column, initial=one)
    powers = fmpq_mat([column.entries() for column in columns]).transpose()
    if powers.rank() < size:
        return None
    return [fmpq_poly(powers.solve(multiplication * one).entries()) for multiplication in maps]


def _real_points(characteristic: fmpq_poly, shape: list[fmpq_poly]) -> list[list[Formula]]:
    points = []
    for factor, _ in characteristic.factor()[1]:
        remainders = [(polynomial % factor).coeffs() for polynomial in shape]
        for root in rational_polynomial_roots(factor.numer()):
            points.append([reduced(total(root**n * c for n, c in enumerate(terms))) for terms in remainders])
    return points
