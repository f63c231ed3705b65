"""The algebra in a derivation. A claim is computed or proved as it is made, so a false one cannot exist.

Making one raises `Undecided` if it can be neither proved nor refuted.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from symgame.algebra import (
    Formula,
    Kind,
    Region,
    Signs,
    Variable,
    product,
    reduced,
    sample,
    signs_on,
    simplify,
    total,
    where,
)
from symgame.algebra.radicals import Radical


class FalseClaim(AssertionError):
    """A route tried to record something that it had not proved. This is a fault in symgame."""


class Term(NamedTuple):
    """A payoff, and the probabilities whose product is its chance."""

    chances: tuple[Formula, ...]
    payoff: Formula


@dataclass(frozen=True)
class Expectation:
    """An expected payoff, written out term by term."""

    terms: tuple[Term, ...]

    @cached_property
    def value(self) -> Formula:
        return reduced(total(product(chances) * payoff for chances, payoff in self.terms))

    @staticmethod
    def sure(payoff: Formula) -> "Expectation":
        return Expectation((Term((), payoff),))


class Relation(NamedTuple):
    """`left` stands to `right` as `signs` says."""

    left: Formula
    signs: Signs
    right: Formula

    @property
    def gap(self) -> Formula:
        return reduced(self.left - self.right)

    @property
    def region(self) -> Region:
        return where(self.gap, self.signs)

    @property
    def mirrored(self) -> "Relation":
        return Relation(self.right, self.signs.mirrored, self.left)


@dataclass(frozen=True)
class Fact:
    """A relation that holds everywhere on `given`."""

    given: Region
    relation: Relation

    def __post_init__(self) -> None:
        gap, signs = self.relation.gap, self.relation.signs
        if (
            not signs_on(gap, self.given).within(signs)
            and sample(self.given & where(gap, signs.complement)) is not None
        ):
            raise FalseClaim(self.relation)


def sharpest(left: Formula, right: Formula, given: Region) -> Fact:
    """The most that can be said of how two formulas compare on a region."""
    return Fact(given, Relation(left, signs_on(reduced(left - right), given), right))


@dataclass(frozen=True)
class Chain:
    """A relation rewritten line by line. On `given`, each line holds exactly where the next one does."""

    given: Region
    lines: tuple[Relation, ...]

    def __post_init__(self) -> None:
        for line, following in zip(self.lines, self.lines[1:]):
            if not _equivalent(line, following, self.given):
                raise FalseClaim(line, following)

    @cached_property
    def result(self) -> Region:
        """Where the lines hold, in its shortest form. It is read inside `given`."""
        return simplify(self.lines[-1].region, self.given)

    @cached_property
    def tie(self) -> Region:
        """Where the two sides are equal."""
        return simplify(where(self.lines[-1].gap, Signs.EQ), self.given)

    @cached_property
    def root(self) -> tuple[Variable, Radical] | None:
        """If the last line gives a power of a probability in terms of the parameters: the probability, as a root."""
        gap = self.lines[-1].gap.numerator
        letter = gap.variables[-1] if self.lines[-1].signs is Signs.EQ and len(gap.letters) > 1 else None
        if letter is None or [v for v in gap.variables if v.kind is Kind.FREE] != [letter] or gap.degree(letter) < 2:
            return None
        rest, *between, lead = gap.coefficients(letter)
        is_power = not any(between) and not signs_on(lead, self.given).allows(0)
        return (letter, Radical(reduced(-rest / lead), gap.degree(letter))) if is_power else None

    @cached_property
    def otherwise(self) -> Region:
        """Where an inequality holds the other way round."""
        return simplify(where(self.lines[-1].gap, self.lines[-1].signs.mirrored), self.given)


def _equivalent(line: Relation, other: Relation, given: Region) -> bool:
    """Whether one line is the other with both sides shifted, and scaled by something that keeps its meaning."""
    if not line.gap or not other.gap:
        return line.gap == other.gap and line.signs is other.signs
    scale = reduced(line.gap / other.gap)
    if line.signs is other.signs is Signs.EQ:  # an equation may be divided by whatever is not zero where it holds
        return sample(given & where(scale.numerator * scale.denominator, Signs.EQ) & line.region) is None
    signs = Signs.GT if line.signs is other.signs else Signs.LT
    wrong = (where(factor, Signs.EQ) for factor, _ in scale.factored()[1])
    turned = line.signs in (other.signs, other.signs.mirrored)
    return turned and all(sample(given & part) is None for part in (*wrong, where(scale, signs.mirrored)))
