"""The thresholds at which the parameters bring ties, and whether a working spends too long on them."""

from collections.abc import Iterable
from dataclasses import replace

from symgame.algebra import Formula, Region, Signs, pruned, union, where, without
from symgame.algebra.generic import has_knife_edge, is_on_knife_edge, ties_real_parameters
from symgame.model.finite.tree import FiniteGame
from symgame.working.case_splits import in_reading_order
from symgame.working.finite.records.choices import Tie
from symgame.working.steps import Begin, Gap, Omitted, Steps, Subcase, Topic, every

MOST_BORDERLINE_CASES = 1


def thresholds_of(regions: Iterable[Region]) -> list[Region]:
    """Equations among the parameters, one for each part of these regions that needs any."""
    cells = [cell for region in regions for cell in region.cells if has_knife_edge(cell)]
    limits: list[Formula] = []
    for equations in sorted((Region((cell,)).equations for cell in cells), key=len):
        own = [equation for equation in equations if ties_real_parameters(equation)]
        limits += [] if set(own) & set(limits) else own[:1]
    return [region for region, _ in in_reading_order((where(limit, Signs.EQ), None) for limit in limits)]


def borderline_cases(steps: Steps) -> list[Subcase]:
    """Those, at any depth, that need an equation among the parameters."""
    return [case for case in every(Subcase, steps) if is_on_knife_edge(case.when)]


def is_cut_short(steps: Steps) -> bool:
    return any(step.gap is Gap.SEARCH for step in every(Omitted, steps))


def dwells_on_ties(steps: Steps) -> bool:
    """An outermost case that is settled at once, as a tie in a 2 × 2 game is, does not count."""
    borderline = borderline_cases(steps)
    inside = [inner for case in every(Subcase, steps) for inner in every(Subcase, case.steps)]
    parts = [inner for case in borderline for inner in every(Subcase, case.steps)]
    return len(parts) + sum(case in inside for case in borderline) > MOST_BORDERLINE_CASES


def meets_ties_late(steps: Steps) -> bool:
    """Whether a case of a tree comes upon a tie in a table, which it has by then half worked out."""
    return any(not tie.mover for case in every(Subcase, steps) for tie in every(Tie, case.steps))


def off_the_thresholds(game: FiniteGame, thresholds: Iterable[Region]) -> FiniteGame:
    edges = union(thresholds)
    pieces = (replace(piece, when=pruned(without(piece.when, edges))) for piece in game.pieces)
    domain = pruned(without(game.domain, edges))
    return replace(game, domain=domain, pieces=tuple(piece for piece in pieces if piece.when.cells))


def with_ties_named(steps: Steps, thresholds: Iterable[Region]) -> Steps:
    """They come first, or under the first heading of the argument if it opens with one."""
    starts = (i + 1 for i, step in enumerate(steps) if isinstance(step, Begin) and step.topic is not Topic.POSTERIORS)
    start = next(starts, 0)
    return (*steps[:start], *map(Tie, thresholds), *steps[start:])
