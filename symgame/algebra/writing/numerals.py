"""Writes fractions as decimals or percentages, where a game was typed in those. Nothing is ever rounded."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from symgame.algebra.writing import notation as n


@dataclass(frozen=True)
class Numerals:
    """How the numbers of a game were typed."""

    decimals: tuple[str, ...] = ()  # such as 58.3 and 25%
    divisors: frozenset[int] = frozenset()  # the whole numbers that follow a slash
    pays_percent: bool = False  # not only probabilities are percentages

    @cached_property
    def _typed(self) -> dict[Fraction, str]:
        typed = {_value(text): text for text in reversed(self.decimals)}
        shares = (value for value, text in typed.items() if text.endswith("%") and 0 < value < 1)
        return {1 - share: _digits(100 - 100 * share) + "%" for share in shares} | typed

    @cached_property
    def _finest(self) -> int:
        """The power of ten that the product of two typed numbers may need, and a half of that."""
        return int(10 ** (2 * max(map(_places, self._typed), default=0) + 1))

    @cached_property
    def _has_small(self) -> bool:
        return any(0 < value < 1 for value in self._typed)

    def whole(self, number: n.Number) -> n.Expression:
        """For a number that stands alone, and was typed as 5.0 or 100%."""
        return n.Rounded(self._typed[Fraction(number.value)]) if Fraction(number.value) in self._typed else number

    def plain(self, value: Fraction) -> str:
        """For a file: a decimal if it was typed as one, and else a fraction."""
        return ("-" if value < 0 else "") + _digits(abs(value)) if abs(value) in self._typed else str(value)

    def quotient(self, top: n.Expression, divisor: int) -> n.Expression | None:
        """(950 − 367y)/1000 as 0.95 − 0.367y. None if it reads better as it is."""
        terms = [_split(term) for term in (top.terms if isinstance(top, n.Sum) else (top,))]
        sizes = [Fraction(abs(count), divisor) for count, _ in terms]
        if any(self._finest % size.denominator for size in sizes) or not any(map(self._is_decimal, sizes)):
            return None
        return n.sum_of([self._term(size, count < 0, rest) for size, (count, rest) in zip(sizes, terms)])

    def _is_decimal(self, size: Fraction) -> bool:
        """Among payoffs like 5.6, a probability of 1/2 stays a fraction. So does whatever was typed as one."""
        if size.denominator == 1 or size in self._typed:
            return size.denominator > 1
        return size.denominator not in self.divisors and (size > 1 or size.denominator >= 10 or self._has_small)

    def _term(self, size: Fraction, is_negative: bool, rest: tuple[n.Expression, ...]) -> n.Expression:
        number: n.Expression = n.Number(int(size))
        if size.denominator > 1:
            derived = _digits(100 * size) + "%" if self.pays_percent and size < 1 else _digits(size)
            number = n.Rounded(self._typed.get(size, derived))
        term = n.product_of(list(rest) if size == 1 else [number, *rest])
        return n.Negative(term) if is_negative else term


def _split(term: n.Expression) -> tuple[int, tuple[n.Expression, ...]]:
    """Its whole coefficient, and its other factors."""
    match term:
        case n.Negative(operand):
            count, rest = _split(operand)
            return -count, rest
        case n.Number(count):
            return count, ()
        case n.Product((n.Number(count), *others)):
            return count, tuple(others)
    return 1, term.factors if isinstance(term, n.Product) else (term,)


def _value(text: str) -> Fraction:
    return Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)


def _places(value: Fraction) -> int:
    places = 0
    while 10**places % value.denominator:
        places += 1
    return places


def _digits(value: Fraction) -> str:
    places = _places(value)
    whole, part = divmod(int(value * 10**places), 10**places)
    return f"{whole}.{part:0{places}}" if places else str(whole)
