"""Of equilibria that differ only in which of many alike players takes which role, keeps one."""

from collections import Counter
from collections.abc import Hashable

from symgame.algebra import ONE, Formula, unknown
from symgame.model.family import Family
from symgame.solve.answers import Equilibria
from symgame.working.finite.table_methods.headcount import headcount


def up_to_roles(answer: Equilibria) -> tuple[Family, ...]:
    """In each that is kept, those who mix come first, as they do in the working."""
    game = answer.game
    if game.reports or not all(headcount(game, piece.tree) for piece in game.pieces):
        return answer.families
    alike: dict[Hashable, list[Family]] = {}
    for family in answer.families:
        alike.setdefault(_roles(family), []).append(family)
    return tuple(min(families, key=_order) for families in alike.values())


def _roles(family: Family) -> Hashable:
    family = family.with_roots_as_functions()
    renamed = dict.fromkeys(family.free, Formula(unknown("t", 0))) if len(family.free) == 1 else {}
    chances = Counter(mix[0].substitute(renamed) for mix in family.play.values())
    return frozenset(chances.items()), family.when.substitute(renamed)


def _order(family: Family) -> list[tuple[int, bool]]:
    mixes = (family.play[at] for at in sorted(family.play))
    return [(mix.index(ONE) if ONE in mix else -1, set(family.free).isdisjoint(mix[0].variables)) for mix in mixes]
