"""The actions, formulas and conditions of a game with intervals, as notation."""

from symgame.algebra import Formula, Region
from symgame.algebra.writing import notation as n
from symgame.model.continuous.rules import Choice
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math, written

__all__ = ["action", "condition", "math", "written"]


def action(choice: Choice, value: Formula, given: Region = Region.EVERYWHERE) -> n.Expression:
    """A number, or the label at that position."""
    if not choice.labels or value.number is None:
        return written(value, given)
    meant = choice.values[int(value.number)]
    return n.Label(meant) if isinstance(meant, str) else written(meant, given)
