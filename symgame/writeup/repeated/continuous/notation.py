"""Formulas and conditions, as the answers about a game with intervals write them."""

from collections.abc import Mapping

from symgame.algebra import Formula, Region, Variable
from symgame.algebra.radicals import Radical
from symgame.algebra.writing.notation import Expression, Statement
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import written


def expression(formula: Formula, given: Region, radicals: Mapping[Variable, Radical]) -> Expression:
    return written(formula, given)


def statement(region: Region, given: Region) -> Statement:
    return condition(region, given)
