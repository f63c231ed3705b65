"""The increasing bid function β of a symmetric equilibrium, and the proof that no type gains by any bid.

Let G be the chance of having a type that wins. A type v who bids like a type z gains at the rate P·G′(z) + M·β′(z) as z
rises. Here P is the prize: what winning a tie adds to the payoff. M is the expected effect of the bid on the payoff,
for a fixed result. The rate must be zero at z = v, so β′ = G′·S, where S = −P/M. If S is linear in the bid, an
integrating factor solves this.

If S rises with v, the rate is positive for z < v and negative for z > v, so no bid in the range of β gains. A bolder
bid wins no more often and costs no less. A more cautious one is either not serious, or changes nothing.

If a bolder bid only adds to what a loser is paid, as with a toehold, M has the other sign and vanishes at the best
type. The equation is then solved from that end, and each bid is an average of the neutral bids of better types.

With common values, P includes what the rivals' types are worth, given a tie with z. That part is the same for every v.
If the price is a bid behind the best losing one, the same argument fixes the expected price at a tie, and
`bid_for_price` finds the bids that have this expectation.
"""

from enum import Enum, auto
from typing import NamedTuple

from symgame.algebra import ONE, ZERO, Formula, Region, Signs, Undecided, unknown, where
from symgame.calculus.functions import depends_on, derivative, exp, lowest, power, substitute
from symgame.calculus.integration import antiderivative
from symgame.calculus.power_products import gathered
from symgame.calculus.power_sums import joined, power_sum, value_at, vanishing
from symgame.model.continuous.types.auction.game import Auction
from symgame.solve.continuous.types.auction.cases import Case, Unsolved
from symgame.solve.continuous.types.auction.ranks import Ranks
from symgame.solve.continuous.types.auction.rules import Rules

CHANCE = unknown("chance of winning", -1500)
NOT_INCREASING = "the first-order condition has no solution that was proved to increase with the type"
OUT_OF_RANGE = "the solution of the first-order condition was not proved to stay among the bids that are allowed"
NO_ENTRY = "the types who would bid could not be found"


class Entry(Enum):
    """Which types bid seriously."""

    ALL = auto()
    SOME = auto()
    NONE = auto()


class Equation(NamedTuple):
    """The first-order condition, prize·G′ + effect·β′ = 0, in the type, the bid and CHANCE."""

    prize: Formula
    effect: Formula
    neutral: Formula | None  # the bid at which the prize is zero, if it depends on the bid
    common: Formula = ZERO  # the part of the prize that comes from the rivals' types
    rewards_losers: bool = False  # whether a bolder bid only adds to what a loser is paid

    @property
    def slope(self) -> Formula:
        """Of the bid against the chance of winning."""
        return lowest(-self.prize / self.effect)


class Start(NamedTuple):
    """The worst type who bids seriously. An infinite type is None, and so is its bid if that is infinite."""

    entry: Entry
    type: Formula | None
    bid: Formula | None
    is_neutral: bool  # the equation itself fixes this bid; otherwise it is the most cautious serious one
    gain: Formula | None = None  # of that type over staying out, where its being zero fixes the type
    top: Formula | None = None  # the best type, if the equation is solved from there instead


