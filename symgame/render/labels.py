"""Gives a document's tables and figures keys, such as fig:a-tax-audit:notes:2, by which LaTeX refers to them."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from symgame.render.document import Block, Blocks, Case, Cases, Document, Figure, Grid, Matrix


def slug(text: str) -> str:
    """Letters and digits of ASCII with hyphens between. Other scripts are told apart by a checksum."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))
    words = re.findall("[a-z0-9]+", plain)
    is_lossy = any(character.isalnum() and not character.isascii() for character in plain)
    return "-".join([*words, f"{zlib.crc32(text.encode()):x}"] if is_lossy else words)


def with_labels(document: Document, stem: str) -> Document:
    """Those inside a list belong to one step of an argument, and get none."""
    numbers = {"tab": count(1), "fig": count(1)}

    def labelled(blocks: Sequence[Block]) -> Blocks:
        found: list[Block] = []
        for block in blocks:
            if isinstance(block, Cases):
                block = Cases(tuple(Case(case.label, labelled(case.body)) for case in block.cases))
            elif isinstance(block, Figure | Grid | Matrix):
                kind = "fig" if isinstance(block, Figure) else "tab"
                block = replace(block, label=f"{kind}:{stem}:{next(numbers[kind])}")
            found.append(block)
        return tuple(found)

    return replace(document, blocks=labelled(document.blocks))
