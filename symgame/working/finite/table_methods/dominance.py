"""Dominant strategies and iterated elimination, for any number of players, with mixed dominators.

Each round removes every strategy that some mix of the player's others beats against all that is
left of the other players. Under strict dominance the order cannot matter, so a round takes what is
dominated throughout the case, and the case is split only when nothing is. Under weak dominance the
order can matter, so the other orders are searched for one that ends elsewhere.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from math import prod
from typing import TypeAlias

from symgame.algebra import Formula, Region, Signs, Undecided, dot, implies, reduced, simplify, union, unknown, where
from symgame.model.finite.sequence_form import sequence_form
from symgame.model.finite.strategic_form import reduced_form, reduced_strategy_count, strategic_form, strategy_count
from symgame.model.finite.tree import FiniteGame
from symgame.solve.finite.dominators import Dominator, Gains, beats, dominators, pure_dominators
from symgame.solve.work import OutOfBudget, Work, limits_as_errors
from symgame.syntax.limits import CELLS
from symgame.working.case_splits import Depends, by_cases, holds_on, in_reading_order, split
from symgame.working.claims import Expectation, Relation, Term, sharpest
from symgame.working.finite.records.payoff_tables import (
    Dominant,
    Domination,
    Elimination,
    Kept,
    Nudge,
    OrdersTried,
    OtherOrder,
    PayoffTable,
    Removal,
)
from symgame.working.finite.table_methods.matrices import (
    fixed_on,
    named_columns,
    payoff_table,
    payoffs_of,
    require_table,
    with_values,
)
from symgame.working.finite.table_methods.undominated import Undominated, undominated
from symgame.working.rearrange import rearranged
from symgame.working.steps import Gap, Omitted, Step, Steps

Order: TypeAlias = tuple[tuple[Kept, int, int], ...]  # what is left, a player, and the strategy that goes next


@dataclass(frozen=True)
class EliminationCase:
    when: Region
    elimination: Elimination | None  # None if what is left of a tree is still too large for a table
    steps: Steps


@dataclass(frozen=True)
class DominanceWorking:
    """The cases cover the domain. They overlap only where subgames were cut that have several payoffs."""

    game: FiniteGame
    weak: bool
    cases: tuple[EliminationCase, ...]
    steps: Steps


def dominance(game: FiniteGame, work: Work, weak: bool = False, reduced: bool = False) -> DominanceWorking:
    form, players = sequence_form(game.shape), range(len(game.players))
    counts = [reduced_strategy_count(form, p) if reduced else strategy_count(game.shape, p) for p in players]
    if prod(counts) > CELLS and not weak and not form.forgetful_set:
        found = [case for left in undominated(game, work) for case in _from_the_tree(game, left, work)]
    else:
        require_table(counts, "dominance --weak" if weak else "dominance")
        found = []
        with limits_as_errors(work):
            for piece in game.pieces:
                table = payoff_table(game.players, (reduced_form if reduced else strategic_form)(piece.tree))
                found += by_cases(piece.when, partial(_weakly if weak else _strictly, table, game.better, work))
    found = in_reading_order(found)
    cases = tuple(
        EliminationCase(
            simplify(region, game.domain), next((s for s in steps if isinstance(s, Elimination)), None), steps
        )
        for region, steps in found
    )
    return DominanceWorking(game, weak, cases, split(found, game.domain))


def _from_the_tree(game: FiniteGame, left: Undominated, work: Work) -> list[tuple[Region, Steps]]:
    """A strategy may be beaten only by a change at several sets at once, so elimination goes on in the table."""
    if left.cells > CELLS:
        return [(left.region, (*left.steps, Omitted(Gap.TABLE)))]
    opening = left.leading_to_table(game, is_drawn=False)
    table = payoff_table(game.players, reduced_form(left.tree))
    with limits_as_errors(work):
        cases = list(by_cases(left.region, partial(_strictly, table, game.better, work)))
    # What is dominant in this table need not be so in the game.
    return [(region, (*opening, steps[-1])) for region, steps in cases]


@dataclass(frozen=True)
class Eliminator:
    """Elimination in one table, on one case. `margin` is GT for strict dominance and GE for weak."""

    table: PayoffTable
    better: int
    margin: Signs
    region: Region
    work: Work
    payoffs: dict[tuple[Kept, int], dict[int, tuple[Formula, ...]]] = field(default_factory=dict)
    known: dict[tuple[Kept, int, tuple[Formula, ...]], list[Dominator]] = field(default_factory=dict)

    def gains(self, kept: Kept, player: int, strategy: int) -> Gains:
        own = self._payoffs(kept, player)[strategy]
        self.work.spend(len(own) * len(kept[player]) // 32 + 1, "comparing strategies")
        rivals: dict[tuple[Formula, ...], int] = {}
        for rival, row in self._payoffs(kept, player).items():
            if rival != strategy:
                rivals.setdefault(row, rival)
        return {rival: [_gain(a, b, self.better) for a, b in zip(row, own)] for row, rival in rivals.items()}

    def _payoffs(self, kept: Kept, player: int) -> dict[int, tuple[Formula, ...]]:
        """The player's payoffs from each strategy. A tree's table repeats itself, so a repeated column counts once."""
        if (kept, player) not in self.payoffs:
            columns = dict.fromkeys(zip(*(payoffs_of(self.table, kept, player, own) for own in kept[player])))
            self.payoffs[kept, player] = dict(zip(kept[player], zip(*columns)))
        return self.payoffs[kept, player]

    def dominators(self, kept: Kept, player: int, strategy: int) -> list[Dominator]:
        if (key := (kept, player, self._payoffs(kept, player)[strategy])) not in self.known:
            self.known[key] = dominators(self.gains(kept, player, strategy), self.margin, self.region, self.work)
        return self.known[key]

    def where_dominated(self, kept: Kept) -> dict[tuple[int, int], Region]:
        return {
            (player, strategy): union(dominator.when for dominator in found)
            for player, strategies in enumerate(kept)
            for strategy in strategies
            if (found := self.dominators(kept, player, strategy))
        }

    def removal(self, kept: Kept, player: int, strategy: int) -> Removal:
        payoffs, reasons = self._payoffs(kept, player), []
        rows = {own: payoffs_of(self.table, kept, player, own) for own in kept[player]}
        named, unordered = named_columns(self.table, kept, player, list(zip(*rows.values())))
        if columns_named := tuple(named):
            payoffs = dict(zip(rows, zip(*named.values())))
        own = payoffs[strategy]
        # Of several strategies that dominate, a neighbour is the one that a reader expects.
        nearest = dict(sorted(self.gains(kept, player, strategy).items(), key=lambda pair: abs(pair[0] - strategy)))
        found = self.dominators(kept, player, strategy)
        if len(found) == len(found[0].mix) == 1 and found[0].when == Region.EVERYWHERE:
            found = [d for d in pure_dominators(nearest, self.margin, self.region) if d.when == found[0].when] or found
        for when, mix in found:
            weights = [weight for _, weight in mix]
            columns = list(zip(*(payoffs[rival] for rival, _ in mix)))
            facts = [sharpest(reduced(dot(weights, c)), payoff, self.region & when) for c, payoff in zip(columns, own)]
            if any(fact.relation.signs.allows(-self.better) for fact in facts):
                raise Undecided  # the shorter form of `when` has hidden a sign
            names = tuple((self.table.strategies[player][rival], weight) for rival, weight in mix)
            reason = Domination(when, names, tuple(facts), columns_named, unordered)
            reasons.append(self._explained(reason, columns, own) if mix[1:] and columns_named else reason)
        return Removal(player, strategy, tuple(reasons))

    def _explained(
        self, reason: Domination, columns: Sequence[Sequence[Formula]], own: Sequence[Formula]
    ) -> Domination:
        """With what shows a reader where the weights of the mix come from."""
        given, better = self.region & reason.when, Signs.of(self.better)
        names, weights = zip(*reason.mix)
        reason = replace(reason, sums=tuple(_mixed(weights, column) for column in columns))
        if len(names) > 2 or self.margin is not Signs.GT:
            return reason
        facts = [tuple(sharpest(column[i], payoff, given) for column, payoff in zip(columns, own)) for i in (0, 1)]
        for main, helper in ((0, 1), (1, 0)):
            signs = ((a.relation.signs, b.relation.signs) for a, b in zip(facts[main], facts[helper]))
            if all(a is better or (a is Signs.EQ and b is better) for a, b in signs):
                return replace(reason, nudge=Nudge(names[main], names[helper], facts[main], facts[helper]))
        taken = {*self.table.players, *(v.name for row in self.table.payoffs.values() for f in row for v in f.letters)}
        if (name := next((name for name in "wkt" if name not in taken), None)) is None:
            return reason
        weight = Formula(unknown(name, 0))
        sums, given = [_mixed((weight, 1 - weight), c) for c in columns], given & where(weight * (1 - weight), Signs.GT)
        chains = (rearranged(Relation(mixed.value, better, payoff), given) for mixed, payoff in zip(sums, own))
        return replace(reason, bounds=tuple(zip(sums, chains)))

    def dominated(self, kept: Kept) -> list[tuple[int, int]]:
        """The strategies that are dominated. Raises Depends unless that is the same all over the case."""
        return [which for which, when in self.where_dominated(kept).items() if holds_on(self.region, when)]

    def dominated_throughout(self, kept: Kept) -> list[tuple[int, int]]:
        return [which for which, when in self.where_dominated(kept).items() if implies(self.region, when)]

    def rounds(self) -> Elimination:
        strictly = self.margin is Signs.GT
        kept, rounds = self.table.everything, []
        while losers := self.dominated_throughout(kept) if strictly else self.dominated(kept):
            rounds.append(tuple(self.removal(kept, *loser) for loser in losers))
            kept = _less(kept, losers)
        return Elimination(self.table, tuple(rounds), kept, strictly, strictly and bool(self.where_dominated(kept)))

    def dominant(self, elimination: Elimination) -> list[Step]:
        """A dominant strategy is the only one that the first round leaves to its player."""
        table, found = self.table, []
        first = _less(
            table.everything, [(r.player, r.strategy) for removals in elimination.rounds[:1] for r in removals]
        )
        for player, left in enumerate(first):
            if len(left) == 1 < len(table.strategies[player]):
                losses = self.gains(table.everything, player, left[0]).values()
                for margin in dict.fromkeys((Signs.GT, self.margin)):
                    if all(implies(self.region, beats([-loss for loss in row], margin)) for row in losses):
                        found.append(
                            Dominant(table.players[player], table.strategies[player][left[0]], margin is Signs.GT)
                        )
                        break
        return list(found)

    def ends(self, start: Kept) -> Iterator[tuple[Kept, Order]]:
        """Each place where removing one strategy at a time can stop, with an order that leads there."""
        orders: dict[Kept, Order] = {start: ()}
        pending = [start]
        while pending:
            if not (losers := self.dominated(kept := pending.pop())):
                yield kept, orders[kept]
            for loser in losers:
                if (smaller := _less(kept, [loser])) not in orders:
                    orders[smaller] = (*orders[kept], (kept, *loser))
                    pending.append(smaller)

    def in_order(self, end: Kept, order: Order, after_round: int = 0) -> OtherOrder:
        return OtherOrder(self.table, tuple(self.removal(*move) for move in order), end, after_round)

    def other_order(self, survivors: Kept) -> Step:
        others = (self.in_order(end, order) for end, order in self.ends(self.table.everything) if end != survivors)
        return next(others, OrdersTried(all_of_them=True))

    def contrasting_orders(self, elimination: Elimination) -> list[OtherOrder]:
        """Orders that leave no outcome in common, if there are such, or else the shortest that ends elsewhere.

        They start as late as they can among the opening rounds of strict dominance, which need no second telling.
        """
        starts = [self.table.everything]
        for removals in itertools.takewhile(_are_strict, elimination.rounds):
            starts.append(_less(starts[-1], [(one.player, one.strategy) for one in removals]))
        for after_round, start in reversed(list(enumerate(starts))):
            orders = dict(self.ends(start))
            if others := sorted(orders.keys() - {elimination.survivors}, key=lambda end: (len(orders[end]), end)):
                pairs = itertools.combinations([elimination.survivors, *others], 2)
                apart = (pair for pair in pairs if any(set(a).isdisjoint(b) for a, b in zip(*pair)))
                return [
                    self.in_order(end, orders[end], after_round) for end in next(apart, others[:1]) if end in others
                ]
        return []


def _are_strict(removals: Sequence[Removal]) -> bool:
    return not any(fact.relation.signs.allows(0) for one in removals for why in one.reasons for fact in why.facts)


def _mixed(weights: Sequence[Formula], payoffs: Sequence[Formula]) -> Expectation:
    return Expectation(tuple(Term((weight,), payoff) for weight, payoff in zip(weights, payoffs)))


@lru_cache(maxsize=1 << 14)
def _gain(payoff: Formula, instead_of: Formula, better: int) -> Formula:
    return (payoff - instead_of) * better


def _less(kept: Kept, losers: list[tuple[int, int]]) -> Kept:
    return tuple(tuple(s for s in strategies if (player, s) not in losers) for player, strategies in enumerate(kept))


def _strictly(table: PayoffTable, better: int, work: Work, region: Region) -> Steps:
    eliminator = Eliminator(with_values(table, fixed_on(region)), better, Signs.GT, region, work)
    elimination = eliminator.rounds()
    if partly := eliminator.where_dominated(elimination.survivors):
        raise Depends(next(iter(partly.values())))
    return (*eliminator.dominant(elimination), elimination)


def _weakly(table: PayoffTable, better: int, work: Work, region: Region) -> Steps:
    eliminator = Eliminator(with_values(table, fixed_on(region)), better, Signs.GE, region, work)
    elimination = eliminator.rounds()
    steps = (*eliminator.dominant(elimination), elimination)
    if not elimination.rounds:
        return steps
    # The search for another order is an extra, so it has a budget of its own and may give up.
    extra = replace(eliminator, work=Work(work.budget // 20, work.on_progress))
    try:
        return (*steps, extra.other_order(elimination.survivors))
    except OutOfBudget:
        return (*steps, OrdersTried(all_of_them=False))
