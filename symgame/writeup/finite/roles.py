"""Of equilibria that differ only in which of many alike players takes which role, keeps one."""

import itertools
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from symgame.algebra import ONE, Formula, Variable, unknown
from symgame.model.family import Family
from symgame.solve.answers import Equilibria
from symgame.working.finite.table_methods.headcount import payoffs_by_counts

MOST_LETTERS = 4


def up_to_roles(answer: Equilibria) -> tuple[Family, ...]:
    """In each that is kept, those who mix come first, as they do in the working."""
    game = answer.game
    if game.reports or not all(payoffs_by_counts(game, piece.tree) for piece in game.pieces):
        return answer.families
    alike: dict[Hashable, list[Family]] = {}
    for family in answer.families:
        alike.setdefault(_roles(family), []).append(family)
    return tuple(min(families, key=_order) for families in alike.values())


def _roles(family: Family) -> Hashable:
    """The same for two families that differ only in the order of the players and the names of the letters."""
    family = family.with_roots_as_functions()
    names = [Formula(unknown(f"t_{i}", i)) for i in range(len(family.free))]
    orders = itertools.permutations(family.free) if len(names) <= MOST_LETTERS else [family.free]
    return frozenset(
        (
            frozenset(Counter(_renamed(mix, renamed) for mix in family.play.values()).items()),
            frozenset(map(frozenset, family.when.substitute(renamed).cells)),
        )
        for renamed in (dict(zip(order, names)) for order in orders)
    )


def _renamed(mix: Sequence[Formula], names: Mapping[Variable, Formula]) -> tuple[Formula, ...]:
    return tuple(odds.substitute(names) for odds in mix)


def _order(family: Family) -> list[tuple[int, bool]]:
    mixes = (family.play[at] for at in sorted(family.play))
    return [(mix.index(ONE) if ONE in mix else -1, set(family.free).isdisjoint(mix[0].variables)) for mix in mixes]
