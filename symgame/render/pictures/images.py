"""Drawings as SVG, PNG or PDF through matplotlib, with no TeX.

Text and mathematics are set as separate runs, so a `$` in a label is never read as markup.
"""

from __future__ import annotations

import io
import re
import threading
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import matplotlib
from matplotlib import font_manager, patches
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from symgame.algebra.writing.spelling import typeset
from symgame.diagnostics import mistake
from symgame.render import document as d
from symgame.render.document import Code, Emphasis, Inline, Marked, Math, Strong, Struck
from symgame.render.latex.maths import Style, formula, without_breaks
from symgame.render.latex.subscripts import with_subscripts
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import LEFT, LINE, Area, Box, Dot, Drawing, Label, Polyline, Shape, moved, width_of
from symgame.render.pictures.fonts import BUNDLED, families_for, is_in_maths_font

TYPE_SIZE = 9.8  # STIX is a smaller face than the one that labels are measured in
MARGIN = 10
NARROWEST_TEXT = 330
DOTS_PER_INCH = 200
MOST_PIXELS = 40e6
SETTINGS = {
    "text.usetex": False,
    "text.hinting": "no_hinting",
    "svg.hashsalt": "symgame",
    "svg.fonttype": "path",
    "pdf.fonttype": 42,
}
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
DRAWING = threading.Lock()  # matplotlib has one set of settings, and one parser of mathematics, for all threads


class TextRun(NamedTuple):
    source: str
    is_math: bool = False
    bold: bool = False
    italic: bool = False

    def font(self, size: float = TYPE_SIZE) -> font_manager.FontProperties:
        return font_manager.FontProperties(
            family=families_for(self.source),
            style="italic" if self.italic else "normal",
            weight="bold" if self.bold else "normal",
            size=size,
            math_fontfamily="stix",
        )


def image(document: d.Document, ending: str) -> bytes:
    """The figures with their captions as one "svg", "png" or "pdf" file, made without TeX."""
    if not any(isinstance(block, d.Figure) for block in document.blocks):
        raise mistake(f"this answer has no picture to write as .{ending}", hint="`tree` and `plot` have")
    return render(list(_parts(with_subscripts(document))), ending)


def _parts(document: d.Document) -> Iterator[Drawing | Inline]:
    if document.title:
        yield Strong(document.title)
    for block in document.blocks:
        match block:
            case d.Figure(Drawable() as picture, caption):
                yield from picture.drawings(picture.file_room)
                yield from [caption] if caption else []
            case d.Paragraph(text):
                yield text


def render(parts: Sequence[Drawing | Inline], ending: str) -> bytes:
    """The drawings, each with its notes, and the paragraphs between them, one below the other."""
    sheet = _stacked(parts)
    box = sheet.box.grown(MARGIN)
    with DRAWING, matplotlib.rc_context(SETTINGS), warnings.catch_warnings(action="ignore", category=UserWarning):  # type: ignore[arg-type]
        figure = Figure(figsize=(box.width / 72, box.height / 72), facecolor="white")
        points = Affine2D().translate(-box.left, -box.bottom).scale(1 / 72) + figure.dpi_scale_trans
        for order, shape in enumerate(sheet.layers):
            for artist in _artists(shape):
                artist.set(transform=points, zorder=order)
                figure.add_artist(artist)
        if any(len(text.get_fontfamily()) > len(BUNDLED) for text in figure.artists if isinstance(text, Text)):
            matplotlib.rcParams["pdf.fonttype"] = 3  # the system's font may not be TrueType
        output = io.BytesIO()
        dpi = min(DOTS_PER_INCH, 72 * (MOST_PIXELS / box.width / box.height) ** 0.5, 72 * 3e4 / max(box[2:]))
        figure.savefig(output, format=ending, dpi=dpi, metadata=UNDATED[ending])
    return output.getvalue()


def _stacked(parts: Sequence[Drawing | Inline]) -> Drawing:
    width = max(NARROWEST_TEXT, *(part.box.width for part in parts if isinstance(part, Drawing)))
    shapes: list[Shape] = []
    y = 0.0
    for part in parts:
        if isinstance(part, Drawing):
            shapes += moved(part.shapes, (width - part.box.width) / 2 - part.box.left, y - part.box.top)
            y -= part.box.height + 4
        for paragraph in part.notes if isinstance(part, Drawing) else [part]:
            for line in _wrapped(paragraph, width):
                y -= LINE + 1
                shapes.append(Label(line, (0, y), LEFT))
        y -= 4 if isinstance(part, Drawing) else 14
    return Drawing(tuple(shapes))