class Bidder:
    def __init__(self, auction: Auction, rules: Rules, case: Case) -> None:
        self.auction, self.rules, self.case, self.side = auction, rules, case, auction.side
        self.ranks = Ranks(auction, case.given)
        (self.v, self.b, _), (_, self.y, _) = auction.stand_ins[:2]
        self.types = auction.draw.strictly_around(Formula(self.v))
        self.inside = self.types & where(Formula(CHANCE), Signs.GT) & where(1 - Formula(CHANCE), Signs.GT)
        self.allowed = rules.serious & auction.bids._replace(includes_low=False, includes_high=False).around(
            Formula(self.b)
        )
        if rules.overbid:
            self.allowed &= where((Formula(self.v) - Formula(self.b)) * self.side, Signs.GT)

    def equation(self) -> Equation:
        rules, chance = self.rules, Formula(CHANCE)
        common = rules.common * self.ranks.rivals_total if rules.common else ZERO
        prize = substitute(rules.won - rules.lost, {self.y: Formula(self.b)}) + common
        winning, losing = (derivative(payoff, self.b) for payoff in (rules.won, rules.lost))
        alone = derivative(rules.exit.alone, self.b) if rules.exit else winning
        if alone != winning or depends_on(winning, [self.y]) or depends_on(losing, [self.y]):
            raise Unsolved("the cost of a bolder bid depends on the rivals' bids")
        is_plain = not (winning or rules.exit or rules.overbid or common or depends_on(losing, [self.v, self.b]))
        if is_plain and losing and self.case.always(losing * self.side, Signs.GT):
            return self._rewarding_losers(prize, losing)
        for effect in (winning, losing):
            self.case.require(effect * self.side, Signs.LE, self.types & self.allowed, "a bolder bid can pay in itself")
            self.case.always(effect, Signs.EQ, self.types & self.allowed)  # a parameter may switch the effect off
        self.case.always(winning - losing, Signs.EQ, self.types & self.allowed)
        equation = Equation(prize, lowest(winning * chance + losing * (1 - chance)), None, common)
        constant, rate = self._linear(equation.slope if equation.effect else prize)
        if self.case.always(rate, Signs.EQ, self.inside):
            return equation
        if equation.effect and not winning and self.case.always(rate, Signs.GT, self.inside):
            return equation  # only losers pay, so a bolder bid adds to the prize
        self.case.require(rate * (1 if equation.effect else self.side), Signs.LT, self.inside, NOT_INCREASING)
        if depends_on(neutral := lowest(-constant / rate), [CHANCE]):
            raise Unsolved(NOT_INCREASING)
        return equation._replace(neutral=neutral)

    def _rewarding_losers(self, prize: Formula, reward: Formula) -> Equation:
        constant, rate = self._linear(prize)
        has_fixed_range = not any(end and depends_on(end, [self.v]) for end in self.auction.bids[:2])
        if depends_on(rate, [self.v]) or self.ranks.worst is None or self.ranks.best is None or not has_fixed_range:
            raise Unsolved("a bolder bid can pay in itself")
        self.case.require(rate * self.side, Signs.LT, Region.EVERYWHERE, NOT_INCREASING)
        return Equation(prize, reward * (1 - Formula(CHANCE)), lowest(-constant / rate), rewards_losers=True)

    def _linear(self, formula: Formula) -> tuple[Formula, Formula]:
        if depends_on(rate := derivative(formula, self.b), [self.b]):
            raise Unsolved("the differential equation is not linear in the bid")
        return lowest(formula - rate * Formula(self.b)), rate

    def prove_single_crossing(self, equation: Equation) -> None:
        """With these signs the solution also increases, since it keeps to the cautious side of the neutral bid."""
        case, on = self.case, self.inside & self.allowed
        own = equation._replace(prize=equation.prize - equation.common)
        is_costly = bool(own.effect) and not own.rewards_losers
        rising = derivative(own.slope if is_costly else own.prize * self.side, self.v)
        case.require(rising, Signs.GT, on, "a higher type was not proved to prefer a higher bid")
        if equation.neutral is not None:
            case.require(derivative(equation.neutral, self.v), Signs.GT, self.types, NOT_INCREASING)
        elif not equation.effect:
            raise Unsolved("a bolder bid costs nothing, so no bid is best")
        if is_costly:
            case.require(equation.effect * self.side, Signs.LT, on, NOT_INCREASING)
        for when, (payoff,) in self.rules.overbid:
            if equation.neutral != Formula(self.v) or depends_on(self.rules.lost, [self.b, self.y]):
                raise Unsolved("a bid beyond the type has a payoff of its own")
            case.require(payoff - self.rules.lost, Signs.LE, when, "a bid beyond the type may pay")

    def start(self, equation: Equation) -> Start:
        """The worst type never wins, so it bids as cautiously as it can, unless losing bids are free."""
        rules, ranks = self.rules, self.ranks
        if equation.rewards_losers:
            return Start(Entry.ALL, ranks.worst, None, True, top=ranks.best)
        is_free = equation.neutral is not None and not derivative(rules.lost, self.b)
        if rules.exit and (start := self._start_with_exit(equation)):
            return start
        if not is_free:
            if rules.reserve is None:
                raise Unsolved("a bid can always be more cautious, so the worst type has no best one")
            return Start(Entry.ALL, ranks.worst, rules.reserve, False)
        assert equation.neutral is not None
        return Start(
            Entry.ALL, ranks.worst, None if ranks.worst is None else ranks.at(equation.neutral, ranks.worst), True
        )

    def _start_with_exit(self, equation: Equation) -> Start | None:
        """None if all types bid. The gain from the most cautious serious bid is prize·G − fee."""
        rules, ranks, case, v = self.rules, self.ranks, self.case, Formula(self.v)
        assert rules.exit is not None and rules.reserve is not None
        first = {self.b: rules.reserve}
        prize, fee = (substitute(x, first) for x in (rules.exit.alone - rules.lost, rules.exit.payoff - rules.lost))
        if depends_on(fee, [self.v, self.y]) or not case.always(fee, Signs.GE):
            raise Unsolved(NO_ENTRY)
        is_free = case.always(fee, Signs.EQ)
        if is_free and rules.overbid:
            prize = (v - rules.reserve) * self.side  # of the same sign
        elif rules.overbid:
            raise Unsolved(NO_ENTRY)
        case.require(derivative(prize, self.v) * self.side, Signs.GT, self.types, NO_ENTRY)
        if case.always(prize - fee, Signs.LE, self.types):
            return Start(Entry.NONE, ranks.best, None, False)
        if is_free and case.always(prize, Signs.GT, self.types):
            return None
        gain = prize if is_free else lowest(prize * ranks.winning - fee)
        kind = self._zero_of(gain)
        if equation.effect:
            return Start(Entry.SOME, kind, rules.reserve, False, gain)
        assert equation.neutral is not None
        return Start(Entry.SOME, kind, ranks.at(equation.neutral, kind), True, gain)

    def _zero_of(self, gain: Formula) -> Formula:
        """The gain crosses zero once among the types. Its zero is known if it has the form c·x^p − d."""
        found = power_sum(gain, self.v)
        terms = {p: c for (p, q), c in found.terms.items() if not q} if found else {}
        constant = terms.pop(ZERO, ZERO)
        if not found or len(found.terms) != 1 + bool(constant) or len(terms) != 1:
            raise Unsolved("the type who is indifferent about bidding has no closed form that was found")
        [(exponent, coefficient)] = terms.items()
        if exponent.number is not None and exponent != ONE:
            self.case.require(found.base, Signs.GT, self.types, NO_ENTRY)
        base = power(-constant / coefficient, 1 / exponent)
        return lowest((base - found.base.substitute({self.v: ZERO})) / found.base.derivative(self.v))

    def integrating_factor(self, equation: Equation) -> Formula:
        """In the type."""
        rate, chance = self._linear(equation.slope)[1], self.ranks.winning
        if not rate:
            return ONE
        if equation.rewards_losers:
            is_line = not depends_on(slope := derivative(chance, self.v), [self.v])
            return power(
                lowest((1 - chance) * self.side / slope) if is_line else 1 - chance,
                lowest(rate * (1 - Formula(CHANCE))),
            )
        if not depends_on(rate, [self.v, CHANCE]):
            return exp(-rate * chance)
        if not depends_on(exponent := -rate * Formula(CHANCE), [self.v, CHANCE]):
            if self.auction.units > 1:
                return power(chance, exponent)
            return self.ranks.like_raised((self.auction.size - 1) * exponent)
        if not depends_on(rate, [self.v]):
            effect = -1 / rate
            size = -effect if self.case.always(effect, Signs.LT, self.inside) else effect
            return power(substitute(size, {CHANCE: chance}), 1 / derivative(effect, CHANCE))
        growth = substitute(-rate, {CHANCE: chance}) * derivative(chance, self.v)
        factor = exp(antiderivative(growth, self.v, self.case.given & self.types))
        if not derivative(self.rules.lost, self.b) and self.ranks.at(factor, self.ranks.worst):
            raise Unsolved("the equation does not fix the first bid")
        return factor

    def forcing(self, equation: Equation, factor: Formula) -> Formula:
        """The derivative of factor·β."""
        chance = self.ranks.winning
        constant = substitute(self._linear(equation.slope)[0], {CHANCE: chance})
        return joined(factor * constant * derivative(chance, self.v), self.v)

    def initial(self, start: Start, factor: Formula) -> Formula:
        """The value of factor·β at the start. Where the equation fixes the first bid, the factor is zero."""
        return ZERO if start.is_neutral or not start.bid else start.bid * self.ranks.at(factor, start.type)

    def solution(self, start: Start, factor: Formula, forcing: Formula) -> Formula:
        initial, v, integral = self.initial(start, factor), Formula(self.v), self.ranks.integral
        area = integral(forcing, start.type, v) if start.top is None else -integral(forcing, v, start.top)
        return gathered(joined((initial + area * self.side) / factor, self.v), self.case.given & self.types)

    def bid_for_price(self, price: Formula) -> Formula:
        """The bids for which this is the expected price, given the type of the best rival who loses.

        Let u be the chance of a worse type, m the number of the rivals behind, and j the lag. Then price·u^m is the
        j-fold integral over u of β·m(m − 1)…(m − j + 1)·u^(m − j), provided that each integral starts from zero.
        """
        ranks, case, behind = self.ranks, self.case, self.auction.size - 1 - self.auction.units
        if ranks.worst is None:
            raise Unsolved("no type is the worst")
        area = price * ranks.raised(behind)
        for step in range(self.auction.lag):
            if ranks.at(joined(area, self.v), ranks.worst):
                raise Unsolved(NOT_INCREASING)
            area = lowest(derivative(area, self.v) / derivative(ranks.beaten, self.v) / (behind - step))
        bid = gathered(joined(area / ranks.raised(behind - self.auction.lag), self.v), case.given & self.types)
        case.require(derivative(bid, self.v), Signs.GT, self.types, NOT_INCREASING)
        for end, side in ((self.auction.bids.low, 1), (self.auction.bids.high, -1)):
            if end is not None:
                if depends_on(end, [self.v]):  # a type could not then bid like every other
                    raise Unsolved(OUT_OF_RANGE)
                case.require((bid - end) * side, Signs.GE, self.types, OUT_OF_RANGE)
        return bid

    def prove_start(self, equation: Equation, start: Start) -> None:
        """That the prize is positive from the start on, so that bids increase, and that the first bid is allowed."""
        case, reserve, neutral = self.case, self.rules.reserve, equation.neutral
        if neutral is None:
            if start.entry is Entry.ALL:  # otherwise the prize exceeds the fee
                case.require(equation.prize, Signs.GT, self.types & self.allowed, NOT_INCREASING)
            elif self.rules.exit:
                extra = substitute(
                    self.rules.exit.alone - self.rules.lost - equation.prize, {self.b: start.bid or ZERO}
                )
                case.require(extra, Signs.LE, self.types, NOT_INCREASING)
        elif reserve is not None and start.entry is Entry.ALL:
            case.require((neutral - reserve) * self.side, Signs.GE, self.types, OUT_OF_RANGE)
        elif reserve is not None and self.rules.exit and not self.rules.overbid:
            # Against the reserve price, winning a tie is worth as much as winning alone, which is positive.
            alone = substitute(self.rules.exit.alone - self.rules.lost - equation.prize, {self.b: reserve})
            case.require(alone, Signs.EQ, self.types, NOT_INCREASING)
        if self.rules.exit:  # better types gain more from the first serious bid
            rising = derivative(self.rules.exit.alone - self.rules.won, self.v)
            steady = derivative(self.rules.lost - self.rules.exit.payoff, self.v)
            if rising or steady:
                raise Unsolved(NO_ENTRY)

    def verify(self, equation: Equation, bid: Formula) -> None:
        """That the formula solves the equation, and stays in range."""
        chance, values = self.ranks.winning, {self.b: bid, CHANCE: self.ranks.winning}
        if equation.effect:
            residual = derivative(bid, self.v) - derivative(chance, self.v) * substitute(equation.slope, values)
            if not self.case.always_in(vanishing(gathered(residual, self.case.given & self.types), self.v)):
                raise Undecided
        if self.has_room(equation):
            return
        cap = self.auction.boldest
        if cap is None or depends_on(cap, [self.v]):
            raise Unsolved(OUT_OF_RANGE)
        try:
            boldest = value_at(bid, self.v, self.ranks.best, self.side, self.case.given)
        except Undecided:
            raise Unsolved(OUT_OF_RANGE) from None
        self.case.require((cap - boldest) * self.side, Signs.GE, Region.EVERYWHERE, OUT_OF_RANGE)

    def has_room(self, equation: Equation) -> bool:
        """Whether every bid with a positive prize is allowed."""
        cap = self.auction.boldest
        if cap is None or equation.neutral is None:
            return cap is None
        return self.case.always((cap - equation.neutral) * self.side, Signs.GE, self.types)

    def is_only_one(self, equation: Equation) -> bool:
        """Whether every symmetric pure equilibrium must increase, and so solve the equation.

        Best replies are monotone, by single crossing. If ties are lotteries, a type in a pool gains by a small step one
        way or the other, as long as there is room for it and winning with too bold a bid hurts.
        """
        rules, apart = self.rules, where(Formula(self.b) - Formula(self.v), Signs.NE)
        hurts = all(self.case.always(won - rules.lost, Signs.LT, when & apart) for when, (won,) in rules.overbid)
        if equation.rewards_losers:
            return False
        return rules.has_fair_ties and hurts and (self.has_room(equation) or self._cap_is_too_dear())

    def _cap_is_too_dear(self) -> bool:
        """Whether a sure win at the boldest bid is no better than a loss at the most cautious one."""
        rules, cap = self.rules, self.auction.boldest
        if cap is None or rules.reserve is None or depends_on(rules.won, [self.y]) or depends_on(rules.lost, [self.y]):
            return False
        gain = substitute(rules.won, {self.b: cap}) - substitute(rules.lost, {self.b: rules.reserve})
        return not rules.overbid and self.case.always(gain, Signs.LT, self.types)
