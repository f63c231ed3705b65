"""Formulas and regions of a game with intervals, as notation.

`tidy` takes an unknown for a probability, so picks are handed to it as if they were parameters.
"""

from collections.abc import Iterable

from symgame.algebra import Formula, Kind, Region, Variable, intersection, union, where
from symgame.algebra.writing.notation import Expression, Infinity, Label, Negative, Statement
from symgame.algebra.writing.readable import readable
from symgame.algebra.writing.tidy import tidy
from symgame.calculus.functions import RUIN, letters_in, substitute
from symgame.model.continuous.rules import Choice
from symgame.render.document import Math

FIRST_PICK = 10**6  # the position of the first pick, after every parameter


def written(formula: Formula, given: Region = Region.EVERYWHERE) -> Expression:
    """Such as (a − c − q1)/2, for values of the letters in `given`."""
    if RUIN in formula.variables:
        return Negative(Infinity())
    return tidy(_plain(formula), _plain_region(given))


def condition(region: Region, given: Region = Region.EVERYWHERE) -> Statement:
    """Of a region that is already simplified. The latest pick in a comparison is its subject."""
    return readable(region, given)


def action(choice: Choice, value: Formula, given: Region = Region.EVERYWHERE) -> Expression:
    """A number, or the label at that position."""
    if not choice.labels or value.number is None:
        return written(value, given)
    meant = choice.values[int(value.number)]
    return Label(meant) if isinstance(meant, str) else written(meant, given)


def math(value: Formula | Region, given: Region = Region.EVERYWHERE) -> Math:
    return Math(written(value, given) if isinstance(value, Formula) else condition(value, given))


def _as_parameters(formulas: Iterable[Formula]) -> dict[Variable, Formula]:
    picks = (letter for letter in letters_in(formulas) if letter.kind is Kind.FREE)
    return {pick: Formula(pick._replace(kind=Kind.REAL, position=FIRST_PICK + pick.position)) for pick in picks}


def _plain(formula: Formula) -> Formula:
    return substitute(formula, picks) if (picks := _as_parameters([formula])) else formula


def _plain_region(region: Region) -> Region:
    return union(intersection(where(_plain(f), signs) for f, signs in cell) for cell in region.cells)
