"""Frames loci for a plot: the range of each axis, and ticks that are exact formulas where there are any."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import isclose, isfinite, nan

from symgame.algebra import Formula, approximate
from symgame.render.document import Inline
from symgame.render.pictures.drawing import width_of
from symgame.render.pictures.plots.axes import WIDEST_TICK, Tick, round_ticks
from symgame.render.pictures.plots.relations import Axis, Relation
from symgame.writeup.plots.floats import evaluate
from symgame.writeup.plots.loci import Locus, Values

Span = tuple[float, float]


@dataclass(frozen=True)
class Scale:
    """What an axis must show."""

    values: Sequence[float]  # at which something happens, the most telling first
    formulas: Sequence[Formula]  # that may have those values
    bounds: Span = (nan, nan)  # where it is known to end

    @property
    def span(self) -> Span:
        shown = [0, *self.values] if not all(map(isfinite, self.bounds)) else []
        shown += filter(isfinite, self.bounds)
        low, high = (bound if isfinite(bound) else end(shown) for bound, end in zip(self.bounds, (min, max)))
        margin = 0.25 * (high - low) if high - low > 1e-9 else max(abs(high), 1)
        is_cut_below = not isfinite(self.bounds[0]) and (low < 0 or isfinite(self.bounds[1]))
        is_cut_above = not isfinite(self.bounds[1]) or high <= low
        return low - margin if is_cut_below else low, high + margin if is_cut_above else high

    def axis(self, name: Inline, values: Values, written: Callable[[Formula], Inline]) -> Axis:
        point = {letter: approximate(value) for letter, value in values.items()}
        known = [(evaluate(formula, point), formula) for formula in dict.fromkeys([*self.formulas, Formula(0)])]
        low, high = self.span
        ticks: list[Tick] = []
        for value in dict.fromkeys([*self.values, *self.bounds, 0]):
            same = (formula for x, formula in known if isclose(x, value, abs_tol=1e-6 * (high - low)))
            if low - 1e-9 <= value <= high + 1e-9 and (formula := next(same, None)) is not None:
                ticks.append((value, written(formula)))
        if len({round(value, 6) for value, text in ticks if width_of(text) <= WIDEST_TICK}) < 2:
            ticks += round_ticks(low, high)
        return Axis(name, (low, high), ticks)


def traced_in(loci: Iterable[Locus], across: Span, up: Span) -> Relation:
    """What has no end runs out of the frame."""
    xs, ys = ((low - (high - low) / 8, high + (high - low) / 8) for low, high in (across, up))
    found = Relation()
    for each in loci:
        found.add(each.traced(xs, ys))
    return found
