"""Formulas of an auction as notation, with the letters that its working introduces."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from math import prod
from typing import TypeVar

from symgame.algebra import ONE, ZERO, Formula, Kind, Region, Signs, Variable, signs_on, where
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import typeset
from symgame.calculus.functions import calls_in, depends_on, derivative, exp, power
from symgame.calculus.power_products import Powers, power_terms
from symgame.model.continuous.types.auction.game import AuctionGame, sets_demand
from symgame.render.document import Math
from symgame.working.continuous.types.auction.equilibria import IMITATED
from symgame.writeup.continuous.phrases import factors_in, interval, times
from symgame.writeup.textbook.formulas import math, written
from symgame.writeup.textbook.short_products import short_products

Written = TypeVar("Written")
SLACK = 8  # a sum of powers may be this much longer than one fraction


def spelled(formula: Formula, given: Region) -> n.Expression:
    """A product of powers has like exponents joined, as in (a/(a + 1))^a/(a + 2), unless that is longer."""
    plain = _by_bases(formula, given)
    options = [_term(size, powers, given) for size, powers in short_products(formula, given)]
    return min([*options, plain], key=lambda option: len(typeset(option)))


def _by_bases(formula: Formula, given: Region) -> n.Expression:
    """With one exponent for each base, such as (n − 1)v/n + rⁿ/(n·v^(n − 1)), unless that is much longer."""
    whole = _with_joined_exponentials(formula, given)
    if not any(letter.call[:1] in (("power",), ("root",)) for letter in formula.variables):
        return whole
    if not (terms := power_terms(formula, given)):
        return min(
            [*_as_ratios(formula, given), whole], key=lambda option: len(typeset(option)) + SLACK * (option is whole)
        )
    options = [_termwise(terms, given)]
    [divisor, *others] = {coefficient.denominator for coefficient in terms.values()}
    is_flat = all(exponent.leading_sign > 0 for powers in terms for _, exponent in powers)
    if len(terms) > 1 and not others and divisor != ONE and is_flat:
        above = _termwise({powers: coefficient * divisor for powers, coefficient in terms.items()}, given)
        options.insert(0, n.Quotient(above, written(divisor, given)))
    for factor, count in formula.factored()[1] if len(terms) > 1 else ():
        if not calls_in([factor]) and len(one := power_terms(formula / factor**count, given) or {}) == 1:
            options.append(_termwise({powers: x * factor**count for powers, x in one.items()}, given))
    apart = min(options, key=lambda option: len(typeset(option)))
    return _with_minus_inside(apart if len(typeset(apart)) <= len(typeset(whole)) + SLACK else whole)


def _with_minus_inside(whole: n.Expression) -> n.Expression:
    """1 − √c, and not −(√c − 1)."""
    match whole:
        case n.Negative(n.Sum(terms)) if any(isinstance(x, n.Negative) for x in terms):
            turned = (x.operand if isinstance(x, n.Negative) else n.Negative(x) for x in reversed(terms))
            return n.Sum(tuple(sorted(turned, key=lambda x: isinstance(x, n.Negative))))
        case n.Negative(n.Quotient(top, bottom)):
            inside = _with_minus_inside(n.Negative(top))
            return whole if isinstance(inside, n.Negative) else n.Quotient(inside, bottom)
        case n.Negative(n.Product((*first, last))):
            inside = _with_minus_inside(n.Negative(last))
            return whole if isinstance(inside, n.Negative) else n.Product((*first, inside))
    return whole


def _as_ratios(formula: Formula, given: Region) -> Iterator[n.Expression]:
    """Of two sums of powers, with 1 as a term below: (n − 1)vⁿ/(n(1 − v^(n − 1)))."""
    sums = _sums_in_types(formula.numerator)
    for powers, size in (power_terms(formula.denominator, given) or {}).items():
        unit = prod((power(base, exponent) for base, exponent in powers), start=size)
        above, below = (power_terms(part / unit, given) for part in (formula.numerator / sums, formula.denominator))
        if above and below and all(exponent.leading_sign > 0 for each in below for _, exponent in each):
            top, bottom = _termwise(above, given), _termwise(below, given)
            top = top if sums == ONE else times(top, written(sums, given))
            size_of_top = top.operand if isinstance(top, n.Negative) else top
            whole = over(size_of_top, bottom)
            yield n.Negative(whole) if isinstance(top, n.Negative) else whole


def over(top: n.Expression, bottom: n.Expression) -> n.Expression:
    """With one bar."""
    return n.Quotient(top.top, times(top.bottom, bottom)) if isinstance(top, n.Quotient) else n.Quotient(top, bottom)


def _termwise(terms: Mapping[Powers, Formula], given: Region) -> n.Expression:
    parts = [_term(coefficient, powers, given) for powers, coefficient in terms.items()]
    return n.sum_of(sorted(parts, key=lambda part: isinstance(part, n.Negative)))


def _with_joined_exponentials(formula: Formula, given: Region) -> n.Expression:
    """exp(x)² is exp(2x)."""
    arguments = {written(Formula(v), given): v.call[1] for v in formula.variables if v.call[:1] == ("exp",)}

    def joined(part: object) -> n.Expression | None:
        if isinstance(part, n.Power) and part.base in arguments:
            return written(exp(arguments[part.base] * part.exponent), given)
        return None

    found: n.Expression = n.rewritten(written(formula, given), joined)
    return found


def bid_spelled(formula: Formula, kind: Variable, given: Region) -> n.Expression:
    """A linear bid shows its slope and its constant, or if that is shorter its distance from the type."""
    if depends_on(slope := derivative(formula, kind), [kind]) or calls_in([formula]):
        return spelled(formula, given)
    constant = formula - slope * Formula(kind)
    rising = _term(slope, ((Formula(kind), ONE),), given)
    if not constant:
        return rising
    forms = [rising, written(constant, given)], [n.Letter(kind.name), written(formula - Formula(kind), given)]
    return min(map(n.sum_of, forms), key=lambda form: len(typeset(form)))


def _term(coefficient: Formula, powers: Powers, given: Region) -> n.Expression:
    plain, turned = written(coefficient, given), written(-coefficient, given)
    if not isinstance(turned, n.Negative) and signs_on(coefficient, given).within(Signs.LE):
        return n.Negative(_scaled(turned, powers, given))
    if isinstance(plain, n.Negative) or (not isinstance(turned, n.Negative) and _is_turned(coefficient, given)):
        return n.Negative(_scaled(plain.operand if isinstance(plain, n.Negative) else turned, powers, given))
    return _scaled(plain, powers, given)


def _sums_in_types(formula: Formula) -> Formula:
    """The product of the factors that are sums with types or bids in them, and with no functions."""
    sums = (f**count for f, count in formula.factored()[1] if len(list(f.terms())) > 1 and not calls_in([f]))
    return prod((each for each in sums if any(letter.kind is Kind.FREE for letter in each.variables)), start=ONE)


def _is_turned(coefficient: Formula, given: Region) -> bool:
    """As 1 − n is, for n ≥ 2."""
    return coefficient.leading_sign < 0 and not signs_on(coefficient, given).within(Signs.GE)


def _scaled(size: n.Expression, powers: Powers, given: Region) -> n.Expression:
    top, bottom = (size.top, size.bottom) if isinstance(size, n.Quotient) else (size, n.Number(1))
    above, below = factors_in(top), factors_in(bottom)
    for base, exponent in powers:
        side, exponent = (below, -exponent) if _is_turned(exponent, given) else (above, exponent)
        inside, raised = written(base, given), written(exponent, given)
        is_whole = isinstance(raised, n.Number)
        side.append(
            inside
            if exponent == ONE
            else n.Power(inside, int(exponent.number or 0))
            if is_whole
            else n.Raised(inside, raised)
        )
    return n.Quotient(n.product_of(above), n.product_of(below)) if below else n.product_of(above)


@dataclass(frozen=True)
class Writer:
    game: AuctionGame
    when: Region = Region.EVERYWHERE

    @cached_property
    def given(self) -> Region:
        return self.game.domain & self.when & self.game.auction.draw.support

    @property
    def type(self) -> n.Letter:
        return self._common(self.game.auction.draw.variable.name, [seat.draw.variable.name for seat in self.game.seats])

    @property
    def bid(self) -> n.Letter:
        return self._common(self.game.auction.stand_ins[0].bid.name, [seat.choice.name for seat in self.game.seats])

    @property
    def is_duel(self) -> bool:
        return self.game.auction.size == 2

    @property
    def noun(self) -> str:
        """Such as "firm", after the group; or "bidder", for two with names of their own."""
        group = self.game.group
        return group.lower() if group[1:].islower() else group or "bidder"

    def ranked(self, place: int = 0) -> str:
        """Such as "highest"; or "higher" and "lower", of two."""
        if self.is_duel:
            return ("higher", "lower")[:: self.game.auction.side][place]
        return ("", "second-", "third-", "fourth-", "fifth-")[place] + (
            "highest" if self.game.auction.side > 0 else "lowest"
        )

    def _common(self, name: str, names: list[str]) -> n.Letter:
        """For any bidder: v, where theirs are v₁ and v₂."""
        stem, *others = {re.sub(r"_.*|\d+$", "", each) for each in names}
        return n.Letter(name if others or not names[1:] or stem in self.game.letters else stem)

    def letter(self, options: str) -> n.Letter:
        """The first that the game does not use."""
        taken = {*self.game.letters, *self.game.reports, self.type.name, self.bid.name}
        return n.Letter(next((option for option in options if option not in taken), f"{options[0]}_0"))

    def bid_of(self, kind: n.Expression, is_derivative: bool = False) -> n.Expression:
        return n.Applied(self.letter("βσB"), (kind,), is_derivative)

    def price_of(self, kind: n.Expression, is_derivative: bool = False) -> n.Expression:
        """The rival bid in a winner's payoff, as expected where the best loser has this type."""
        if self.game.auction.lag:
            return n.Applied(self.letter("PRM"), (kind,), is_derivative)
        return self.bid_of(kind, is_derivative)

    def chance_of(self, kind: n.Expression, is_derivative: bool = False) -> n.Expression:
        return n.Applied(self.letter("GHQ"), (kind,), is_derivative)

    def __call__(self, formula: Formula, names: Mapping[Variable, n.Expression] | None = None) -> n.Expression:
        return self.renamed(spelled(formula, self.given), names or {})

    def termwise(self, formula: Formula, names: Mapping[Variable, n.Expression] | None = None) -> n.Expression:
        """A linear formula has a term for each type and bid: v − b/2 − y/2. A margin stands apart too."""
        if sets_demand(formula, own := self.game.auction.stand_ins[0]):
            quantity = formula.derivative(own.type) * self.game.auction.side * self.game.better
            number, parts = quantity.factored()
            scale = prod((f**k for f, k in parts if not depends_on(f, own[:2])), start=Formula(int(number.p)))
            scale *= -1 if signs_on(scale, self.given).within(Signs.LE) else 1
            factors = (x for x in (scale, formula / quantity, quantity / scale) if x != ONE)
            return self.renamed(reduce(times, (written(x, self.given) for x in factors)), names or {})
        letters = [letter for letter in formula.variables if letter.kind is Kind.FREE]
        slopes = {letter: formula.derivative(letter) for letter in letters}
        is_short = formula.denominator == ONE and len(letters) < 3 and all(x.is_constant for x in slopes.values())
        is_product = len(formula.numerator.factored()[1]) > 1
        if is_short or is_product or calls_in([formula]) or any(depends_on(x, letters) for x in slopes.values()):
            return self(formula, names)
        terms = [_term(slope, ((Formula(letter), ONE),), self.given) for letter, slope in slopes.items()]
        if constant := formula.substitute(dict.fromkeys(letters, ZERO)):
            rest = written(constant, self.given)
            terms += rest.terms if isinstance(rest, n.Sum) else [rest]
        terms.sort(key=lambda term: isinstance(term, n.Negative))
        return self.renamed(n.sum_of(terms), names or {}) if terms else n.Number(0)

    def factored(self, formula: Formula, names: Mapping[Variable, n.Expression] | None = None) -> n.Expression:
        """With the factors of a chance kept apart from its powers: (n − 1)(1 − v)v^(n − 2)."""
        plain = _sums_in_types(formula)
        terms = power_terms(formula / plain, self.given)
        if plain == ONE or not terms or len(terms) > 1:
            return self(formula, names)
        [(powers, size)] = terms.items()
        auction, factors = self.game.auction, []
        order = where((Formula(auction.draw.variable) - Formula(IMITATED)) * auction.side, Signs.GT)
        for factor, count in plain.factored()[1]:
            is_negative = signs_on(factor, self.given & order).within(Signs.LE)
            factors.append((-factor if is_negative else factor, Formula(count)))
        size *= plain / prod((factor ** int(count.number or 0) for factor, count in factors), start=ONE)
        exponents: dict[Formula, Formula] = {}
        for base, exponent in (*factors, *powers):
            exponents[base] = exponents.get(base, ZERO) + exponent
        return self.renamed(_term(size, tuple(exponents.items()), self.given), names or {})

    def renamed(self, notation: Written, names: Mapping[Variable, n.Expression]) -> Written:
        kind, bid, _ = self.game.auction.stand_ins[0]
        new = {n.Letter(variable.name): x for variable, x in {kind: self.type, bid: self.bid, **names}.items()}
        found: Written = n.rewritten(notation, lambda part: new.get(part) if isinstance(part, n.Letter) else None)
        return found

    def region(self, region: Region) -> Math:
        return self.renamed(math(region, self.given), {})

    def bid_function(self, formula: Formula) -> n.Expression:
        return self.renamed(bid_spelled(formula, self.game.auction.draw.variable, self.given), {})

    def integral(self, formula: Formula, low: Formula | None, high: Formula | None) -> n.Expression:
        """Over the type, or over a new letter if the type is an end."""
        kind = self.game.auction.draw.variable
        dummy = self.letter("tsu") if Formula(kind) in (low, high) else self.type
        ends = (own if end is None else self(end) for own, end in zip(interval(None, None, self.given), (low, high)))
        return n.Integral(self(formula, {kind: dummy}), dummy, *ends)
