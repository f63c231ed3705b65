"""An auction, as one bidder plays it against rivals who are ranked by their bids."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeVar

from symgame.algebra import Formula, Kind, Region, Signs, Variable, intersection, total, where
from symgame.calculus.distributions import Distribution
from symgame.calculus.functions import calls_in, depends_on, derivative, letters_in
from symgame.calculus.integration import Piece
from symgame.calculus.signs import with_values
from symgame.model.continuous.rules import Choice, Interval
from symgame.model.continuous.types.game import TypesGame
from symgame.model.form import Form

Amount = TypeVar("Amount")


class StandIn(NamedTuple):
    """For `weight` bidders with the same type and bid."""

    type: Variable
    bid: Variable
    weight: Formula


class Auction(NamedTuple):
    size: Formula
    side: int  # 1 if the highest bid comes first, and -1 if the lowest does
    draw: Distribution  # of the first stand-in's type
    bids: Interval  # an end may depend on that type
    # One bidder, the rival whom they must beat, the other leading rivals and, if there can be more, the rest in two
    # parts. Rivals are ranked by their bids.
    stand_ins: tuple[StandIn, ...]
    # The first one's payoff, then those of the players who do not bid, and then the reports. Bidders with names have
    # a view each, since a report may tell them apart.
    views: tuple[tuple[Piece, ...], ...]
    units: int = 1  # how many bids win
    lag: int = 0  # by how many places the rival bid in a winner's payoff is behind the best one that loses
    leaders: int = 1  # how many rivals have a stand-in to themselves
    # With several leaders, the views hold only where no rivals tie. This is then the first one's payoff with ties too.
    with_ties: tuple[Piece, ...] = ()

    @property
    def rivals(self) -> tuple[StandIn, ...]:
        """From the boldest bid on."""
        _, beaten, *others = self.stand_ins
        return (*others[: self.units - 1], beaten, *others[self.units - 1 :])

    @property
    def price_setter(self) -> StandIn:
        return self.rivals[self.units - 1 + self.lag]

    def without_rival_types(self, payoff: Formula) -> tuple[Formula, Formula] | None:
        """The rest of the payoff, and the weight in it of the sum of the rivals' types. None if there is none."""
        weight = derivative(payoff, self.stand_ins[1].type)
        if depends_on(weight, [letter for each in self.stand_ins for letter in each[:2]]):
            return None
        present = [each for each in self.rivals if each == self.stand_ins[1] or depends_on(payoff, [each.type])]
        own = payoff - weight * total(each.weight * Formula(each.type) for each in present)
        return None if depends_on(own, [each.type for each in self.rivals]) else (own, weight)

    @property
    def ranges(self) -> Region:
        """With each stand-in's type and bid in range, and the rivals in their order."""
        own = self.stand_ins[0]
        one = self.bids.around(Formula(own.bid)) & self.draw.support
        each = (with_values(one, {own.type: Formula(s.type), own.bid: Formula(s.bid)}) for s in self.stand_ins)
        return intersection([*each, in_order(self.rivals, self.side)])

    @property
    def most_cautious(self) -> tuple[Formula | None, bool]:
        """That end of the bids, and whether it is one of them."""
        low, high, includes_low, includes_high = self.bids
        return (low, includes_low) if self.side > 0 else (high, includes_high)

    @property
    def boldest(self) -> Formula | None:
        return self.bids.high if self.side > 0 else self.bids.low


def sets_demand(payoff: Formula, own: StandIn) -> bool:
    """Whether it is a margin times a quantity, both linear in the bid."""
    is_quadratic = payoff.degree(own.bid) == 2 and payoff.degree(own.type) == 1
    letters = [letter for letter in letters_in([payoff]) if letter.kind is Kind.FREE and letter not in own[:2]]
    is_plain = not (letters or calls_in([payoff]) or depends_on(payoff.denominator, own[:2]))
    return is_quadratic and is_plain and depends_on(derivative(payoff, own.type), [own.bid])


def in_order(stand_ins: Sequence[StandIn], side: int) -> Region:
    """Each has a better type than the next, and a bid that is at least as bold."""
    return intersection(
        where((Formula(a.bid) - Formula(b.bid)) * side, Signs.GE)
        & where((Formula(a.type) - Formula(b.type)) * side, Signs.GT)
        for a, b in pairwise(stand_ins)
    )


def untied(stand_ins: Sequence[StandIn], side: int) -> Region:
    """Each has a bolder bid than the next."""
    return intersection(where((Formula(a.bid) - Formula(b.bid)) * side, Signs.GT) for a, b in pairwise(stand_ins))


class Seat(NamedTuple):
    """A bidder as answers show them, or a whole group whose size is a letter."""

    choice: Choice
    draw: Distribution


@dataclass(frozen=True, kw_only=True)
class AuctionGame(TypesGame):
    """`root` has only the seats' picks. The payoffs are in `auction`."""

    form = Form.AUCTION

    auction: Auction
    group: str  # empty for bidders with names of their own

    @property
    def seats(self) -> list[Seat]:
        return [Seat(*pair) for pair in zip(self.choices, self.draws)]

    @property
    def bystanders(self) -> list[int]:
        """The players who do not bid, such as a seller."""
        return [player for player in range(len(self.players)) if all(c.player != player for c in self.choices)]

    def by_player(self, amounts: Sequence[Amount]) -> tuple[Amount, ...]:
        """Each player's payoff and then the reports, from a list that starts with one payoff for all bidders."""
        bidder, *others = amounts
        paid = dict(zip(self.bystanders, others))
        return (*(paid.get(player, bidder) for player in range(len(self.players))), *others[len(paid) :])
