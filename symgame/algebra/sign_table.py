"""The exact signs of many polynomials in one letter, and arithmetic at their roots.

The roots cut the line into cells: cell 2k is the open interval below root k, and cell 2k + 1 is that
root. A set of cells is a mask, so that every later question about signs is an operation on bits.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from flint import arb, fmpq, fmpq_poly, fmpz_mpoly, fmpz_poly

from symgame.algebra import Formula, Region, Signs, Variable, intersection, union, unknown, where
from symgame.algebra.formula import ring
from symgame.algebra.roots import by_value, root

Cells: TypeAlias = int
_UNUSED = unknown("x", 0)


def dense(polynomial: fmpz_mpoly) -> fmpz_poly:
    return fmpz_poly([polynomial[n,] for n in range(polynomial.total_degree() + 1)])


@dataclass(frozen=True, eq=False)
class Threshold:
    """A real root of an irreducible polynomial. A number made from it is a polynomial, reduced by that one."""

    polynomial: fmpz_poly
    position: int

    @cached_property
    def value(self) -> Formula:
        return root(tuple(map(int, self.polynomial.coeffs())), self.position)

    @cached_property
    def modulus(self) -> fmpq_poly:
        return fmpq_poly(self.polynomial)

    def inverse(self, number: fmpq_poly) -> fmpq_poly:
        return (number % self.modulus).xgcd(self.modulus)[1]

    @cached_property
    def _in_its_variable(self) -> fmpq_poly:
        """A quadratic root is written with a square root, and any other is a variable itself."""
        top, bottom = self.value.in_ring(self.value.variables)
        return fmpq_poly(dense(top)) / bottom.leading_coefficient()

    def number(self, formula: Formula) -> fmpq_poly:
        """The value of a formula in the letter."""
        if formula.number is not None:
            return fmpq_poly([formula.number])
        top, bottom = (fmpq_poly(dense(part)) for part in formula.in_ring(formula.variables))
        return top / bottom[0] if bottom.degree() < 1 else top * self.inverse(bottom)

    def formula(self, coefficients: Sequence[fmpq_poly], letter: Variable = _UNUSED) -> Formula:
        """The polynomial in a letter with these numbers as its coefficients, the constant term first."""
        numbers = [number % self.modulus for number in coefficients]
        if numbers[0].degree() < 1 and not any(numbers[1:]):
            return Formula(numbers[0][0])
        roots = self.value.variables
        numbers = [number(self._in_its_variable) for number in numbers] if roots else numbers
        bottom = numbers[0].denom()
        for number in numbers[1:]:
            bottom = bottom.lcm(number.denom())
        terms = {
            (*[n] * len(roots), power): coefficient
            for power, number in enumerate(numbers)
            for n, coefficient in enumerate((number * bottom).numer().coeffs())
        }
        context = ring(len(roots) + 1)
        return Formula.from_flint((*roots, letter), context.from_dict(terms), context.constant(bottom))


class Line:
    def __init__(self, letter: Variable, polynomials: Iterable[fmpz_mpoly]) -> None:
        self.letter = letter
        distinct = {name: dense(f) for name, f in {str(f): f for f in polynomials}.items()}
        factored = {name: [(str(factor), factor, n) for factor, n in f.factor()[1]] for name, f in distinct.items()}
        factors = {name: factor for parts in factored.values() for name, factor, _ in parts}
        rising = _rising(factors)
        self.thresholds = [threshold for _, threshold in rising]
        self.everywhere = (2 << 2 * len(self.thresholds)) - 1
        self.points = self.everywhere // 3
        self.intervals = self.everywhere ^ self.points
        roots: dict[str, list[Cells]] = {name: [] for name in factors}
        for place, (name, _) in enumerate(rising):
            roots[name].append(2 << 2 * place)
        self._signs: dict[str, tuple[Cells, Cells]] = {}
        for name, polynomial in distinct.items():
            positive = self.everywhere if polynomial.leading_coefficient() > 0 else 0
            zero = 0 if polynomial else self.everywhere
            for factor, _, exponent in factored[name]:
                for cell in roots[factor]:
                    positive, zero = positive ^ (cell - 1 if exponent % 2 else 0), zero | cell
            self._signs[name] = positive & ~zero, zero

    def signs(self, polynomial: fmpz_mpoly) -> tuple[Cells, Cells]:
        """The cells where one of the line's polynomials is positive, and those where it is zero."""
        return self._signs[str(polynomial)]

    def cells(self, region: Region) -> Cells:
        """For a region whose polynomials are among the line's."""
        found = 0
        for cell in region.cells:
            cells = self.everywhere
            for polynomial, allowed in cell:
                positive, zero = self.signs(polynomial.top_in((self.letter,)))
                cells &= sum(
                    own for sign, own in enumerate((~(positive | zero), zero, positive), -1) if allowed.allows(sign)
                )
            found |= cells
        return found

    def threshold(self, cell: Cells) -> Threshold:
        return self.thresholds[cell.bit_length() // 2 - 1]

    def closure(self, cells: Cells) -> Cells:
        intervals = cells & self.intervals
        return (cells | intervals << 1 | intervals >> 1) & self.everywhere

    def region(self, cells: Cells, domain: Cells) -> Region:
        """These cells, with no bound that the domain already gives. It is to be read inside the domain."""
        return union(self._run(*ends, domain) for ends in self._runs(cells & domain, domain))

    def _runs(self, cells: Cells, domain: Cells) -> Iterator[tuple[Cells, Cells]]:
        """The first and last of each run of the cells that no other cell of the domain breaks."""
        while cells:
            first = cells & -cells
            others = domain & ~cells & -first
            run = cells & (others & -others) - 1
            yield first, 1 << run.bit_length() - 1
            cells ^= run

    def _run(self, first: Cells, last: Cells, domain: Cells) -> Region:
        if first == last and first & self.points and first != domain:
            return self._beside(first, Signs.EQ)
        bounds = []
        if domain & first - 1:
            bounds.append(self._beside(first, Signs.GE) if first & self.points else self._beside(first >> 1, Signs.GT))
        if domain >> last.bit_length():
            bounds.append(self._beside(last, Signs.LE) if last & self.points else self._beside(last << 1, Signs.LT))
        return intersection(bounds)

    def _beside(self, cell: Cells, signs: Signs) -> Region:
        return where(Formula(self.letter) - self.threshold(cell).value, signs)


def bounds_of(region: Region, letter: Variable) -> list[fmpz_mpoly]:
    return [condition.polynomial.top_in((letter,)) for cell in region.cells for condition in cell]


def _rising(factors: dict[str, fmpz_poly]) -> list[tuple[str, Threshold]]:
    """Different factors have different roots, so balls that do not overlap settle the order."""
    balls = [(ball, name, i) for name, factor in factors.items() for i, ball in enumerate(_real_roots(factor))]
    balls.sort(key=lambda root: float(root[0]))
    roots = [(name, Threshold(factors[name], i)) for _, name, i in balls]
    if all(low[0] < high[0] for low, high in itertools.pairwise(balls)):
        return roots
    return sorted(roots, key=lambda root: by_value(root[1].value))


def _real_roots(factor: fmpz_poly) -> list[arb]:
    """Rising, for an irreducible polynomial that leads with a plus."""
    if factor.degree() == 1:
        return [arb(fmpq(-factor[0], factor[1]))]
    if factor.degree() == 2:
        c, b, a = factor.coeffs()
        square = b * b - 4 * a * c
        return [(side * arb(square).sqrt() - b) / (2 * a) for side in (-1, 1)] if square > 0 else []
    roots: list[Any] = factor.complex_roots()
    return [value.real for value, _ in roots if value.imag.is_zero()]
