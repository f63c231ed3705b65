"""Sets the letters that stand in plain text as mathematics, such as c_L in a title or in the name of a set."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from symgame.algebra.writing import notation as n
from symgame.render.constants import atoms
from symgame.render.document import Code, Document, Figure, Inline, Math
from symgame.render.latex.text import GREEK

# A name, which may follow a coefficient as in 2c_L.
NAME = re.compile(r"(?<![^\W\d])(?<!_)([^\W\d_]\w*)")
NEGATIVE_VALUE = re.compile(r"(?<= = )-(?=\d)")  # as typed after --set


def with_subscripts(document: Document) -> Document:
    """Only the document's own letters, and names that are given a value, so that a label like go_left stays text."""
    letters = {atom.name for atom in atoms(document) if isinstance(atom, n.Letter)}

    def change(part: Any) -> Any:
        if isinstance(part, Figure):
            return replace(part, caption=n.rewritten(part.caption, change))
        if isinstance(part, str):
            return subscripted(NEGATIVE_VALUE.sub("−", part), letters)
        return part if isinstance(part, Math | Code) else None

    changed: Document = n.rewritten(document, change)
    return changed


def subscripted(text: str, letters: Collection[str]) -> Inline:
    parts: list[Inline] = []
    end = 0
    for found in NAME.finditer(text):
        name, has_value = found[0], text.startswith(" = ", found.end())
        if ("_" in name and name in letters) or (has_value and looks_like_a_letter(name)):
            parts += [text[end : found.start()], Math(n.Letter(name))]
            end = found.end()
    return tuple(filter(None, [*parts, text[end:]])) if parts else text


def looks_like_a_letter(name: str) -> bool:
    """Such as p, c1, beta, c_low and cost_H, but not type or first_move."""
    head, *indices = name.split("_")
    head = head.rstrip("0123456789")
    is_letter = (len(head) == 1 and head.isascii()) or head in GREEK or head in GREEK.values()
    return is_letter or any(len(index) == 1 or index.isdigit() for index in indices)
