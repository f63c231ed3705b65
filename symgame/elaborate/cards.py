"""Decks, and the odds of drawing from them.

The cards of a shuffled deck are exchangeable. So a card that was dealt face down may be drawn later,
from the cards that nobody has looked at, and every play keeps its probability.
"""

from collections.abc import Sequence
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Signs, total
from symgame.diagnostics import Diagnostic, Place, mistake
from symgame.elaborate import steps
from symgame.elaborate.arithmetic import is_whole
from symgame.elaborate.options import label_of, values_of
from symgame.elaborate.scope import Scope, Value
from symgame.syntax.slips import quoted


class Stock:
    """The cards that are not drawn yet. Plays that have drawn the same cards share one stock."""

    def __init__(self, ranks: tuple[Value, ...], counts: tuple[Formula, ...], size: Formula) -> None:
        self.ranks, self.counts, self.size = ranks, counts, size
        self.left = [i for i, count in enumerate(counts) if count.number is None or count.number > 0]
        self.labels = tuple(label_of(ranks[i]) for i in self.left)
        # An empty stock is met only in a play that cannot be dealt.
        self.odds = tuple(counts[i] / size if size else ZERO for i in self.left)
        self._after: dict[int, Stock] = {}

    def without(self, rank: int) -> "Stock":
        if rank not in self._after:
            counts = (*self.counts[:rank], self.counts[rank] - 1, *self.counts[rank + 1 :])
            self._after[rank] = Stock(self.ranks, counts, self.size - 1)
        return self._after[rank]


class Deck(NamedTuple):
    full: Stock
    drawn: tuple[int, ...]  # the ranks drawn so far
    dealt: int  # with those that still lie face down

    @property
    def stock(self) -> Stock:
        stock = self.full
        for rank in self.drawn:
            stock = stock.without(rank)
        return stock


def shuffle(step: steps.Shuffle, scope: Scope) -> Deck:
    ranks: dict[Value, Formula] = {}
    for compute, place, option in step.suits:
        count = compute(scope)
        _check_count(count, scope, place)
        for rank in values_of(option, scope):
            if not isinstance(rank, str) and rank.number is None:
                raise mistake("a rank is a label or a plain number", option.place, "a label may not also be a name")
            if rank in ranks:
                raise mistake(f"the rank {quoted(str(rank))} is listed twice", option.place, "add its counts up")
            ranks[rank] = count
    _check_rising(list(ranks), step.place)
    return Deck(Stock(tuple(ranks), tuple(ranks.values()), total(ranks.values())), (), 0)


def _check_count(count: Formula, scope: Scope, place: Place) -> None:
    if not is_whole(count):
        hint = "use a whole number" if count.is_constant else "declare its letters with `integer param`"
        raise mistake("a count of cards must be a whole number", place, hint)
    if (when := scope.cases.failure(count, Signs.GE, scope.drawn, place)) is not None:
        hint = scope.cases.mend((count, Signs.GE)) or "use a count of 0 or more"
        raise mistake(f"this count of cards is negative{when}", place, hint)


def _check_rising(ranks: Sequence[Value], place: Place) -> None:
    numbers = [rank.number for rank in ranks if not isinstance(rank, str) and rank.number is not None]
    if numbers != sorted(numbers):
        hint = "list them from low to high, or give the highest card a higher number or a label"
        raise mistake("these ranks could be ordered as numbers or as listed", place, hint)


def shortage(deck: Deck, scope: Scope, place: Place) -> Diagnostic | None:
    """The mistake, if the deck can have fewer cards than have been dealt from it."""
    spare = deck.full.size - deck.dealt
    if (when := scope.cases.failure(spare, Signs.GE, scope.drawn, place)) is None:
        return None
    hint = scope.cases.mend((spare, Signs.GE)) or "add cards to the deck, or deal fewer"
    return Diagnostic(f"the deck has no card left for this deal{when}", place, hint)
