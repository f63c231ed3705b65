"""Where a page's sliders start, and the values that they run through."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import ceil, floor

from symgame.algebra import ONE, Formula, Kind, Region, Signs, Variable, exists, intersection, where
from symgame.algebra.roots import enclosure
from symgame.calculus.functions import calls_in
from symgame.calculus.signs import with_values
from symgame.model.game import Game
from symgame.render.html.explorer import Slider
from symgame.render.pictures.drawing import Chart
from symgame.render.pictures.plots.axes import round_step
from symgame.solve.work import if_affordable
from symgame.writeup.plots.plain_values import plain_values
from symgame.writeup.plots.sorts import boundaries
from symgame.writeup.plots.windows import SIDE, window

FEWEST_STEPS = 40
MOST_STARTS = 3  # regions in which a start is looked for
BUDGET = 300


def sliders(game: Game, regions: Sequence[Region], chart: Chart | None) -> list[Slider]:
    """They start on the map, well inside the first of the regions that has room."""
    spans = {name: (marks[0][0], marks[-1][0]) for name, marks in chart.axes} if chart else {}
    start = _start(game, regions, spans, dict(chart.fixed) if chart else {})
    found = []
    for parameter in game.parameters:
        span = spans.get(parameter.name) or _span(game, parameter, regions, start)
        first, is_whole = enclosure(start[parameter])[0], parameter.kind is Kind.WHOLE
        grid = _grid(*span, Fraction(int(is_whole))) if span else [first + i for i in range(-SIDE, SIDE + 1)]
        found.append(Slider(parameter.name, is_whole, str(first), list(map(str, grid))))
    return found


def _grid(low: float, high: float, least_step: Fraction) -> Sequence[object]:
    step = max(least_step, round_step(((high - low) or 1) / FEWEST_STEPS))
    return [step * i for i in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


def _start(
    game: Game, regions: Sequence[Region], spans: Mapping[str, tuple[float, float]], given: Mapping[str, str]
) -> dict[Variable, Formula]:
    fixed = {v: Formula(Fraction(given[v.name])) for v in game.parameters if v.name in given}
    others = [v for v in game.parameters if v not in fixed]
    shown = intersection(
        where(Formula(v) - Formula(Fraction(f"{end:.6g}")), signs)
        for v in others
        for end, signs in zip(spans.get(v.name, ()), (Signs.GT, Signs.LT))
    )
    for region in (*regions[:MOST_STARTS], Region.EVERYWHERE):
        room = with_values(region & game.domain, fixed) & shown
        if found := if_affordable(BUDGET, partial(plain_values, others, room, [])):
            return found | fixed
    return dict.fromkeys(others, ONE) | fixed


def _span(
    game: Game, parameter: Variable, regions: Sequence[Region], start: Mapping[Variable, Formula]
) -> tuple[float, float] | None:
    """It covers the start, and the thresholds that the parameter has there. None if floats cannot."""
    others = {v: value for v, value in start.items() if v != parameter}
    domain = if_affordable(BUDGET, lambda: exists(game.domain, others)) or game.domain
    limits = boundaries([domain, *(with_values(region, others) for region in (game.domain, *regions))])
    own = [f for f in limits if f.letters == (parameter,) and not calls_in([f])]
    shown = window(parameter, [*own, Formula(parameter) - start[parameter]], domain)
    if shown is None:
        return None
    low, high = shown.span
    if shown.high in shown.cut_off:
        high = max(2 * high - low, low + SIDE if parameter.kind is Kind.WHOLE else low)
    return low, high
