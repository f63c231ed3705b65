"""Equilibrium actions, payoffs and reports against the size of a group, with a dot for each size."""

from collections.abc import Iterator, Mapping, Sequence
from math import isfinite

from symgame.algebra import Formula, Undecided, Variable, approximate, is_empty
from symgame.calculus.signs import known, with_values
from symgame.diagnostics import mistake
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.render.document import Figure, Inline
from symgame.render.pictures.drawing import XY
from symgame.render.pictures.plots.axes import round_ticks
from symgame.render.pictures.plots.relations import Axis, Layer, Plane, Relation, RelationPlot
from symgame.solve.continuous.group.equilibria import Symmetric
from symgame.writeup.continuous.plots.example import at_values
from symgame.writeup.continuous.plots.plot_answer import Plots
from symgame.writeup.plots.floats import evaluate
from symgame.writeup.plots.plain_values import plain_values
from symgame.writeup.plots.planes import Scale
from symgame.writeup.plots.windows import name_of

LARGEST = 12  # size that is drawn
Series = tuple[Inline, list[XY]]


def plots_of(answer: Symmetric) -> Plots:
    values, figures = size_figures(answer)
    if not figures and not answer.missing:
        hint = f"give the size a value, as in --set {answer.game.crowds[0].size}=2"
        raise mistake("there is nothing to plot: no equilibrium is a single point with a closed form", hint=hint)
    return Plots(values, tuple(figures), "")


def size_figures(answer: Symmetric) -> tuple[dict[Variable, Formula], list[Figure]]:
    """The values of the other parameters, and the figure if there is one. A family with a free letter is left out."""
    game, size = answer.game, answer.game.crowds[0].size.variables[0]
    families = [family for family in answer.families if not family.free]
    regions = [*(family.when & game.domain for family in families), game.domain]
    found = next(filter(None, (plain_values(game.parameters, region, []) for region in regions)), {})
    values = {letter: value for letter, value in found.items() if letter != size}
    try:
        cases = list(_cases(families, answer, size, values))
    except Undecided:
        cases = []

    def dots(formulas: Sequence[Formula | None]) -> list[XY]:
        """There is a formula for each case."""
        heights = ((point[size], evaluate(x, point)) for x, (_, point) in zip(formulas, cases) if x is not None)
        return [(across, up) for across, up in heights if isfinite(up)]

    numbers = [choice for choice in game.choices if not choice.labels]
    actions = [(name_of(c.variable), dots([f.play[c][0] if c in f.play else None for f, _ in cases])) for c in numbers]
    payoffs = [(name, dots([f.payoffs[i] for f, _ in cases])) for i, name in enumerate(game.players)]
    reports = [(name, dots([f.reports[i] for f, _ in cases])) for i, name in enumerate(game.reports)]
    parts: dict[str, Sequence[Series]] = {
        "actions": actions,
        "costs" if game.costs else "payoffs": payoffs,
        "reports": reports,
    }
    planes = [plane for title, series in parts.items() if (plane := _plane(title, series, size))]
    gap = " Equilibria with no single formula are not drawn." if len(families) < len(answer.families) else ""
    caption = ("Symmetric equilibria against ", name_of(size), at_values(values), gap)
    return values, [Figure(RelationPlot(tuple(planes)), caption)] if planes else []


def _cases(
    families: Sequence[Family[Choice]], answer: Symmetric, size: Variable, values: Mapping[Variable, Formula]
) -> Iterator[tuple[Family[Choice], dict[Variable, float]]]:
    for count in range(1, LARGEST + 1):
        point = {**values, size: Formula(count)}
        for family in families:
            if not is_empty(known(with_values(family.when & answer.game.domain, point))):
                yield family, {letter: approximate(value) for letter, value in point.items()}


def _plane(title: str, series: Sequence[Series], size: Variable) -> Plane | None:
    if not (series := [each for each in series if each[1]]):
        return None
    low, high = Scale([0, *(up for _, dots in series for _, up in dots)], []).span
    across = Axis(name_of(size), (0, LARGEST + 1), round_ticks(0, LARGEST + 1))
    layers = (Layer(Relation(points=dots), colour, name) for colour, (name, dots) in enumerate(series))
    return Plane(
        across,
        Axis(
            title if series[1:] or title in ("payoffs", "costs") else series[0][0], (low, high), round_ticks(low, high)
        ),
        tuple(layers),
    )
