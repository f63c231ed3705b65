"""The pure equilibria of three or more alike players with three or more actions: only the numbers matter."""

from collections.abc import Iterable

from symgame.algebra import Formula, Region, Signs, implies, intersection, is_empty, simplify, where
from symgame.model.finite.tree import FiniteGame
from symgame.working.finite.records.pure_search import Distributed, Distributions, PureDistributions
from symgame.working.finite.table_methods.headcount import Counts, payoffs_by_counts
from symgame.working.steps import Begin, Steps, Topic

MOST_ROWS = 28
MOST_ACTIONS = 4


def distributions(game: FiniteGame) -> Distributions | None:
    paid = None if game.pieces[1:] else payoffs_by_counts(game, game.shape)
    actions = next(iter(game.shape.members)).actions if paid else ()
    every = sorted({counts for counts, _ in paid or {}}, reverse=True)
    if not paid or not 2 < len(actions) <= MOST_ACTIONS or every[MOST_ROWS:]:
        return None

    def row(counts: Counts) -> Distributed:
        payoffs = tuple(paid.get((counts, own)) for own in range(len(actions)))
        switches = tuple(
            _best((paid[_moved(counts, own, to), to] for to in range(len(actions)) if count and to != own), game)
            for own, count in enumerate(counts)
        )
        gains = (other - own for own, others in zip(payoffs, switches) if own is not None for other in others)
        when = intersection(where(gain * game.better, Signs.LE) for gain in gains)
        when = Region.NOWHERE if is_empty(when & game.domain) else simplify(when, game.domain)
        return Distributed(counts, payoffs, switches, when)

    return Distributions(actions, tuple(map(row, every)))


def by_counts(game: FiniteGame) -> Steps:
    if not (table := distributions(game)):
        return ()
    found = tuple(row for row in table.rows if row.when.cells)
    return (Begin(Topic.HEADCOUNT), table, PureDistributions(table.actions, found))


def _moved(counts: Counts, leaving: int, joining: int) -> Counts:
    return tuple(count - (i == leaving) + (i == joining) for i, count in enumerate(counts))


def _best(payoffs: Iterable[Formula], game: FiniteGame) -> tuple[Formula, ...]:
    """Those that no other always matches or beats."""
    kept = list(dict.fromkeys(payoffs))
    for payoff in tuple(kept):
        others = (other for other in kept if other != payoff)
        if any(implies(game.domain, where((other - payoff) * game.better, Signs.GE)) for other in others):
            kept.remove(payoff)
    return tuple(kept)
