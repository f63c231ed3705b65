"""The pictures for a table's concepts: the replicator dynamics, and the correlated payoffs beside the Nash ones.

Each panel is drawn at one value of the parameters. Rest points, corners and equilibria are found exactly there.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from symgame.algebra import (
    Formula,
    Point,
    Region,
    approximate,
    holds_at,
    pruned,
    sign,
    simplify,
    without,
)
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.finite.play import expected_payoffs, substituted
from symgame.model.finite.strategic_form import strategic_form
from symgame.model.finite.tree import FiniteGame, Piece
from symgame.render.document import Figure, Inline
from symgame.render.pictures.drawing import XY
from symgame.render.pictures.plots.payoff_sets import PayoffPanel, PayoffSets
from symgame.render.pictures.plots.replicator import Population, Replicator
from symgame.solve.answers import Concept, Equilibria, Question, Selection
from symgame.solve.finite.equilibria import solve
from symgame.solve.finite.tables.correlation import Correlated, put
from symgame.solve.finite.tables.stability import candidates, equalising_mix, fitness
from symgame.solve.work import Work
from symgame.writeup.finite.tables.examples import example_in, values_of
from symgame.writeup.mathematics import math
from symgame.writeup.plots.windows import is_drawable

MOST_PANELS = 6


def replicator_figures(answer: Equilibria) -> list[Figure]:
    """A panel for each set of strategies that are stable together."""
    game = answer.game
    if answer.question.concept is not Concept.ESS or len(labels := game.action_labels(0)) not in (2, 3):
        return []
    regimes = [game.domain]
    for family in answer.families:
        parts = (part for each in regimes for part in (pruned(each & family.when), without(each, family.when)))
        regimes = [part for part in parts if part.cells]
    regimes = sorted((simplify(each, game.domain) for each in regimes), key=is_on_knife_edge)
    points = [point for each in regimes if (point := example_in(each, game)) is not None]
    panels = [_population(_at(game, p), values_of(p)) for p in points[:MOST_PANELS] if _can_draw(_at(game, p))]
    if not panels:
        return []
    what = ("The replicator dynamics", "" if labels[2:] else f": how fast the share of {labels[0]} grows", ". ")
    key = "A full dot is a stable strategy, and a hollow one is another rest point."
    return [Figure(Replicator(labels, tuple(panels)), (what, key, _left_out(len(regimes) - len(panels))))]


def payoff_set_figures(answer: Correlated) -> list[Figure]:
    game, panels = answer.game, []
    for each in answer.sets[:MOST_PANELS] if len(game.players) == 2 else ():
        if (point := example_in(each.when, game)) is not None and _can_draw(fixed := _at(game, point)):
            corners = [put(corner.image, dict(point)) for corner in each.corners]
            ticks = [tuple((approximate(f), math(f)) for f in dict.fromkeys(own)) for own in zip(*corners)]
            cells = tuple(map(_xy, strategic_form(fixed.shape).cells))
            panels.append(PayoffPanel(values_of(point), cells, tuple(map(_xy, corners)), *_nash_payoffs(fixed), *ticks))
    if not panels:
        return []
    paid = "costs" if game.costs else "payoffs"
    caption = (
        f"The {paid} of the correlated equilibria (shaded), inside all that are feasible (dashed). "
        "The dots, and any heavy lines or darker areas between them, are those of the Nash equilibria."
    )
    picture = PayoffSets((game.players[0], game.players[1]), tuple(panels))
    return [Figure(picture, (caption, _left_out(len(answer.sets) - len(panels))))]


def _left_out(count: int) -> str:
    return f" {count} more {'cases are' if count > 1 else 'case is'} not drawn." if count else ""


def _at(game: FiniteGame, point: Point) -> FiniteGame:
    tree = next(piece.tree for piece in game.pieces if holds_at(piece.when, point))
    pieces = (Piece(Region.EVERYWHERE, substituted(tree, point)),)
    return replace(game, pieces=pieces, parameters=(), domain=Region.EVERYWHERE, reports=())


def _can_draw(game: FiniteGame) -> bool:
    return all(is_drawable(payoff) for cell in strategic_form(game.shape).cells for payoff in cell)


def _xy(payoffs: tuple[Formula, ...]) -> XY:
    return approximate(payoffs[0]), approximate(payoffs[1])


def _population(game: FiniteGame, title: Inline) -> Population:
    matrix = fitness(game.shape, game.better)
    stable = [each.mix for each in candidates(matrix, Region.EVERYWHERE, len(matrix), Work()) if each.stable.cells]
    supports = (s for size in range(len(matrix)) for s in itertools.combinations(range(len(matrix)), size + 1))
    mixes = dict.fromkeys(equalising_mix(matrix, support) for support in supports)
    rests = [mix for mix in mixes if mix and all(sign(p) >= 0 for p in mix)]
    # A constant added to a column leaves the dynamics as they are, and would only cost precision.
    shifted = tuple(tuple(approximate(a - b) for a, b in zip(row, matrix[0])) for row in matrix)
    points = tuple((tuple(map(approximate, mix)), mix in stable, math(mix[0])) for mix in rests)
    return Population(title, shifted, points)


def _nash_payoffs(game: FiniteGame) -> tuple[tuple[XY, ...], tuple[tuple[XY, XY], ...]]:
    """The payoffs of the extreme equilibria, and opposite corners of the rectangles that the others fill.

    In a convex set of equilibria each player's payoff depends on the other's strategy alone, so the set pays a
    rectangle. Two extreme equilibria lie in one such set if their strategies can be exchanged.
    """
    extreme = solve(game, Question(Concept.NASH, Selection.EXTREME), Work()).families
    row, column = sorted(game.shape.members)
    paid = {(f.play[row], f.play[column]): _xy(expected_payoffs(game.shape, f.play)) for f in extreme}

    def rectangles() -> Iterator[tuple[XY, XY]]:
        for (x, y), (other_x, other_y) in itertools.combinations(paid, 2):
            if (x, other_y) in paid and (other_x, y) in paid and paid[x, y] != paid[other_x, other_y]:
                yield paid[x, y], paid[other_x, other_y]

    return tuple(dict.fromkeys(paid.values())), tuple(dict.fromkeys(rectangles()))
