"""Short pieces of mathematics for the labels and captions of pictures."""

from symgame.algebra import Formula, Region
from symgame.algebra.writing.notation import Letter, relation
from symgame.algebra.writing.tidy import tidy as expression
from symgame.render.document import Inline, Math


def written(formula: Formula, domain: Region = Region.EVERYWHERE) -> Inline:
    return Math(expression(formula, domain))


def equation(name: str, formula: Formula, domain: Region = Region.EVERYWHERE) -> Inline:
    return Math(relation(Letter(name), "=", expression(formula, domain)))
