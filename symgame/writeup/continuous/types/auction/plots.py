"""Pictures for an auction: bids against types for a few sizes, and payoffs and reports against the size."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import isfinite, nan

from symgame.algebra import Formula, Undecided, Variable, approximate
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on
from symgame.calculus.signs import possible, with_values
from symgame.render.document import Figure, Inline, Math, listed
from symgame.render.pictures.drawing import XY
from symgame.render.pictures.plots.axes import round_ticks
from symgame.render.pictures.plots.relations import Axis, Layer, Plane, Relation, RelationPlot
from symgame.solve.continuous.types.auction.bids import Entry
from symgame.solve.continuous.types.auction.equilibria import Bidding, Biddings
from symgame.writeup.continuous.plots.example import at_values
from symgame.writeup.continuous.types.auction.formulas import Writer
from symgame.writeup.plots.floats import evaluate
from symgame.writeup.plots.loci import Values
from symgame.writeup.plots.plain_values import plain_values
from symgame.writeup.plots.planes import Scale

LARGEST = 12  # size that is drawn
CURVES = (0, 3)  # which sizes, from the least, get a bid function; one between them would have no room for a label
POINTS = 120
TAIL = 0.05  # the share of an unbounded distribution that is left out at an infinite end
Point = Mapping[Variable, float]


def figures(answer: Biddings) -> tuple[Values, list[Figure]]:
    """With the values of the other parameters at which they are drawn."""
    game, size = answer.game, answer.game.auction.size
    solved = [case for case in answer.families if case.bid is not None]
    try:
        found = plain_values(game.parameters, solved[0].when & game.domain, _spans(solved[0])) if solved else None
    except Undecided:
        found = None
    if found is None:
        return {}, []
    values = {letter: value for letter, value in found.items() if letter not in size.variables}
    sizes = [{letter: Formula(count)} for letter in size.variables for count in range(2, LARGEST + 1)] or [{}]
    cases = [
        (case, {letter: approximate(value) for letter, value in (values | own).items()})
        for own in sizes
        for case in solved
        if possible(with_values(case.when & game.domain, values | own)).cells
    ]
    if not cases:
        return values, []
    write = Writer(game)
    drawn = [cases[i] for i in CURVES if i < len(cases)]
    planes, caption = [_bids(drawn, write)], list[Inline](["The equilibrium bid"])
    if planes[0].layers[1:]:
        counts = (str(round(evaluate(size, point))) for _, point in drawn)
        caption += [" for ", listed(counts), " bidders"]
    if size.variables and (amounts := _amounts(cases, write)):
        planes.append(amounts)
        caption += [" (left), and how the expected outcome varies with ", Math(write(size)), " (right)"]
    shown = [
        x
        for case, _ in drawn
        for x in (
            case.bid,
            *(case.auction.draw.low, case.auction.draw.high, case.start and case.start.type),
            *case.when.polynomials,
        )
    ]
    is_moved = planes[1:] or any(isinstance(x, Formula) and depends_on(x, values) for x in shown)
    return values, [Figure(RelationPlot(tuple(planes)), (*caption, at_values(values if is_moved else {})))]


def _marks(case: Bidding) -> list[Formula]:
    """The ends of the types, with the worst type who bids between them."""
    draw = case.auction.draw
    return [x for x in dict.fromkeys((draw.low, case.start and case.start.type, draw.high)) if x is not None]


def _spans(case: Bidding) -> list[Formula]:
    """The types who bid and those who stay out should both be seen."""
    return [high - low for low, high in pairwise(_marks(case))]


def _axis(name: Inline, numbers: Sequence[float]) -> Axis:
    low, high = Scale(list(numbers), []).span
    return Axis(name, (low, high), round_ticks(low, high))


def _bids(cases: Sequence[tuple[Bidding, Point]], write: Writer) -> Plane:
    size, layers, types = write.game.auction.size, list[Layer](), _window(*cases[0])
    for colour, (case, point) in enumerate(cases):
        count = n.Number(round(evaluate(size, point)))
        name = Math(n.relation(write(size), "=", count)) if size.variables else ""
        curve = tuple(_curve(case, point, *types))
        if any(curve == layer.relation.curves[0] for layer in layers):  # the bid does not depend on the size
            layers = [Layer(layers[0].relation, 0, ("any ", Math(write(size))))]
        else:
            layers.append(Layer(Relation([curve], [*curve[:1], *curve[-1:]]), colour, name))
    heights = [up for layer in layers for _, up in layer.relation.curves[0]]
    across, (case, point) = _axis(Math(write.type), types), cases[0]
    marks = [(evaluate(x, point), Math(write(x))) for x in _marks(case) if not depends_on(x, size.variables)]
    if case.auction.draw.low is not None and case.auction.draw.high is not None:
        across = Axis(across.name, across.span, [*marks])
    return Plane(across, _axis(Math(write.bid), [0, *heights]), tuple(layers))


def _window(case: Bidding, point: Point) -> tuple[float, float]:
    draw = case.auction.draw
    low, high = (nan if end is None else evaluate(end, point) for end in (draw.low, draw.high))

    def reach(start: float, way: int) -> float:
        steps = (start + way * 1.25**i for i in range(-60, 200))
        chances = ((x, evaluate(draw.cdf[0][1], {**point, draw.variable: x})) for x in steps)
        return next((x for x, below in chances if (1 - below if way > 0 else below) < TAIL), start + way)

    centre = next(filter(isfinite, (low, high)), 0.0)
    return (low if isfinite(low) else reach(centre, -1), high if isfinite(high) else reach(centre, 1))


def _curve(case: Bidding, point: Point, low: float, high: float) -> Iterator[XY]:
    """Of the types who bid seriously."""
    assert case.start is not None and case.bid is not None
    if case.start.entry is Entry.SOME and case.start.type is not None:
        first = evaluate(case.start.type, point)
        low, high = (first, high) if case.auction.side > 0 else (low, first)
    for i in range(POINTS + 1):
        kind = low + (high - low) * i / POINTS
        if isfinite(bid := evaluate(case.bid, {**point, case.auction.draw.variable: kind})):
            yield kind, bid


def _amounts(cases: Sequence[tuple[Bidding, Point]], write: Writer) -> Plane | None:
    game, layers = write.game, []
    names = ["cost" if game.costs else "payoff", *(game.players[i] for i in game.bystanders), *game.reports]
    for position, name in enumerate(names):
        amounts = ((case.amounts[position], point) for case, point in cases)
        dots = [(evaluate(game.auction.size, at), evaluate(x, at)) for x, at in amounts if x is not None]
        if dots := [dot for dot in dots if isfinite(dot[1])]:
            layers.append(Layer(Relation([tuple(dots)], dots), position, name))
    heights = [up for layer in layers for _, up in layer.relation.points]
    across = Axis(Math(write(game.auction.size)), (0, LARGEST + 1), round_ticks(0, LARGEST + 1))
    return Plane(across, _axis("", [0, *heights]), tuple(layers)) if layers else None
