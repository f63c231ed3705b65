"""The real solutions of rational equations that have finitely many complex ones.

A Gröbner basis (Buchberger's algorithm) turns the equations into linear algebra on the monomials that it cannot
reduce. If the powers of one linear form span those, every unknown is a polynomial in that form (the shape lemma).
So each solution is written with a single algebraic number, and signs at it are cheap.
"""

import heapq
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import le
from typing import TypeAlias

from flint import fmpq, fmpq_mat, fmpq_poly, fmpz_mpoly, fmpz_mpoly_ctx, fmpz_mpoly_vec

from symgame.algebra.formula import Formula, variables_of
from symgame.algebra.number_field import NumberField
from symgame.algebra.roots import Point, rational_polynomial_roots

Monomial: TypeAlias = tuple[int, ...]
Spend: TypeAlias = Callable[[int], None]

FORMS_TRIED = 3


def isolated_solutions(equations: Sequence[Formula], spend: Spend) -> list[Point] | None:
    """None if there are infinitely many complex solutions, or if no form that was tried tells them apart."""
    variables = variables_of(equations)
    context = fmpz_mpoly_ctx.get(("x", len(variables)), "degrevlex")
    basis = groebner_basis([context.from_dict(dict(f.terms(variables))) for f in equations], spend)
    if any(polynomial.is_constant() for polynomial in basis):
        return []
    leads = [_lead(polynomial) for polynomial in basis]
    if not all(any(lead[i] == sum(lead) for lead in leads) for i in range(len(variables))):
        return None
    quotient = _Quotient(basis, _standard_monomials(leads, spend), spend)
    for attempt in range(FORMS_TRIED):
        form = sum((x * (attempt * attempt + attempt) ** i for i, x in enumerate(context.gens())), context.constant(0))
        if (shape := quotient.shape(form)) is not None:
            eliminant, coordinates = shape
            return [
                {variable: field.formula([value]) for variable, value in zip(variables, coordinates)}
                for field in _real_fields(eliminant)
            ]
    return None


