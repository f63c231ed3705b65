"""A document as beamer slides. Each section starts a frame, and goes on to more as its height needs."""

from collections.abc import Iterator
from dataclasses import replace

from symgame.render.document import Document, Heading, Inline, PageBreak, Paragraph, Strong
from symgame.render.latex.flow import INDENT, Entry, Item, flow, written
from symgame.render.latex.inline import inline
from symgame.render.latex.measure import Room
from symgame.render.latex.preamble import preamble

FRAME = Room(width=398, height=208, em=10)

SLIDES = rf"""\documentclass[10pt, aspectratio=169, usepdftitle=false]{{beamer}}
\usefonttheme[onlymath]{{serif}}
\setbeamertemplate{{navigation symbols}}{{}}
\setbeamertemplate{{footline}}[frame number]
\setbeamerfont{{itemize/enumerate subbody}}{{size=\normalsize}}
\setbeamerfont{{itemize/enumerate subsubbody}}{{size=\normalsize}}
\setlength\leftmargini{{{INDENT}em}}\setlength\leftmarginii{{{INDENT}em}}\setlength\leftmarginiii{{{INDENT}em}}
\frenchspacing\relpenalty=2000 \binoppenalty=3000
\newcommand\sgheight{{{FRAME.height + 4:.0f}pt}}
\newcommand\sgtitle[1]{{{{\linewidth{FRAME.width:.0f}pt\strut\sgfit{{#1}}}}}}
\newcommand\sgframe[1]{{\sgfit{{\begin{{minipage}}{{\linewidth}}\raggedright\parskip5pt #1\end{{minipage}}}}}}"""


def slides(document: Document) -> str:
    cover = rf"\centering\usebeamercolor[fg]{{title}}\LARGE {inline(document.title).source}\par"
    frames = [f"\\begin{{frame}}[plain]\n\\sgframe{{{cover}}}\n\\end{{frame}}"]
    for title, entries in _sections(document):
        before: tuple[Item, ...] = ()
        for i, part in enumerate(_frames(entries)):
            heading = inline(title).source + r" {\small(continued)}" * bool(i)
            body = written(part, before)
            frames.append(f"\\begin{{frame}}[t]{{\\sgtitle{{{heading}}}}}\n\\sgframe{{%\n{body}\n}}\n\\end{{frame}}")
            before = part[-1].within
    body = "\n\n".join(frames)
    return f"{SLIDES}\n{preamble(SLIDES + body)}\n\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def _sections(document: Document) -> list[tuple[Inline, list[Entry]]]:
    """A heading of the first two levels is a frame's title. Any other is a line in bold."""
    sections: list[tuple[Inline, list[Entry]]] = [(document.title, [])]
    for entry in flow(document.blocks, FRAME):
        match entry.block:
            case Heading(text, level) if level <= 2 and not entry.within:
                sections.append((text, []))
            case Heading(text):
                (line,) = flow([Paragraph(Strong(text))], FRAME)
                sections[-1][1].append(replace(line, within=entry.within, leads=True))
            case PageBreak():
                sections.append((sections[-1][0], []))
            case _:
                sections[-1][1].append(entry)
    return sections


def _frames(entries: list[Entry]) -> Iterator[list[Entry]]:
    frame: list[Entry] = []
    for entry in entries:
        if frame and _height([*frame, entry]) > FRAME.height:
            # What introduces the entry moves with it, even if both must then shrink a little.
            cut = len(frame)
            while cut and frame[cut - 1].leads and _height([*frame[cut - 1 :], entry]) < 1.15 * FRAME.height:
                cut -= 1
            if cut:
                yield frame[:cut]
            frame = frame[cut:]
        frame.append(entry)
    if frame:
        yield frame


def _height(entries: list[Entry]) -> float:
    return sum(entry.slab.height for entry in entries)
