"""The distributions of the best types among the bidders, and integrals from a worse type to a better one."""

from dataclasses import dataclass
from functools import cached_property
from math import prod

from symgame.algebra import ONE, ZERO, Formula, Region, Variable, total, unknown
from symgame.calculus.functions import depends_on, derivative, lowest, power, substitute
from symgame.calculus.power_sums import integrated, joined, value_at
from symgame.model.continuous.types.auction.game import Auction
from symgame.solve.continuous.types.auction.cases import Unsolved

DUMMY = unknown("integrand", -2000)


def choices(size: Formula, count: int) -> Formula:
    """The binomial coefficient."""
    return prod(((size - i) / (i + 1) for i in range(count)), start=ONE)


@dataclass(frozen=True)
class Ranks:
    """Formulas are in the type. A type is better than another if it bids more boldly."""

    auction: Auction
    given: Region

    @property
    def type(self) -> Variable:
        return self.auction.draw.variable

    @property
    def worst(self) -> Formula | None:
        return self.auction.draw.low if self.auction.side > 0 else self.auction.draw.high

    @property
    def best(self) -> Formula | None:
        return self.auction.draw.high if self.auction.side > 0 else self.auction.draw.low

    @cached_property
    def beaten(self) -> Formula:
        """The chance that one rival has a worse type."""
        if len(cdf := self.auction.draw.cdf) > 1:
            raise Unsolved("the cdf has several cases")
        return cdf[0][1] if self.auction.side > 0 else 1 - cdf[0][1]

    @cached_property
    def degree(self) -> Formula | None:
        """If `beaten` is a power of the distance from the worst type, its exponent."""
        if self.worst is None or self.best is None:
            return None
        degree = lowest(derivative(self.beaten, self.type) * (Formula(self.type) - self.worst) / self.beaten)
        return None if depends_on(degree, [self.type]) else degree

    def raised(self, exponent: Formula) -> Formula:
        """A power of `beaten`."""
        if self.degree is None or self.worst is None or self.best is None:
            return power(self.beaten, exponent)
        return power((Formula(self.type) - self.worst) / (self.best - self.worst), self.degree * exponent)

    def like_raised(self, exponent: Formula) -> Formula:
        """The plainest constant multiple of that."""
        if self.degree is None or self.worst is None:
            return self.raised(exponent)
        return power((Formula(self.type) - self.worst) * self.auction.side, self.degree * exponent)

    @cached_property
    def winning(self) -> Formula:
        """The chance that fewer rivals have better types than there are units."""
        return lowest(total(self.behind(ahead) for ahead in range(self.auction.units)))

    def behind(self, ahead: int) -> Formula:
        """The chance that just this many rivals have better types."""
        rivals = self.auction.size - 1
        return choices(rivals, ahead) * (1 - self.beaten) ** ahead * self.raised(rivals - ahead)

    def density(self, chance: Formula) -> Formula:
        """Its rate of growth towards better types."""
        return derivative(chance, self.type) * self.auction.side

    @cached_property
    def anyone(self) -> Formula:
        """The density of all the bidders' types together."""
        return self.auction.size * self.density(self.beaten)

    def of_place(self, place: int) -> Formula:
        """The density of the best type, for 1, of the second best, for 2, and so on."""
        return self.anyone * self.behind(place - 1)

    @cached_property
    def mean_worse(self) -> Formula:
        """The mean of the worse types."""
        kind = Formula(self.type)
        return lowest(self.integral(kind * self.density(self.beaten), self.worst, kind) / self.beaten)

    @property
    def rivals_total(self) -> Formula:
        """The expected sum of the rivals' types, given the best of them."""
        others = self.auction.size - 2
        return Formula(self.type) + (others * self.mean_worse if others else ZERO)

    def at(self, formula: Formula, kind: Formula | None) -> Formula:
        """For a type that is not the best. None is the worst, if that is infinite."""
        if kind == self.worst:
            return value_at(formula, self.type, kind, -self.auction.side, self.given)
        assert kind is not None
        return substitute(formula, {self.type: kind})

    def chance_at(self, chance: Formula, kind: Formula | None) -> Formula:
        return ZERO if kind == self.worst else ONE if kind == self.best else self.at(chance, kind)

    def integral(self, formula: Formula, worse: Formula | None, better: Formula | None) -> Formula:
        """Over the types between two. An end may be the type itself."""
        if not formula:
            return ZERO
        low, high = (worse, better) if self.auction.side > 0 else (better, worse)
        integrand = joined(substitute(formula, {self.type: Formula(DUMMY)}), DUMMY)
        inside = self.given & self.auction.draw.strictly_around(Formula(self.type))
        return joined(integrated(integrand, DUMMY, low, high, inside), self.type)
