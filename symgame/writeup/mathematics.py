"""Formulas and regions as inline mathematics, in the form that a textbook would print."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symgame.algebra import Formula, Region
from symgame.algebra.writing.notation import Notation
from symgame.algebra.writing.readable import readable
from symgame.algebra.writing.tidy import tidy
from symgame.render.document import Math

if TYPE_CHECKING:
    import sympy


def math(value: Notation | Formula | Region | int | sympy.Basic, domain: Region = Region.EVERYWHERE) -> Math:
    """Inline mathematics. Knowing the domain, it writes 1 − p for p < 1, and divides an inequality through."""
    if isinstance(value, Notation):
        return Math(value)
    if isinstance(value, Region):
        return Math(readable(value, domain))
    if isinstance(value, Formula | int):
        return Math(tidy(Formula(value) if isinstance(value, int) else value, domain))
    from symgame.algebra.writing.symbolic import notation_of

    return Math(notation_of(value))
