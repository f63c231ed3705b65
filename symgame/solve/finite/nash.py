"""Every Nash equilibrium of a stage: each support that survives the search, solved."""

from collections.abc import Iterable, Iterator
from functools import partial

from symgame.algebra.roots import by_value
from symgame.model.family import Family
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.strategic_form import surely
from symgame.solve.finite.families import in_range, play_on, region_of, support_families, unknowns_of
from symgame.solve.finite.generic_first import generic_first
from symgame.solve.finite.local_search import LocalSearch, suits_local_search
from symgame.solve.finite.replies import direct_gains
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.supports import Support, SupportSearch, Use, played
from symgame.solve.finite.two_player.complete.all_equilibria import table_equilibria
from symgame.solve.work import OutOfBudget, Work


def all_equilibria(stage: Stage, work: Work) -> Iterable[Family]:
    if len(stage.tree.members) == 1 and not stage.variables:
        return _best_actions(stage, work)
    quick = table_equilibria(stage, work)
    return by_support_search(stage, work) if quick is None else quick


def _best_actions(stage: Stage, work: Work) -> list[Family]:
    """A lone decision among numbers, as in backward induction: any mix of the best actions."""
    (choice,) = stage.form.choices
    gains = direct_gains(stage.form, {choice.at: surely(choice.at, 0)}, stage.better)
    best = max((gains[sequence] for sequence in choice.sequences), key=by_value)
    play = play_on([choice.at], {choice.at: tuple(Use.TIED if gains[s] == best else Use.OUT for s in choice.sequences)})
    work.spend(0, "working back through the tree")
    return [Family(region_of(in_range(play)), unknowns_of(play), play, expected_payoffs(stage.tree, play))]


def by_support_search(stage: Stage, work: Work) -> Iterator[Family]:
    search = LocalSearch(stage, work) if suits_local_search(stage) else SupportSearch(stage, work)
    try:
        yield from generic_first(stage, search.supports(), _within_its_share, work)
    except OutOfBudget:
        work.left_open += search.unexplored()
        raise


def _within_its_share(stage: Stage, support: Support, work: Work) -> Iterator[Family]:
    return work.on_support(played(support), partial(support_families, stage, support))
