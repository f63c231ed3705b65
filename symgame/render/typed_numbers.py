"""Gives a document's fractions the form in which the game's numbers were typed: 58.3, and not 583/10."""

from dataclasses import replace
from typing import Any

from symgame.algebra.writing import notation as n
from symgame.algebra.writing.numerals import Numerals
from symgame.render.constants import atoms
from symgame.render.document import Document, Figure, Math


def with_typed_numbers(document: Document, numerals: Numerals) -> Document:
    def change(part: Any) -> Any:
        match part:
            case Figure(picture, caption):
                return replace(part, picture=picture.rewritten(change), caption=n.rewritten(caption, change))
            case Math(n.Number() as number):
                return Math(numerals.whole(number))
            case n.Quotient(top, n.Number(divisor)) if not _holds_a_root(top):
                return numerals.quotient(n.rewritten(top, change), divisor)
        is_constant = isinstance(part, n.Expression) and not any(isinstance(a, n.Letter) for a in atoms(part))
        return part if is_constant and _holds_a_root(part) else None  # --decimal must still be able to read it

    changed: Document = n.rewritten(document, change) if numerals.decimals else document
    return changed


def _holds_a_root(expression: n.Expression) -> bool:
    """Or a logarithm. A decimal beside one would look rounded."""
    found: list[object] = []
    kinds = (n.SquareRoot, n.HigherRoot, n.Root, n.Call)
    n.rewritten(expression, lambda part: found.append(part) if isinstance(part, kinds) else None)
    return bool(found)
