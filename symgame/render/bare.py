"""Cuts a document down to its table or its picture, for --bare."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from symgame.algebra.writing import notation as n
from symgame.render.constants import atoms
from symgame.render.document import (
    Block,
    Case,
    Cases,
    Document,
    Figure,
    Grid,
    Inline,
    Lines,
    Marked,
    Math,
    Matrix,
    Paragraph,
)

IN_UNITS = ", in units of "
RINGS = ("°", "(°)")  # the marks of the second player's best replies in a zero-sum game


def bare(document: Document, letters: Collection[str]) -> Document:
    """What it cannot be read without stays: the case that it is for, its unit, and letters other than these."""
    kind = next((kind for kind in (Matrix, Figure, Grid) if _kept(document.blocks, kind)), None)
    if kind is None:
        return Document(document.blocks)
    shown = n.rewritten(tuple(_kept(document.blocks, kind)), _unmarked)
    own = {atom for atom in atoms(shown) if isinstance(atom, n.Letter) and atom.name not in letters}
    texts = (block for block in document.blocks if isinstance(block, Paragraph | Lines) and block not in shown)
    return Document((*shown, *(text for text in texts if not own.isdisjoint(atoms(text)))))


def _kept(blocks: Sequence[Block], kind: type) -> list[Block]:
    kept: list[Block] = []
    has_layers = sum(isinstance(block, Matrix) for block in blocks) > 1
    for block, following in zip(blocks, [*blocks[1:], None]):
        if isinstance(block, Cases):
            cases = tuple(_cases(block, kind))
            kept += [Cases(cases)] if cases else []
        elif isinstance(block, kind) and (kind is not Figure or not kept):
            kept.append(block)
        elif isinstance(block, Paragraph) and kind is Matrix:
            is_layer = has_layers and isinstance(following, Matrix)
            kept += [block] if is_layer or _gives_unit(block.text) else []
    return kept


def _cases(split: Cases, kind: type) -> Iterator[Case]:
    return (Case(case.label, tuple(body)) for case in split.cases if (body := _kept(case.body, kind)))


def _gives_unit(text: Inline) -> bool:
    return any(map(_gives_unit, text)) if isinstance(text, tuple) else text == IN_UNITS


def _unmarked(part: Any) -> Any:
    match part:
        case Figure(picture):
            return Figure(picture)
        case Marked(content):
            return content
        case (Math() | Marked() as entry, str(ring)) if ring in RINGS:
            return n.rewritten(entry, _unmarked)
    return None
