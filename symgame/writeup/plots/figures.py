"""Chooses the plots that suit an answer, and writes their captions."""

from collections.abc import Callable, Iterable
from typing import Any

from symgame.algebra import Formula, Kind, Variable, approximate, factors_of
from symgame.render.document import Figure, Inline, joined, listed
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import width_of
from symgame.render.pictures.plots.curves import CurvePlot, Panel
from symgame.solve.answers import Equilibria, Question, Selection
from symgame.writeup.plots.lattice import Lattice
from symgame.writeup.plots.payoff_graphs import PayoffGraph, graph_of
from symgame.writeup.plots.region_map import RegionMap
from symgame.writeup.plots.slices import Slice, best_slice
from symgame.writeup.plots.sorts import Sorts, boundaries, existence_region
from symgame.writeup.plots.strips import critical_polynomials, strips
from symgame.writeup.plots.threshold_bars import ThresholdBars
from symgame.writeup.plots.windows import LOPSIDED, name_of, values_along, window

MOST_CURVES = 24  # boundaries on one map; past that it would be neither quick nor legible
MOST_FAMILIES = 120
WIDEST_NAME = 190  # points, beside a bar in a handout


def slice_for(answer: Equilibria[Any, Any], dimensions: int) -> Slice | None:
    if not answer.game.parameters or not 0 < len(answer.families) <= MOST_FAMILIES:
        return None
    own = boundaries([family.when for family in answer.families])
    paid = (factor for family in answer.families for payoff in family.payoffs for factor in factors_of(payoff))
    varying: list[Formula] = [f for f in paid if f.letters and all(v in answer.game.parameters for v in f.letters)]
    return best_slice(answer.game, own or varying, dimensions)


def regime_figures(answer: Equilibria[Any, Any], sorts_on: Callable[[Slice], Sorts]) -> list[Figure]:
    """A map for two parameters or, if there is no such map, the thresholds along one. The others get values.

    `sorts_on` names the sorts of equilibria on a slice, which each form of game does in its own way.
    """
    for dimensions in range(min(2, len(answer.game.axes or answer.game.parameters)), 0, -1):
        if (part := slice_for(answer, dimensions)) is None:
            continue
        sorts = sorts_on(part)
        if not sorts.vary:
            break
        if picture := _map(sorts) if dimensions == 2 else _thresholds(sorts):
            which = _which(answer.question, "each ")
            subject = ("The values of ", listed(map(name_of, part.axes)), f" at which {which} exists", part.remark)
            has_ties = isinstance(picture, RegionMap) and any(sort.is_tie for sort in sorts.sorts)
            ties = "Ties on the boundaries add further equilibria." if has_ties else ""
            return [Figure(picture, _sentences(subject, sorts.legend, ties, _shortfall(answer)))]
    return []


def adds_to_a_list(figure: Figure) -> bool:
    """Whether a handout gains by it: not by a single bar, by bars under long formulas, or by a single boundary."""
    match figure.picture:
        case ThresholdBars(sorts):
            lasting = [sort for sort in sorts.sorts if not sort.is_tie]
            return len(lasting) > 1 and all(width_of(sort.name) <= WIDEST_NAME for sort in lasting)
        case RegionMap() as regions:
            return len({curve.polynomial for curve in regions.boundaries()}) > 1
    return True


def _thresholds(sorts: Sorts) -> Drawable | None:
    shown = window(sorts.part.axes[0], sorts.boundaries, sorts.part.domain)
    return ThresholdBars(sorts, shown) if shown and sorts.is_exact else None


def _map(sorts: Sorts) -> Drawable | None:
    (x, y), domain, polynomials = sorts.part.axes, sorts.part.domain, sorts.boundaries
    if Kind.WHOLE in (x.kind, y.kind):
        # The far corners of curved boundaries would only thin the lattice out.
        polynomials = [polynomial for polynomial in polynomials if polynomial.degree() == 1]
    elif not sorts.is_exact or len(polynomials) > MOST_CURVES:
        return None
    across, up = (
        window(x, critical_polynomials(polynomials, y), domain),
        window(y, critical_polynomials(polynomials, x), domain),
    )
    if across is None or up is None:
        return None
    if Kind.WHOLE in (x.kind, y.kind):
        return Lattice(sorts, values_along(across), values_along(up))
    if across.cut_off and up.cut_off and _share_a_scale(polynomials, x, y):
        across, up = across.as_far_as(up), up.as_far_as(across)  # else a slanting boundary may cut off just a sliver
    found = tuple(strips(sorts, across, up))
    has_area = any(patch.present is not None for strip in found for patch in strip.patches)
    return RegionMap(sorts, across, up, found) if has_area else None


def _share_a_scale(polynomials: Iterable[Formula], x: Variable, y: Variable) -> bool:
    """Whether some boundaries slant, and those are lines that are neither flat nor steep."""
    slanting = [polynomial for polynomial in polynomials if {x, y} <= {*polynomial.variables}]
    if not slanting or any(polynomial.degree() > 1 for polynomial in slanting):
        return False
    slopes = (approximate(line.coefficients(x)[1] / line.coefficients(y)[1]) for line in slanting)
    return all(1 / LOPSIDED <= abs(slope) <= LOPSIDED for slope in slopes)


def payoff_figures(answer: Equilibria) -> list[Figure]:
    """A panel for each player, or one for all who are paid alike."""
    game = answer.game
    if (part := slice_for(answer, 1)) is None:
        return []
    families = [(family, region) for family in answer.families if (region := existence_region(family, part)).cells]
    shown = window(part.axes[0], boundaries([part.domain, *(region for _, region in families)]), part.domain)
    if shown is None:
        return []
    graphs: list[tuple[list[int], PayoffGraph]] = []
    for player in range(1 if game.zero_sum else len(game.players)):
        graph = graph_of(families, player, part, shown)
        if alike := next((players for players, other in graphs if other.looks_like(graph)), None):
            alike.append(player)
        elif graph.heights:
            graphs.append(([player], graph))
    if not graphs:
        return []
    word = "value" if game.zero_sum else "cost" if game.costs else "payoff"
    panels = []
    for own, graph in graphs:
        whose = ", ".join(game.players[player] for player in own)
        title = f"each player's {word}" if len(own) == len(game.players) > 1 else f"{word} to {whose}"
        panels.append(Panel(graph, own[0], title, *graph.ticks(shown)))
    what = "The value of the game" if game.zero_sum else f"The {word}s in {_which(answer.question)}"
    gaps = "" if all(graph.is_complete for _, graph in graphs) else "Some equilibria are not drawn."
    caption = _sentences((f"{what}, against ", name_of(part.axes[0]), part.remark), gaps, _shortfall(answer))
    return [Figure(CurvePlot(name_of(part.axes[0]), tuple(panels)), caption)]


def kind_asked_for(question: Question) -> str:
    """Such as "pure symmetric ", to stand before "equilibrium". Empty if all are asked for."""
    words = [question.selection.value] if question.selection in (Selection.PURE, Selection.EXTREME) else []
    if question.symmetric:
        words.append("symmetric")
    return "".join(f"{word} " for word in words)


def _which(question: Question, each: str = "") -> str:
    is_one = question.selection is Selection.ONE
    return "the equilibrium found" if is_one else f"{each}{kind_asked_for(question)}equilibrium"


def _shortfall(answer: Equilibria[Any, Any]) -> str:
    if answer.missing:
        return "The list of equilibria is not complete, so nor is the picture."
    return "Equilibria that need an equation among the parameters are left out." if answer.omits_knife_edges else ""


def _sentences(*sentences: Inline) -> Inline:
    return joined(filter(None, sentences), " ")
