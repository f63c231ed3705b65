"""Formulas and regions as inline mathematics, in the form that a textbook would print."""

from symgame.algebra import Formula, Region
from symgame.algebra.writing.notation import Letter, Notation
from symgame.algebra.writing.readable import readable
from symgame.algebra.writing.tidy import tidy
from symgame.render.document import Emphasis, Inline, Math
from symgame.render.latex.subscripts import looks_like_a_letter


def math(value: Notation | Formula | Region | int, domain: Region = Region.EVERYWHERE) -> Math:
    """Inline mathematics. Knowing the domain, it writes 1 − p for p < 1, and divides an inequality through."""
    if isinstance(value, Notation):
        return Math(value)
    if isinstance(value, Region):
        return Math(readable(value, domain))
    return Math(tidy(Formula(value) if isinstance(value, int) else value, domain))


def report_name(name: str) -> Inline:
    """A word such as price is text, and p1 is a letter, as it is in a formula."""
    return Math(Letter(name)) if looks_like_a_letter(name) else Emphasis(name)
