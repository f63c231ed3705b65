"""The thresholds at which ties bring further equilibria, and whether a working spends too long on them."""

from collections.abc import Iterable
from dataclasses import replace

from symgame.algebra import Formula, Region, Signs, pruned, union, where, without
from symgame.algebra.generic import has_knife_edge, is_on_knife_edge, ties_real_parameters
from symgame.model.family import Family
from symgame.model.finite.tree import FiniteGame
from symgame.working.case_splits import in_reading_order
from symgame.working.steps import Gap, Omitted, Steps, Subcase, every

MOST_BORDERLINE_CASES = 2


def thresholds_of(families: Iterable[Family]) -> list[Region]:
    """Equations among the parameters, one for each equilibrium that needs any. None if they all need one."""
    cells = [cell for family in families for cell in family.when.cells]
    if all(map(has_knife_edge, cells)):
        return []
    limits: list[Formula] = []
    for equations in sorted((Region((cell,)).equations for cell in cells if has_knife_edge(cell)), key=len):
        own = [equation for equation in equations if ties_real_parameters(equation)]
        limits += [] if set(own) & set(limits) else own[:1]
    return [region for region, _ in in_reading_order((where(limit, Signs.EQ), None) for limit in limits)]


def is_cut_short(steps: Steps) -> bool:
    return any(step.gap is Gap.SEARCH for step in every(Omitted, steps))


def dwells_on_ties(steps: Steps) -> bool:
    """Whether many cases lie at a threshold. One that is settled at once, as in a 2 × 2 game, is worth its room."""
    borderline = [case for case in every(Subcase, steps) if is_on_knife_edge(case.when)]
    inner = [each for case in borderline for each in every(Subcase, case.steps)]
    nested = [each for case in every(Subcase, steps) for each in every(Subcase, case.steps) if each in borderline]
    return len(inner) + len(nested) > MOST_BORDERLINE_CASES


def off_the_thresholds(game: FiniteGame, thresholds: Iterable[Region]) -> FiniteGame:
    edges = union(thresholds)
    pieces = (replace(piece, when=pruned(without(piece.when, edges))) for piece in game.pieces)
    domain = pruned(without(game.domain, edges))
    return replace(game, domain=domain, pieces=tuple(piece for piece in pieces if piece.when.cells))
