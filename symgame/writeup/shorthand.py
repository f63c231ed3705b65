"""Letters for long polynomials that recur in an answer, such as N = q + k, each defined once."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from symgame.algebra import (
    ZERO,
    Condition,
    Formula,
    Kind,
    Region,
    Signs,
    Variable,
    factors_of,
    intersection,
    parameter,
    product,
    reduced,
    signs_on,
    variables_of,
    where,
)
from symgame.algebra.box import box_of
from symgame.algebra.radicals import Radical
from symgame.algebra.writing.collecting import collected, effort
from symgame.algebra.writing.notation import Expression, Letter, Negative, Statement, Sum, any_of, fraction, relation
from symgame.algebra.writing.readable import Comparison, about_subject, chained, comparison, in_reading_order
from symgame.algebra.writing.tidy import added, length, over_its_root, tidy, with_radicals
from symgame.render.constants import atoms
from symgame.render.document import Block, Blocks, Explains, Grid, Heading, Lines, Math, Matrix, Paragraph

LETTERS = "FGHJKLMPQRSTUVWABCDE"
LONG = 12  # the ink of a polynomial that earns a letter if it recurs; twice that, if it has just two letters
VERY_LONG = 40  # and of one that earns it in a condition even if it does not
LONG_DIVISOR = 10  # and of a product that divides three formulas or more
LONG_RADICAND = 7
LONG_DENOMINATOR = 100
MANY_LETTERS = 7
MOST_TERMS_IN_BRACKETS = 4
GREEK = {"Δ": "Delta", "Γ": "Gamma", "Φ": "Phi", "Ψ": "Psi", "Ω": "Omega", "Λ": "Lambda", "Θ": "Theta"}


@dataclass(frozen=True)
class Shorthand:
    """Writes formulas and regions with the letters put in."""

    domain: Region
    sums: Mapping[Formula, Formula] = field(default_factory=dict)  # sums of counts, also where a number is added
    polynomials: Mapping[Formula, Formula] = field(default_factory=dict)  # a product among them is replaced whole
    brackets: tuple[Formula, ...] = ()  # among many letters, the short sums that terms are collected by
    denominator: int = 1  # a long one that numbers are written over, so that they can be compared

    def formula(self, formula: Formula, radicals: Mapping[Variable, Radical] | None = None) -> Expression:
        if (
            formula.number is not None
            and formula.number.q >= LONG_DENOMINATOR
            and self.denominator % formula.number.q == 0
        ):
            return fraction(int(formula.number * self.denominator), self.denominator)
        roots = {v: root._replace(radicand=self._shortened(root.radicand)) for v, root in (radicals or {}).items()}
        shortened = self._shortened(formula)
        special = over_its_root(shortened, roots) or self._collected(shortened)
        return with_radicals(special or tidy(shortened, self._domain_with_sums), roots, self.domain)

    def _collected(self, formula: Formula) -> Expression | None:
        """With its terms collected, if there are many letters and that is shorter."""
        if not self.brackets or max((factor.size for factor in factors_of(formula)), default=0) < 3:
            return None
        wholes = (*self.polynomials.items(), *((whole, None) for whole in self.brackets))
        written = collected(formula, wholes)
        return written if effort(written) < effort(tidy(formula)) else None

    def on(self, region: Region) -> "Shorthand":
        """For formulas that are shown only on this part of the domain."""
        return replace(self, domain=self.domain & region) if len(region.cells) == 1 else self

    @cached_property
    def _domain_with_sums(self) -> Region:
        """Knowing that N ≥ 4, one writes N − 2 and not 2 − N."""
        box = (box_of(self.domain.cells[0]) if len(self.domain.cells) == 1 else None) or {}
        least = {variable: low.value for variable, (low, _) in box.items() if low}
        bounds = (where(letter - counts.substitute(least), Signs.GE) for counts, letter in self.sums.items())
        return intersection([self.domain, *bounds])

    def _shortened(self, formula: Formula) -> Formula:
        if formula.number is not None or not (self.sums or self.polynomials):
            return formula
        if formula in self.polynomials:
            return self.polynomials[formula]
        number, factors = formula.factored()
        exponents = dict(factors)
        for whole, parts in self._products.items():
            if {exponents.get(part) for part in parts} in ({1}, {-1}):
                power = exponents[parts[0]]
                return self._shortened(formula / whole**power) * self.polynomials[whole] ** power
        return product(self._factor(factor) ** exponent for factor, exponent in factors) * number

    @cached_property
    def _products(self) -> dict[Formula, list[Formula]]:
        return {
            whole: parts
            for whole in self.polynomials
            if len(parts := factors_of(whole)) > 1 and whole == product(parts)
        }

    def _factor(self, factor: Formula) -> Formula:
        if factor in self.polynomials:
            return self.polynomials[factor]
        varying = _varying_part(factor)
        return self.sums[varying] + factor - varying if varying in self.sums else factor

    def comparison(self, condition: Condition, given: Region) -> Comparison:
        """A condition on a free variable is solved for it where `given` settles the sign of its coefficient."""
        if chosen := about_subject(condition, self.domain):
            return chosen
        if bound := solved_for_free(condition, given):
            variable, signs, value = bound
            return Comparison(Letter(variable.name), signs, self.formula(value), variable)
        is_long = condition.polynomial.size > MOST_TERMS_IN_BRACKETS + 1 and self._collected(condition.polynomial)
        if is_long or any(factor in self.polynomials for factor in factors_of(condition.polynomial)):
            return Comparison(self.formula(condition.polynomial), condition.signs, tidy(ZERO))
        return comparison(condition, self.domain)

    def region(self, region: Region, given: Region | None = None) -> Statement:
        cells = (in_reading_order(cell) for cell in region.cells)
        return any_of([chained(self.comparison(c, given or self.domain) for c in cell) for cell in cells])

    def used_in(self, blocks: Sequence[Block]) -> "Shorthand":
        """Without the letters that these blocks do not show."""
        shown = {atom.name for atom in atoms(tuple(blocks)) if isinstance(atom, Letter)}
        sums, polynomials = (
            {whole: letter for whole, letter in named.items() if letter.variables[0].name in shown}
            for named in (self.sums, self.polynomials)
        )
        return replace(self, sums=sums, polynomials=polynomials)

    def without(self, other: "Shorthand") -> "Shorthand":
        sums = {whole: letter for whole, letter in self.sums.items() if whole not in other.sums}
        polynomials = {whole: letter for whole, letter in self.polynomials.items() if whole not in other.polynomials}
        return replace(self, sums=sums, polynomials=polynomials)

    def defined_in(self, blocks: Sequence[Block]) -> Blocks:
        """Each letter is defined under the table that first shows it, or else at the head of that part."""
        first = next((i for i, block in enumerate(blocks) if self.used_in([block]).definitions()), None)
        if first is None:
            return tuple(blocks)
        if isinstance(blocks[first], Grid | Matrix):
            used, start = self.used_in([blocks[first]]), first + 1
            stated = used.definitions()
        else:
            start = max((i + 1 for i in range(first) if isinstance(blocks[i], Heading)), default=0)
            used = self.used_in(blocks[start:])
            stated = used._stated("To keep the formulas short, write", "")
        return (*blocks[:start], *stated, *self.without(used).defined_in(blocks[start:]))

    def definitions(self) -> Blocks:
        return self._stated("Here", "above")

    def _stated(self, opening: str, explains: Explains) -> Blocks:
        """Each letter in terms of an earlier one, if that is shorter."""
        lines = [relation(tidy(letter), "=", tidy(total)) for total, letter in self.sums.items()]
        earlier: dict[Formula, Formula] = {}
        for polynomial, letter in self.polynomials.items():
            forms, before = [tidy(polynomial)], Shorthand(self.domain, {}, dict(earlier), self.brackets)
            forms[0] = before._collected(polynomial) or forms[0]
            for other, name in earlier.items():
                for side in (1, -1):
                    if (
                        (gap := polynomial - other * side).size + 1 < polynomial.size
                        or gap in earlier
                        or -gap in earlier
                    ):
                        forms.append(added([tidy(name * side), before.formula(gap)]))
            best = min(forms, key=lambda form: length(form) + 3 * (form is not forms[0]) + _opens_with_minus(form))
            lines.append(relation(tidy(letter), "=", best))
            earlier[polynomial] = letter
        if len(lines) == 1:
            return (Paragraph((opening, " ", Math(lines[0]), "."), explains=explains),)
        return (Lines((opening, *(("  ", Math(line)) for line in lines)), explains=explains),) if lines else ()


def _opens_with_minus(form: Expression) -> bool:
    return isinstance(form.terms[0] if isinstance(form, Sum) else form, Negative)


def solved_for_free(condition: Condition, given: Region) -> tuple[Variable, Signs, Formula] | None:
    """The condition as a bound on its last free variable."""
    polynomial, signs = condition
    variable = polynomial.variables[-1]
    if variable.kind is not Kind.FREE or polynomial.degree(variable) != 1:
        return None
    rest, slope = polynomial.coefficients(variable)
    direction = signs_on(slope, given)
    return (variable, signs.times(direction), reduced(-rest / slope)) if direction in (Signs.GT, Signs.LT) else None


def shorthand(
    formulas: Iterable[Formula],
    regions: Iterable[Region],
    domain: Region,
    taken: set[str],
    radicands: Iterable[Formula] = (),
) -> Shorthand:
    """Chooses letters for what will be shown. They differ from the names in `taken`."""
    formulas = list(formulas)
    in_conditions = Counter(f for r in regions for cell in r.cells for c in cell for f in factors_of(c.polynomial))
    uses = in_conditions + Counter(factor for formula in formulas for factor in factors_of(formula))
    uses = Counter({f: n for f, n in uses.items() if len(f.letters) > 1 and f.variables[-1].kind is not Kind.FREE})
    totals = Counter(_varying_part(factor) for factor in uses if _is_sum_of_counts(_varying_part(factor)))
    sums = {}
    if totals and totals.most_common(1)[0][1] > 1 and (name := next((n for n in "Nn" if n not in _stems(taken)), None)):
        sums[totals.most_common(1)[0][0]] = Formula(parameter(name, 1000))
    long = [
        factor
        for factor, count in uses.items()
        if _varying_part(factor) not in sums
        and factor.size > 3
        and length(tidy(factor)) >= (VERY_LONG if count < 2 else LONG if factor.letters[2:] else 2 * LONG)
        and (count > 1 or factor in in_conditions)
    ]
    divisors = _long_divisors(formulas, lambda factor: factor in long or _varying_part(factor) in sums)
    roots = [
        f
        for f in radicands
        if f.variables and f.variables[-1].kind is not Kind.FREE and length(tidy(f)) >= LONG_RADICAND
    ]
    brackets: tuple[Formula, ...] = ()
    if len(variables_of(uses)) >= MANY_LETTERS:
        brackets = tuple(f for f in uses if f.size <= MOST_TERMS_IN_BRACKETS and f.degree() == 1 and not sums)
    if brackets:
        return _with_differences(Shorthand(domain, brackets=brackets), [*long, *roots], uses, taken)
    long = list(dict.fromkeys([*divisors, *long, *roots]))
    spare = [letter for letter in dict.fromkeys(("M" if divisors else "") + LETTERS) if letter not in _stems(taken)]
    letters = (Formula(parameter(name, 1001 + i)) for i, name in enumerate(spare))
    return Shorthand(domain, sums, dict(zip(long, letters if len(long) <= len(spare) else _numbered(taken))))


def _with_differences(short: Shorthand, long: list[Formula], uses: Counter[Formula], taken: set[str]) -> Shorthand:
    """Names the polynomials from the shortest up, but none that the earlier names make short."""
    letters = _numbered(taken)
    for polynomial in sorted(dict.fromkeys(long), key=lambda f: (f.degree(), f.size)):
        if length(short.formula(polynomial)) >= (LONG if uses[polynomial] > 1 else VERY_LONG):
            short = replace(short, polynomials={**short.polynomials, polynomial: next(letters)})
    return short


def _numbered(taken: set[str]) -> Iterator[Formula]:
    """Such as Δ₁, Δ₂, on a stem that no name in use has."""
    stems = _stems(taken)
    stem = next(stem for stem in itertools.chain(GREEK, (f"Δ{letter}" for letter in LETTERS)) if stem not in stems)
    return (Formula(parameter(f"{stem}_{i}", 1000 + i)) for i in itertools.count(1))


def _stems(names: set[str]) -> set[str]:
    """What is left of names such as C1, C_a and Delta, as they are printed."""
    stems = {re.split(r"[\d_']", name)[0] for name in names}
    return stems | {letter for letter, spelled in GREEK.items() if spelled in stems}


def _long_divisors(formulas: Iterable[Formula], has_letter: Callable[[Formula], bool]) -> list[Formula]:
    """Such as (q − 1)(j − k), under several probabilities."""
    counts = Counter(tuple(factors_of(f.denominator)) for f in formulas if len(f.denominator.letters) > 2)
    return [
        product(parts)
        for parts, count in counts.items()
        if count > 2 and len(parts) > 1 and not any(map(has_letter, parts))
        if all(part.variables[-1].kind is not Kind.FREE for part in parts)
        and length(tidy(product(parts))) >= LONG_DIVISOR
    ]


def _varying_part(polynomial: Formula) -> Formula:
    return polynomial - polynomial.substitute(dict.fromkeys(polynomial.letters, ZERO))


def _is_sum_of_counts(polynomial: Formula) -> bool:
    whole = all(variable.kind is Kind.WHOLE for variable in polynomial.variables)
    return whole and polynomial.degree() == 1 and all(coefficient == 1 for _, coefficient in polynomial.terms())
