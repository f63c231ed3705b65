"""Every Nash equilibrium of a stage: each support that survives the search, solved."""

from collections.abc import Iterable, Iterator
from functools import partial

from symgame.model.family import Family
from symgame.solve.families import support_families
from symgame.solve.stage import Stage
from symgame.solve.supports import SupportSearch, played
from symgame.solve.two_player.tables import table_equilibria
from symgame.solve.work import OutOfBudget, Work


def all_equilibria(stage: Stage, work: Work) -> Iterable[Family]:
    quick = table_equilibria(stage, work)
    return by_support_search(stage, work) if quick is None else quick


def by_support_search(stage: Stage, work: Work) -> Iterator[Family]:
    search = SupportSearch(stage, work)
    try:
        for support in search.supports():
            yield from work.on_support(played(support), partial(support_families, stage, support))
    except OutOfBudget:
        work.left_open += search.unexplored()
        raise