def _wrapped(paragraph: Inline, width: float) -> Iterator[Inline]:
    line: list[Inline] = []
    for word in _words(paragraph):
        if line and line[-1] == " " and width_of((*line, word)) > width:
            yield tuple(line)
            line = []
        line.append(word)
    yield tuple(line)


def _words(content: Inline) -> list[Inline]:
    if isinstance(content, tuple):
        return [word for part in content for word in _words(part)]
    if isinstance(content, Strong):
        return [word if word == " " else Strong(word) for word in _words(content.content)]
    return [word for word in re.split("( )", content) if word] if isinstance(content, str) else [content]


def _artists(shape: Shape) -> Iterator[Artist]:
    colour = f"#{shape.colour}"
    match shape:
        case Area(points):
            yield patches.Polygon(points, facecolor=colour, edgecolor=colour, linewidth=0.3)
        case Polyline(points, width, _, dashed):
            style = (0, (3 / width, 2 / width) if dashed else ())
            xs, ys = zip(*points)
            yield Line2D(xs, ys, linewidth=width, color=colour, linestyle=style, solid_capstyle="butt")
        case Dot(at, radius, _, hollow):
            yield patches.Circle(at, radius, facecolor="white" if hollow else colour, edgecolor=colour, linewidth=0.7)
        case Label():
            yield from _lettering(shape)


def _lettering(label: Label) -> Iterator[Artist]:
    """The runs side by side, never wider than the box that the layout kept for them."""
    runs = _merged(_runs(label.content))
    widths = [_width(run) for run in runs]
    scale = min(1, label.box.width / max(sum(widths), 1))
    x, y = label.at[0] - label.align * scale * sum(widths), label.at[1]
    if label.backed:
        ground = Box(x, label.box.bottom, x + scale * sum(widths), label.box.top)
        yield patches.Rectangle(ground[:2], ground.width, ground.height, facecolor="white", linewidth=0)
    for run, width in zip(runs, widths):
        font = run.font(scale * TYPE_SIZE)
        yield Text(x, y, run.source, color=f"#{label.colour}", fontproperties=font, parse_math=run.is_math)
        x += scale * width


def _runs(content: Inline) -> list[TextRun]:
    match content:
        case str(text) | Code(text):
            return [TextRun(_inked(text))]
        case tuple():
            return [run for part in content for run in _runs(part)]
        case Math(notation):
            source = without_breaks(formula(notation, Style.LINE))
            if not all(map(is_in_maths_font, source)):  # matplotlib's mathematics falls back on no other font
                return [TextRun(typeset(notation))]
            return [TextRun(f"${re.sub(r'(^|[(,] ?)-', lambda found: found[1] + '{-}', source)}$", is_math=True)]
        case Strong(inner):
            return [run._replace(bold=not run.is_math) for run in _runs(inner)]
        case Emphasis(inner):
            return [run._replace(italic=not run.is_math) for run in _runs(inner)]
        case Marked(inner) | Struck(inner):
            return _runs(inner)


def _merged(runs: list[TextRun]) -> list[TextRun]:
    merged: list[TextRun] = []
    for run in runs:
        if merged and not (run.is_math or merged[-1].is_math) and (merged[-1][1:] == run[1:] or run.source == " "):
            merged[-1] = merged[-1]._replace(source=merged[-1].source + run.source)
        else:
            merged.append(run)
    return merged


def _inked(text: str) -> str:
    """Without control characters, marks of direction and selectors of a variant, which fonts need not have."""
    spaced = re.sub(r"\s", " ", re.sub("[\ufe00-\ufe0f]", "", unicodedata.normalize("NFC", text)))
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf") or c in "\u200c\u200d")


@cache
def _width(run: TextRun) -> float:
    def measured(source: str) -> float:
        return float(text_to_path.get_text_width_height_descent(source, run.font(), ismath=run.is_math)[0])

    # Between bars, since spaces at the ends have no ink to measure.
    return measured(run.source) if run.is_math else measured(f"|{run.source}|") - measured("||")
