"""How equilibrium play changes with the parameters: the map of regimes, and actions and payoffs against one of them."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import isfinite, nan

from symgame.algebra import Formula, Kind, Region, Undecided, Variable, approximate, simplify
from symgame.algebra.writing.notation import Letter, relation
from symgame.calculus.functions import letters_in
from symgame.calculus.signs import with_values
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.render.document import Figure, Inline, Math, joined
from symgame.render.pictures.plots.axes import round_ticks
from symgame.render.pictures.plots.relations import Axis, Layer, Path, Plane, RelationPlot
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.induction import existence
from symgame.writeup.continuous.plots.example import at_values
from symgame.writeup.plots.figures import regime_figures
from symgame.writeup.plots.loci import STEPS, Locus, Values, locus, polynomial_region
from symgame.writeup.plots.planes import Scale, Span, traced_in
from symgame.writeup.plots.slices import Slice
from symgame.writeup.plots.sorts import Sort, Sorts, boundaries
from symgame.writeup.plots.windows import name_of, window
from symgame.writeup.textbook.formulas import math, written

Series = tuple[Inline, int, list[Locus]]  # its name, its colour, and a locus for each family


def regime_map(answer: Courses) -> list[Figure]:
    """Raises Undecided if a boundary holds a logarithm or a power."""
    regions = [polynomial_region(existence([family])) for family in answer.families]

    def sorts_on(part: Slice) -> Sorts:
        sorts = (
            Sort(("(", _play(family, answer.game.domain), ")"), simplify(part.of(region) & part.domain))
            for family, region in zip(answer.families, regions)
        )
        return Sorts(part, tuple(sort for sort in sorts if sort.region.cells), "")

    return regime_figures(answer, sorts_on)


def _play(family: Family[Choice], domain: Region) -> Inline:
    def action(choice: Choice, value: Formula) -> Inline:
        if choice.labels and value.number is not None:
            return choice.labels[int(value.number)]
        if any(value == Formula(free) for free in family.free):
            return (name_of(choice.variable), " in a range")
        return Math(relation(Letter(choice.variable.name), "=", written(value, domain)))

    if len(family.free) == len(family.play) > 1:
        return "a continuum"
    return joined(action(choice, value) for choice, (value,) in family.play.items())


def telling_parameter(answer: Courses) -> Variable | None:
    """The real parameter on which the most boundaries depend, and then the most actions."""
    if answer.game.axes:
        return answer.game.axes[0] if answer.game.axes[0].kind is Kind.REAL else None
    limits = boundaries([family.when for family in answer.families])
    formulas = [formula for family in answer.families for formula in (*family.formulas(), *family.payoffs)]
    actions = [formula for family in answer.families for formula in family.formulas()]

    def weight(parameter: Variable) -> tuple[int, ...]:
        return tuple(sum(parameter in letters_in([f]) for f in own) for own in (limits, actions, formulas))

    real = [parameter for parameter in answer.game.parameters if parameter.kind is not Kind.WHOLE]
    return max((parameter for parameter in real if any(weight(parameter))), key=weight, default=None)


def statics_figures(answer: Courses, parameter: Variable, values: Values) -> list[Figure]:
    """Actions and payoffs against the parameter. The others keep their values."""
    game = answer.game
    fixed = {letter: value for letter, value in values.items() if letter != parameter}

    def loci(formulas: Sequence[tuple[Family[Choice], Formula]]) -> list[Locus]:
        return [locus(f.when & game.domain, Formula(parameter), y, frozenset(fixed)) for f, y in formulas]

    actions: list[Series] = [
        (name_of(c.variable), c.player, loci([(f, f.play[c][0]) for f in answer.families if c in f.play]))
        for c in game.choices
        if not c.labels
    ]
    payoffs: list[Series] = [
        (name, player, loci([(f, f.payoffs[player]) for f in answer.families]))
        for player, name in enumerate(game.players)
    ]
    across = _parameter_axis(answer, parameter, values, [each for _, _, own in payoffs for each in own])
    word = "costs" if game.costs else "payoffs"
    planes = [plane for pair in (("actions", actions), (word, payoffs)) if (plane := _plane(*pair, across, fixed))]
    caption = (f"Equilibrium actions and {word}, against ", name_of(parameter), at_values(fixed))
    return [Figure(RelationPlot(tuple(planes)), caption)] if planes else []


def _parameter_axis(answer: Courses, parameter: Variable, values: Values, loci: list[Locus]) -> Axis:
    fixed = {letter: value for letter, value in values.items() if letter != parameter}
    domain = with_values(answer.game.domain, fixed)
    if (shown := window(parameter, boundaries([domain]), domain)) is None:
        raise Undecided
    low, high = (nan if end in shown.cut_off else approximate(end) for end in (shown.low, shown.high))
    corners = [x for each in loci for x, _ in each.at(fixed).corners()]
    formulas = [x for each in loci for x, _ in Locus(each.region, Formula(0)).exact_corners()]
    scale = Scale([*corners, 1.6 * approximate(values[parameter])], formulas, (low, high))
    return scale.axis(name_of(parameter), fixed, partial(math, given=answer.game.domain))


def _plane(title: str, series: list[Series], across: Axis, fixed: Values) -> Plane | None:
    """Series that coincide share one curve."""
    alike: dict[frozenset[Locus], list[Series]] = {}
    for each in series:
        if loci := frozenset(found for own in each[2] if (found := own.at(fixed)).region.cells):
            alike.setdefault(loci, []).append(each)
    paths = [path for loci in alike for path in traced_in(loci, across.span, (nan, nan)).paths]
    if (span := _height_span(paths, across.span)) is None:
        return None
    low, high = span
    up = Axis(title, (low, high), round_ticks(low, high))
    layers = (
        Layer(traced_in(sorted(loci, key=str), across.span, up.span), own[0][1], joined(name for name, _, _ in own))
        for loci, own in alike.items()
    )
    return Plane(across, up, tuple(layers))


def _height_span(paths: list[Path], across: Span) -> Span | None:
    """Wide enough for all that is in the frame, except where the end of a curve runs off towards a pole."""

    def heights(own: Iterable[Path]) -> list[float]:
        return [y for path in own for x, y in path if across[0] <= x <= across[1] and isfinite(y)]

    if not (every := heights(paths)):
        return None
    inner = heights(path[STEPS // 8 : -STEPS // 8] if len(path) > STEPS // 2 else path for path in paths) or every
    low, high = min(inner), max(inner)
    return Scale([y for y in every if 2 * low - high <= y <= 2 * high - low], []).span
