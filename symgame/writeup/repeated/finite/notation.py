"""Formulas and conditions, as the answers about a finite game write them."""

from collections.abc import Mapping

from symgame.algebra import Formula, Region, Variable
from symgame.algebra.radicals import Radical
from symgame.algebra.writing.notation import Expression, Statement
from symgame.algebra.writing.readable import readable
from symgame.algebra.writing.tidy import tidy, with_radicals


def expression(formula: Formula, given: Region, radicals: Mapping[Variable, Radical]) -> Expression:
    return with_radicals(tidy(formula, given), radicals, given)


def statement(region: Region, given: Region) -> Statement:
    return readable(region, given)
