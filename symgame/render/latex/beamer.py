"""A document as beamer slides. Each section starts a frame, and goes on to more as its ideas need."""

from dataclasses import replace

from symgame.render.document import Document, Heading, Inline, PageBreak, Paragraph, Strong
from symgame.render.latex.flow import INDENT, FlowEntry, Item, flow
from symgame.render.latex.frames import FRAME, frames, in_sentences, uncovered
from symgame.render.latex.inline import inline
from symgame.render.latex.preamble import engine_line, preamble
from symgame.render.latex.subscripts import with_subscripts

LONGEST_TITLE = 30  # ems

SLIDES = rf"""\documentclass[10pt, aspectratio=169, usepdftitle=false]{{beamer}}
\usefonttheme[onlymath]{{serif}}
\setbeamertemplate{{navigation symbols}}{{}}
\setbeamertemplate{{footline}}{{\hfill\color{{gray}}\insertframenumber\kern1em\vskip4pt}}
\setbeamerfont{{itemize/enumerate subbody}}{{size=\normalsize}}
\setbeamerfont{{itemize/enumerate subsubbody}}{{size=\normalsize}}
\makeatletter
\def\@listi{{\leftmargin{INDENT}em\labelwidth1.1em\topsep0pt\parsep4pt\itemsep2pt}}
\let\@listI\@listi\let\@listii\@listi\let\@listiii\@listi
\makeatother
\frenchspacing\relpenalty=2000 \binoppenalty=3000
\newcommand\sgheight{{{FRAME.height + 2:.0f}pt}}
\newcommand\sgtitle[1]{{{{\linewidth{FRAME.width:.0f}pt\strut\sgfit{{#1}}}}}}
\newcommand\sgframe[1]{{\vskip3pt\centering
  \sgfit{{\begin{{minipage}}{{\linewidth}}\raggedright\parskip5pt #1\end{{minipage}}}}\par}}"""


def slides(document: Document) -> str:
    document = with_subscripts(document)
    pages = [_cover(document.title, *document.byline)] if document.title else []
    for title, entries in _sections(document):
        pages += [] if entries else [_cover(title)]
        before: tuple[Item, ...] = ()
        for i, part in enumerate(frames(entries)):
            heading = inline(title).source + (r" {\small(continued)}" if i else "")
            body = f"\\sgframe{{%\n{uncovered(part, before)}\n}}"
            pages.append(f"\\begin{{frame}}[t]{{\\sgtitle{{{heading}}}}}\n{body}\n\\end{{frame}}")
            before = part[-1][-1].within
    body = "\n\n".join(pages) or _cover("")
    head = f"{engine_line(body)}{SLIDES}\n{preamble(SLIDES + body)}"
    return f"{head}\n\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def _cover(title: Inline, *byline: Inline) -> str:
    words = rf"\centering\usebeamercolor[fg]{{title}}\LARGE {inline(title).source}\par"
    words += "".join(rf"\medskip\color{{black}}\normalsize {inline(line).source}\par" for line in byline)
    return f"\\begin{{frame}}[plain]\n\\sgframe{{{words}}}\n\\end{{frame}}"


def _sections(document: Document) -> list[tuple[Inline, list[FlowEntry]]]:
    """Each run of entries with its frames' title. A section with nothing in it is a title for those that follow."""
    sections: list[tuple[Inline, list[FlowEntry]]] = []
    chapter: Inline = ""
    is_broken = True  # what comes next needs a frame of its own
    for entry in flow(list(in_sentences(document.blocks)), FRAME):
        match entry.block:
            case Heading(text, 1) if not entry.within:
                sections.append((chapter := text, []))
            case Heading(text, 2) if not entry.within:
                # The section may name the case that is being worked on, so every title below it repeats it.
                sections = sections[:-1] if sections[-1:] == [(chapter, [])] else sections
                both = (chapter, " · ", text) if chapter else text
                is_long = bool(chapter) and inline(both).width > LONGEST_TITLE
                sections.append((chapter, [_as_bold_line(entry)]) if is_long else (both, []))
            case PageBreak():
                is_broken = True
                continue
            case _:
                if is_broken:
                    sections.append((sections[-1][0] if sections else document.title, []))
                sections[-1][1].append(_as_bold_line(entry))
        is_broken = False
    return sections


def _as_bold_line(entry: FlowEntry) -> FlowEntry:
    """Frames have no lower headings."""
    if not isinstance(entry.block, Heading):
        return entry
    (line,) = flow([Paragraph(Strong(entry.block.text))], FRAME)
    return replace(line, within=entry.within, leads=True)
