"""The working behind an optimum, comparative statics and a comparison of two games."""

from dataclasses import dataclass

from symgame.algebra import Formula, Region, Variable, simplify
from symgame.calculus.functions import depends_on, derivative
from symgame.calculus.trends import SignCases
from symgame.model.measures import Measure
from symgame.solve.comparison import Comparison
from symgame.solve.optimum import Optimum
from symgame.solve.statics import Statics
from symgame.working.steps import Step, Steps


@dataclass(frozen=True)
class GoalPiece(Step):
    """The planner's goal where it is one formula, and its slope in each letter that the planner sets."""

    when: Region
    value: Formula
    slopes: dict[Variable, Formula]


@dataclass(frozen=True)
class GoalValues(Step):
    """What the goal can be, where there is nothing to differentiate."""

    values: tuple[Formula, ...]


@dataclass(frozen=True)
class Slopes(Step):
    """In one equilibrium, the slopes that are not zero."""

    equilibrium: int
    when: Region
    slopes: tuple[tuple[Measure, Variable, Formula, SignCases], ...]


@dataclass(frozen=True)
class Gaps(Step):
    """In one pair of equilibria, each measure of the first game less that of the second."""

    pair: int
    given: Region
    gaps: tuple[tuple[Measure, Formula, SignCases], ...]


def explain_optimum(optimum: Optimum) -> Steps:
    smooth = [piece for piece in optimum.pieces if depends_on(piece.value, piece.variables)]
    values = tuple(dict.fromkeys(piece.value for piece in optimum.pieces if piece not in smooth))
    pieces = (
        GoalPiece(
            simplify(piece.region, piece.given),
            piece.value,
            {letter: derivative(piece.value, letter) for letter in piece.variables},
        )
        for piece in smooth
    )
    return (*pieces, *([GoalValues(values)] if values else []))


def explain_statics(statics: Statics) -> Steps:
    found = []
    for number, family in enumerate(statics.families, 1):
        slopes = ((m.measure, parameter, *trend) for m in family.movements for parameter, trend in m.trends.items())
        found.append(Slopes(number, family.when, tuple(slope for slope in slopes if slope[2])))
    return tuple(step for step in found if step.slopes)


def explain_comparison(comparison: Comparison) -> Steps:
    return tuple(
        Gaps(
            number,
            pair.when & comparison.both.domain,
            tuple((d.first, d.first.value - d.second.value, d.signs) for d in pair.differences),
        )
        for number, pair in enumerate(comparison.pairs, 1)
    )
