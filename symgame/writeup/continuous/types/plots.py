"""Pictures for a game with continuous types: each action against its type, and cut-offs against a parameter."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import isfinite, nan

from symgame.algebra import Formula, Kind, Undecided, approximate
from symgame.calculus.distributions import Distribution
from symgame.calculus.functions import depends_on, substitute
from symgame.calculus.signs import with_values
from symgame.model.continuous.profiles import Rule, plays
from symgame.model.continuous.rules import Choice, Pick, choices_from
from symgame.model.family import Family
from symgame.render.document import Figure
from symgame.render.pictures.plots.relations import Axis, Layer, Plane, RelationPlot
from symgame.solve.continuous.induction import existence
from symgame.solve.continuous.types.equilibria import Strategies
from symgame.solve.continuous.types.shapes import Pattern
from symgame.writeup.continuous.plots.example import at_values
from symgame.writeup.continuous.types.strategies import mover_name
from symgame.writeup.plots.floats import evaluate
from symgame.writeup.plots.loci import Locus, Values, locus
from symgame.writeup.plots.plain_values import plain_values
from symgame.writeup.plots.planes import Scale, traced_in
from symgame.writeup.plots.windows import name_of
from symgame.writeup.textbook.formulas import math

MOST_PLANES = 4


def figures(answer: Strategies) -> tuple[Values, list[Figure]]:
    """With the values of the parameters at which they are drawn. One that cannot be drawn exactly is left out."""
    game = answer.game
    for row, family in sorted(enumerate(answer.families, 1), key=lambda pair: -len(pair[1].play)):
        with suppress(Undecided, ZeroDivisionError):
            sizes = [value for (value,) in family.play.values()]
            values = None if family.free else plain_values(game.parameters, existence([family]) & game.domain, sizes)
            if values is not None:
                return values, [
                    *_expected_payoff(answer, family, values),
                    *_strategies(answer, family, row, values),
                    *_cut_offs(answer, family, values),
                ]
    return {}, []


def _scale(loci: list[Locus], values: Values, side: int, bounds: tuple[Formula | None, ...] = (None, None)) -> Scale:
    point = {letter: approximate(value) for letter, value in values.items()}
    corners = [corner[side] for each in loci for corner in each.at(values).corners()]
    exact = [f for each in loci for corner in each.exact_corners() if (f := corner[side]) is not None]
    low, high = (nan if end is None else evaluate(end, point) for end in bounds)
    return Scale(corners, [*(end for end in bounds if end is not None), *exact], (low, high))


def _expected_payoff(answer: Strategies, family: Family[Choice], values: Values) -> Iterator[Figure]:
    """Of one who picks a number, and then meets the replies of a mover with a type."""
    game, write = answer.game, partial(math, given=answer.game.domain)
    root = answer.short.root if answer.short else None
    if not isinstance(root, Pick) or root.choice.seen or choices_from(root) != [root.choice]:
        return
    pick, player, kept = Formula(root.choice.variable), root.choice.player, frozenset(game.parameters)
    ends = plays(root, {}, game.domain)
    loci = [locus(end.when, pick, end.amounts[player], kept) for end in ends]
    best = locus(family.when & game.domain, family.play[root.choice][0], family.payoffs[player], kept)
    across = _scale([best, *loci], values, 0, root.interval[:2]).axis(name_of(root.choice.variable), values, write)
    up = _scale([best, *loci], values, 1).axis("", values, write)
    curve, peak = (traced_in((each.at(values) for each in own), across.span, up.span) for own in (loci, [best]))
    whose = f"{game.players[player]}'s expected {'cost' if game.costs else 'payoff'} as a function of "
    plane = Plane(across, up, (Layer(curve, player),), peak)
    yield Figure(RelationPlot((plane,)), (whose, name_of(root.choice.variable), at_values(values)))


def _strategies(answer: Strategies, family: Family[Choice], row: int, values: Values) -> Iterator[Figure]:
    game, planes, graphs = answer.game, [], set()
    earlier = {choice.variable: value for choice, (value,) in family.play.items()}
    for choice, rule in sorted(answer.profile(family).items()):
        types = [draw for draw in game.draws if draw.variable in choice.seen]
        if len(types) == 1 and choice.seen <= {types[0].variable, *earlier}:
            rule = tuple((with_values(when, earlier), substitute(action, earlier)) for when, action in rule)
            draw, same = types[0], {types[0].variable: Formula(game.draws[0].variable)}
            graph = frozenset((with_values(when & draw.support, same), substitute(x, same)) for when, x in rule)
            planes.append(_plane(answer, choice, rule, draw, values))
            graphs.add((graph, choice.labels))
    if planes:
        which = f" in equilibrium {row}" if len(answer.families) > 1 else ""
        if len(graphs) == 1 and len(planes) == len(game.players) > 1:
            planes, which = planes[:1], f"{which} (the same for {'every player' if planes[2:] else 'both players'})"
        yield Figure(RelationPlot(tuple(planes[:MOST_PLANES])), (f"What each type plays{which}", at_values(values)))


def _plane(answer: Strategies, choice: Choice, rule: Rule, draw: Distribution, values: Values) -> Plane:
    game, write = answer.game, partial(math, given=answer.game.domain)
    loci = [locus(when & draw.support, Formula(draw.variable), x, frozenset(game.parameters)) for when, x in rule]
    across = _scale(loci, values, 0, (draw.low, draw.high)).axis(name_of(draw.variable), values, write)
    if choice.labels:
        up = Axis("", (-0.5, len(choice.labels) - 0.5), list(enumerate(choice.labels)))
    else:
        up = _scale(loci, values, 1).axis(name_of(choice.variable), values, write)
    traced = traced_in((each.at(values) for each in loci), across.span, up.span)
    return Plane(across, up, (Layer(traced, choice.player, mover_name(choice, game)),))


def _cut_offs(answer: Strategies, main: Family[Choice], values: Values) -> Iterator[Figure]:
    """Of the first mover who has any, in every equilibrium."""
    game = answer.game
    strategies = [s for s in answer.strategies(main).values() if s.shape.pattern is Pattern.CUT_OFFS and s.values]
    cuts = [cut for strategy in strategies[:1] for cut in strategy.values.values()]
    moving = [p for p in game.parameters if p.kind is Kind.REAL and any(depends_on(cut, [p]) for cut in cuts)]
    if not moving:
        return
    choice, parameter = strategies[0].shape.choice, moving[0]
    others = {letter: value for letter, value in values.items() if letter != parameter}
    loci = [
        locus(family.when & game.domain, Formula(parameter), cut, frozenset(others))
        for family in answer.families
        if (strategy := answer.strategies(family).get(choice))
        for cut in strategy.values.values()
    ]
    point, write = {v: approximate(x) for v, x in values.items()}, partial(math, given=game.domain)
    along, heights = _scale(loci, others, 0), _scale(loci, others, 1)
    reach = [] if len(set(along.values)) > 1 else [3 * point[parameter]]
    across = replace(along, values=[*along.values, *reach]).axis(name_of(parameter), others, write)
    tops = [evaluate(cut, point | {parameter: x}) for cut in cuts for x in (point[parameter], *reach)]
    up = replace(heights, values=[*heights.values, *filter(isfinite, tops)]).axis("cut-off", others, write)
    layer = Layer(traced_in((each.at(others) for each in loci), across.span, up.span), choice.player)
    caption = (
        f"{mover_name(choice, game)}'s cut-off in equilibrium, as a function of ",
        name_of(parameter),
        at_values(others),
    )
    yield Figure(RelationPlot((Plane(across, up, (layer,)),)), caption)
