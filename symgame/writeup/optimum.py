"""What the answer of `optimum` says for any form of game, and its working."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from symgame.algebra import Region
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import python
from symgame.model.family import Family
from symgame.model.game import Game
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Blocks,
    Code,
    Heading,
    Inline,
    Math,
    Paragraph,
    listed,
)
from symgame.solve.optimum import Optimum
from symgame.working.measures import GoalPiece, GoalValues
from symgame.writeup.json import Json
from symgame.writeup.narration.names import counted
from symgame.writeup.narration.voice import JointWords, Told, Voice, joint_words, paragraph, tell
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math, written

AnyGame = TypeVar("AnyGame", bound=Game)
MOST_SHOWN = 12  # values or pieces in the working


def aim(optimum: Optimum) -> Inline:
    """Such as: the largest sum of payoffs."""
    if optimum.goal.text:
        return ("the largest value of ", Code(optimum.goal.text))
    return "the least sum of costs" if optimum.game.costs else "the largest sum of payoffs"


def with_goal_column(optimum: Optimum, game: AnyGame) -> tuple[AnyGame, list[Family[Any]]]:
    """The game and the families, with the goal as one more report, unless it is a column already."""
    sign = 1 if optimum.goal.text else game.better
    families = [replace(f, reports=(*f.reports[:-1], sign * f.reports[-1])) for f in optimum.families]
    if len(optimum.goal.cases) == 1 and optimum.goal.cases[0][1] * sign in optimum.goal.amounts:
        return game, [replace(family, reports=family.reports[:-1]) for family in families]
    return replace(game, reports=(*game.reports, "goal" if optimum.goal.text else "sum")), families


def gap_blocks(optimum: Optimum) -> Blocks:
    if not optimum.gap.cells:
        return ()
    when = "N" if optimum.gap == Region.EVERYWHERE else ("For ", math(optimum.gap, optimum.game.domain), ", n")
    return (Paragraph((when, "othing is best: whatever is chosen, something else does better.")),)


def optimum_json(optimum: Optimum, family_json: Callable[[Family[Any]], Json]) -> Json:
    domain = optimum.game.domain
    optima = [
        family_json(replace(f, reports=f.reports[:-1])) | {"value": python(written(f.reports[-1], f.when & domain))}
        for f in optimum.families
    ]
    none = {"none": {"when": python(condition(optimum.gap, domain))}} if optimum.gap.cells else {}
    return {"optima": optima, **none}


def _pieces(steps: Sequence[GoalPiece], voice: Voice) -> Told:
    yield Heading("The planner's problem", voice.level)
    for step in steps[:MOST_SHOWN]:
        inside = step.when & voice.game.domain
        where = "" if step.when == Region.EVERYWHERE else (" for ", math(step.when, voice.game.domain))
        yield paragraph("The goal is ", math(step.value, inside), where, ". Its derivatives are:")
        slopes = ((Math(n.Letter(letter.name)), math(slope, inside)) for letter, slope in step.slopes.items())
        yield Algebra(tuple(AlgebraLine(("in ", letter, ": ", slope)) for letter, slope in slopes))
    if len(steps) > MOST_SHOWN:
        yield paragraph(f"It has {counted(len(steps) - MOST_SHOWN, 'more piece')}, not printed.")
    yield paragraph(
        "At an interior maximum all these derivatives are zero. At a maximum on the boundary, no feasible direction "
        "has a positive derivative. We compare the goal at the points that meet these conditions."
    )


@joint_words.register
def _together(step: GoalPiece) -> JointWords:
    return JointWords(1, _pieces)


@tell.register
def _values(step: GoalValues, voice: Voice) -> Told:
    yield Heading("What the planner can reach", voice.level)
    values = listed([math(value, voice.game.domain) for value in step.values[:MOST_SHOWN]], "or")
    more = f", or one of {len(step.values) - MOST_SHOWN:,} more values" if len(step.values) > MOST_SHOWN else ""
    yield paragraph("Play can make the goal ", values, f"{more}. Each is best just where none of the others is larger.")
