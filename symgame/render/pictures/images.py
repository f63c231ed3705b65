"""A document's figures as one image file."""

from __future__ import annotations

from collections.abc import Iterator

from symgame.diagnostics import mistake
from symgame.render.document import Document, Figure, Inline, Paragraph, Strong
from symgame.render.latex.subscripts import with_subscripts
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import Drawing


def image(document: Document, ending: str) -> bytes:
    """The figures with their captions as one "svg", "png" or "pdf" file, made without TeX."""
    from symgame.render.pictures.canvas import render

    if not any(isinstance(block, Figure) for block in document.blocks):
        raise mistake(f"this answer has no picture to write as .{ending}", hint="`tree` and `plot` have")
    return render(list(_parts(with_subscripts(document))), ending)


def _parts(document: Document) -> Iterator[Drawing | Inline]:
    if document.title:
        yield Strong(document.title)
    for block in document.blocks:
        match block:
            case Figure(Drawable() as picture, caption):
                yield from picture.drawings(picture.file_room)
                yield from [caption] if caption else []
            case Paragraph(text):
                yield text
