"""Equilibrium actions, payoffs and reports against the size of a group, with a dot for each size."""

from collections.abc import Iterator, Mapping, Sequence
from math import isfinite

from symgame.algebra import Formula, Region, Undecided, Variable, approximate, is_empty
from symgame.calculus.signs import known, with_values
from symgame.diagnostics import mistake
from symgame.render.document import Figure, Inline
from symgame.render.pictures.plots.axes import round_ticks
from symgame.render.pictures.plots.relations import Axis, Layer, Path, Plane, Relation, RelationPlot
from symgame.solve.continuous.group.equilibria import Symmetric
from symgame.writeup.continuous.plots.example import at_values
from symgame.writeup.continuous.plots.plot_answer import Plots
from symgame.writeup.plots.floats import Floats, evaluate
from symgame.writeup.plots.plain_values import plain_values
from symgame.writeup.plots.planes import Scale
from symgame.writeup.plots.windows import name_of

LARGEST = 12  # size that is drawn
Series = tuple[Inline, list[Path]]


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
        points = [list(_points(family.when & game.domain, size, values)) for family in families]
    except Undecided:
        points = []

    def paths(formulas: Sequence[Formula | None]) -> list[Path]:
        """There is a formula for each family."""
        own = ([(point[size], evaluate(x, point)) for point in at] for x, at in zip(formulas, points) if x is not None)
        return [path for dots in own if (path := tuple(dot for dot in dots if isfinite(dot[1])))]

    numbers = [choice for choice in game.choices if not choice.labels]
    actions = [(name_of(c.variable), paths([f.play[c][0] if c in f.play else None for f in families])) for c in numbers]
    payoffs = [(name, paths([f.payoffs[i] for f in families])) for i, name in enumerate(game.players)]
    reports = [(name, paths([f.reports[i] for f in families])) for i, name in enumerate(game.reports)]
    parts: dict[str, Sequence[Series]] = {
        "actions": actions,
        "costs" if game.costs else "payoffs": payoffs,
        "other amounts": reports,
    }
    planes = [plane for title, series in parts.items() if (plane := _plane(title, series, size))]
    gap = " Equilibria with no single formula are not drawn." if len(families) < len(answer.families) else ""
    caption = (
        f"The symmetric {'equilibria' if families[1:] else 'equilibrium'} for each ",
        name_of(size),
        at_values(values),
        gap,
    )
    return values, [Figure(RelationPlot(tuple(planes)), caption)] if planes else []


def _points(region: Region, size: Variable, values: Mapping[Variable, Formula]) -> Iterator[Floats]:
    for count in range(1, LARGEST + 1):
        point = {**values, size: Formula(count)}
        if not is_empty(known(with_values(region, point))):
            yield {letter: approximate(value) for letter, value in point.items()}


def _plane(title: Inline, series: Sequence[Series], size: Variable) -> Plane | None:
    """A lone curve gives its name to the axis, unless that is a player's. A panel of zeros is left out."""
    series = [each for each in series if each[1]]
    if not any(heights := [up for _, paths in series for path in paths for _, up in path]):
        return None
    if len(series) == 1:
        title, series = title if title in ("costs", "payoffs") else series[0][0], [("", series[0][1])]
    low, high = Scale([0, *heights], []).span
    across = Axis(name_of(size), (0, LARGEST + 1), round_ticks(0, LARGEST + 1))
    layers = (
        Layer(Relation([path for path in paths if path[1:]], [dot for path in paths for dot in path]), colour, name)
        for colour, (name, paths) in enumerate(series)
    )
    return Plane(
        across,
        Axis(title, (low, high), round_ticks(low, high)),
        tuple(layers),
    )
