"""An auction, as one bidder plays it against rivals who are ranked by their bids."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeVar

from symgame.algebra import Formula, Region, Signs, Variable, intersection, where
from symgame.calculus.distributions import Distribution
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
    # One bidder, the best rival and, if there can be more, the rest in two parts. Rivals are ranked by their bids.
    stand_ins: tuple[StandIn, ...]
    # The first one's payoff, then those of the players who do not bid, and then the reports. Bidders with names have
    # a view each, since a report may tell them apart.
    views: tuple[tuple[Piece, ...], ...]

    @property
    def ranges(self) -> Region:
        """With each stand-in's type and bid in range, and the rivals in their order."""
        own = self.stand_ins[0]
        one = self.bids.around(Formula(own.bid)) & self.draw.support
        each = (with_values(one, {own.type: Formula(s.type), own.bid: Formula(s.bid)}) for s in self.stand_ins)
        return intersection([*each, in_order(self.stand_ins[1:], self.side)])

    @property
    def most_cautious(self) -> tuple[Formula | None, bool]:
        """That end of the bids, and whether it is one of them."""
        low, high, includes_low, includes_high = self.bids
        return (low, includes_low) if self.side > 0 else (high, includes_high)

    @property
    def boldest(self) -> Formula | None:
        return self.bids.high if self.side > 0 else self.bids.low


def in_order(stand_ins: Sequence[StandIn], side: int) -> Region:
    """Each has a better type than the next, and a bid that is at least as bold."""
    return intersection(
        where((Formula(a.bid) - Formula(b.bid)) * side, Signs.GE)
        & where((Formula(a.type) - Formula(b.type)) * side, Signs.GT)
        for a, b in pairwise(stand_ins)
    )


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
