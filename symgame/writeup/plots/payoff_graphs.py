"""A player's equilibrium payoffs against one parameter: curves, and bands or upright lines for continua."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from symgame.algebra import (
    Formula,
    Kind,
    Region,
    Signs,
    approximate,
    exists,
    holds_at,
    reduced,
    stretches,
    unknown,
    where,
)
from symgame.algebra.writing.tidy import tidy, with_radicals
from symgame.model.family import Family
from symgame.render.document import Inline, Math
from symgame.render.pictures.drawing import width_of
from symgame.render.pictures.plots.axes import WIDEST_TICK, Tick, round_ticks
from symgame.render.pictures.plots.curves import Graph
from symgame.writeup.plots.slices import Slice
from symgame.writeup.plots.sorts import has_point
from symgame.writeup.plots.windows import Window, exact_ticks, is_drawable, values_along

STEPS = 24  # along a curve
BAND_STEPS = 12  # along a band, each of which costs an elimination
PAYOFF = unknown("payoff", 10**6)


@dataclass
class PayoffGraph(Graph):
    ends: list[Formula] = field(default_factory=list)  # the parameter's values at which a curve begins or ends
    is_complete: bool = True

    def ticks(self, window: Window) -> tuple[tuple[float, float], list[Tick]]:
        """The range of the first axis, and its ticks."""
        if window.variable.kind is Kind.WHOLE:
            ticks = exact_ticks(values_along(window))
            return (1.5 * ticks[0][0] - ticks[1][0] / 2, 1.5 * ticks[-1][0] - ticks[-2][0] / 2), ticks
        ends = [end for end in (*self.ends, window.low, window.high) if end not in window.cut_off]
        ticks = sorted(exact_ticks(dict.fromkeys(ends)), key=lambda tick: width_of(tick[1]))
        if sum(width_of(text) <= WIDEST_TICK for _, text in ticks) < 2:
            ticks += round_ticks(*window.span)
        return window.span, ticks


def graph_of(families: Sequence[tuple[Family, Region]], player: int, part: Slice, window: Window) -> PayoffGraph:
    """Each family comes with the values of the parameter at which it exists."""
    (axis,), graph = part.axes, PayoffGraph()
    for family, region in families:
        if axis.kind is Kind.WHOLE:
            for value in values_along(window):
                _add_point(graph, family, player, part, value)
            continue
        for extent in window.extents(has_point(region, {axis: stretch.inside}) for stretch in window.line):
            first, last = extent.first.low, extent.last.high
            assert first is not None and last is not None
            graph.ends += [first, last]
            if first == last:
                _add_point(graph, family, player, part, first)
            else:
                _add_stretch(graph, family, player, part, approximate(first), approximate(last))
    return graph


def _add_point(graph: PayoffGraph, family: Family, player: int, part: Slice, value: Formula) -> None:
    x = approximate(value)
    for low, high in _paid(graph, family, player, part, value):
        if low == high:
            graph.dots.append((x, low))
        else:
            graph.curves.append(("", ((x, low), (x, high))))


def _add_stretch(graph: PayoffGraph, family: Family, player: int, part: Slice, left: float, right: float) -> None:
    payoff = family.payoffs[player]
    is_curve = not {*payoff.variables} & {*family.free}
    steps = STEPS if is_curve else BAND_STEPS
    xs = [left + (right - left) * min(max(step / steps, 1e-6), 1 - 1e-6) for step in range(steps + 1)]
    columns = [(x, _paid(graph, family, player, part, Formula(Fraction(x).limit_denominator(10**15)))) for x in xs]
    for layer in range(max(len(ranges) for _, ranges in columns)):
        own = [(x, ranges[layer]) for x, ranges in columns if layer < len(ranges)]
        lower, upper = (tuple((x, ends[side]) for x, ends in own) for side in (0, 1))
        if len(own) < 2:
            graph.dots += lower
        elif lower != upper:
            graph.bands.append(lower + upper[::-1])
            graph.curves += [("", lower), ("", upper)]
        else:
            graph.curves.append((_formula(family, player, part) if is_curve else "", lower))


def _formula(family: Family, player: int, part: Slice) -> Inline:
    fixed = dict(part.fixed)
    radicals = {letter: r._replace(radicand=r.radicand.substitute(fixed)) for letter, r in family.radicals.items()}
    written = tidy(reduced(family.payoffs[player].substitute(fixed)), part.domain)
    return Math(with_radicals(written, radicals, part.domain))


def _paid(graph: PayoffGraph, family: Family, player: int, part: Slice, value: Formula) -> list[tuple[float, float]]:
    """The intervals of payoffs that the family's members have at this value of the parameter."""
    point, payoff = {**dict(part.fixed), part.axes[0]: value}, family.payoffs[player]
    when = (family.when & part.domain).substitute(point)
    if not has_point(when, {}):
        return []
    for letter, (radicand, degree) in family.radicals.items():
        if not is_drawable(under_root := radicand.substitute(point)):
            graph.is_complete = False
            return []
        point[letter] = Formula(Fraction(max(approximate(under_root), 0) ** (1 / degree)))
    payoff = reduced(payoff.substitute(point))
    if payoff.is_constant:
        return _floats(graph, [(payoff, payoff)])
    paid = exists(when & where(Formula(PAYOFF) - payoff, Signs.EQ), family.free)
    if any(variable in family.free for variable in paid.variables):
        graph.is_complete = False
        return []
    polynomials = {condition.polynomial for cell in paid.cells for condition in cell}
    found = []
    for inside, group in groupby(stretches(polynomials, PAYOFF), key=lambda s: holds_at(paid, {PAYOFF: s.inside})):
        run = list(group)
        if inside and run[0].low is not None and run[-1].high is not None:
            found.append((run[0].low, run[-1].high))
    return _floats(graph, found)


def _floats(graph: PayoffGraph, intervals: list[tuple[Formula, Formula]]) -> list[tuple[float, float]]:
    drawn = [(approximate(low), approximate(high)) for low, high in intervals if is_drawable(low) and is_drawable(high)]
    graph.is_complete &= len(drawn) == len(intervals)
    return drawn