def groebner_basis(polynomials: list[fmpz_mpoly], spend: Spend) -> list[fmpz_mpoly]:
    """Pairs of least degree come first. Those with coprime leads, or that a third lead links, are skipped."""
    context = polynomials[0].context()
    found: list[fmpz_mpoly] = []
    leads: list[Monomial] = []
    active: list[int] = []
    pairs: set[tuple[int, int]] = set()
    queue: list[tuple[int, list[int], int, int]] = []

    def remainder(polynomial: fmpz_mpoly, divisors: Sequence[int]) -> fmpz_mpoly:
        spend(_cost_of_reducing(polynomial, [found[i] for i in divisors]))
        return _remainder(polynomial, fmpz_mpoly_vec([found[i] for i in divisors], context))

    waiting = polynomials[::-1]
    while waiting or pairs:
        if waiting:
            candidate = waiting.pop()
        else:
            *_, i, j = heapq.heappop(queue)
            pairs.remove((i, j))
            common = tuple(map(max, leads[i], leads[j]))
            others = (k for k, lead in enumerate(leads) if k not in (i, j) and _divides(lead, common))
            if any((min(i, k), max(i, k)) not in pairs and (min(j, k), max(j, k)) not in pairs for k in others):
                continue
            candidate = found[i].spoly(found[j])  # type: ignore[attr-defined]
        if (new := remainder(candidate, active)).is_zero():
            continue
        if new.is_constant():
            return [new]
        lead, place = _lead(new), len(found)
        spend(place // 20)
        for i, old in enumerate(leads):
            if any(map(min, old, lead)):
                pairs.add((i, place))
                heapq.heappush(queue, (*_rank(tuple(map(max, old, lead))), i, place))
        found.append(new)
        leads.append(lead)
        active = [*(i for i in active if not _divides(lead, leads[i])), place]
        for i in active[:-1]:  # reduced tails keep the coefficients short
            if found[i][lead]:
                found[i] = remainder(found[i], [k for k in active if k != i])
    return [found[i] for i in active]


def _remainder(polynomial: fmpz_mpoly, divisors: fmpz_mpoly_vec) -> fmpz_mpoly:
    rest: fmpz_mpoly = polynomial.reduction_primitive_part(divisors)  # type: ignore[attr-defined]
    return rest


def _cost_of_reducing(polynomial: fmpz_mpoly, divisors: Sequence[fmpz_mpoly]) -> int:
    words = 1 + max((int(f.leading_coefficient().bit_length()) for f in divisors), default=0) // 64
    return 1 + len(polynomial) * sum(map(len, divisors)) * words // 4_000_000


def _lead(polynomial: fmpz_mpoly) -> Monomial:
    return tuple(map(int, polynomial.monomial(0)))


def _rank(monomial: Monomial) -> tuple[int, list[int]]:
    return sum(monomial), [-power for power in reversed(monomial)]


def _divides(low: Monomial, high: Monomial) -> bool:
    return all(map(le, low, high))


def _standard_monomials(leads: list[Monomial], spend: Spend) -> list[Monomial]:
    """Those that no lead divides, with 1 first."""
    found = [(0,) * len(leads[0])]
    for monomial in found:
        spend(len(found) // 50)
        for i in range(len(monomial)):
            higher = (*monomial[:i], monomial[i] + 1, *monomial[i + 1 :])
            if higher not in found and not any(_divides(lead, higher) for lead in leads):
                found.append(higher)
    return found


@dataclass(frozen=True)
class _Quotient:
    """The polynomials modulo the equations, as vectors over the standard monomials."""

    basis: list[fmpz_mpoly]
    monomials: list[Monomial]
    spend: Spend

    def columns(self, polynomials: Sequence[fmpz_mpoly]) -> fmpq_mat:
        """flint scales a remainder to be primitive. A term in one more variable keeps track of the scale."""
        size = len(self.monomials[0])
        context = fmpz_mpoly_ctx.get(("x", size + 1), "degrevlex")
        *variables, marker = context.gens()
        divisors = fmpz_mpoly_vec([f.compose(*variables, ctx=context) for f in self.basis], context)
        rows = []
        for polynomial in polynomials:
            self.spend(_cost_of_reducing(self.basis[-1], self.basis))
            rest = _remainder(polynomial.compose(*variables, ctx=context) + marker, divisors)
            scale = fmpq(rest[(0,) * size + (1,)])
            rows.append([rest[(*monomial, 0)] / scale for monomial in self.monomials])
        return fmpq_mat(rows).transpose()

    def shape(self, form: fmpz_mpoly) -> tuple[fmpq_poly, list[fmpq_poly]] | None:
        """The form's own equation, and each variable as a polynomial in it; None if its powers span too little."""
        context, size = form.context(), len(self.monomials)
        times_form = self.columns([form * context.from_dict({monomial: 1}) for monomial in self.monomials])
        powers = [fmpq_mat(size, 1, [1, *[0] * (size - 1)])]
        for _ in range(size):
            powers.append(times_form * powers[-1])
            self.spend(size * size * _words(powers[-1]) // 5_000)
        self.spend(size**4 * _words(powers[-1]) // 800_000)
        wanted = [powers.pop().entries(), *self.columns(context.gens()).transpose().tolist()]
        try:
            solved = fmpq_mat([power.entries() for power in powers]).transpose().solve(fmpq_mat(wanted).transpose())
        except ZeroDivisionError:
            return None
        highest, *coordinates = map(fmpq_poly, solved.transpose().tolist())
        return fmpq_poly([0, 1]) ** size - highest, coordinates


def _words(vector: fmpq_mat) -> int:
    return 1 + max(int(entry.height_bits()) for entry in vector.entries()) // 64


def _real_fields(polynomial: fmpq_poly) -> Iterator[NumberField]:
    for factor, _ in polynomial.numer().factor()[1]:
        yield from map(NumberField, itertools.repeat(factor), range(len(rational_polynomial_roots(factor))))
