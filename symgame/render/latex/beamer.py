"""A document as beamer slides. Each section starts a frame, and goes on to more as its height needs."""

from dataclasses import replace

from symgame.render.document import Algebra, Document, Grid, Heading, Inline, Matrix, PageBreak, Paragraph, Strong
from symgame.render.latex.flow import INDENT, FlowEntry, Item, flow, written
from symgame.render.latex.inline import inline
from symgame.render.latex.measure import Room
from symgame.render.latex.preamble import engine_line, preamble
from symgame.render.latex.subscripts import with_subscripts

FRAME = Room(width=398, height=208, em=10)
LONGEST_TITLE = 30  # ems
MOST_FILL = 1.14  # a frame that is fuller than its room is scaled down to it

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
    frames = [_cover(document.title, *document.byline)] if document.title else []
    for title, entries in _sections(document):
        frames += [] if entries else [_cover(title)]
        before: tuple[Item, ...] = ()
        for i, part in enumerate(_frames(entries)):
            heading = inline(title).source + (r" {\small(continued)}" if i else "")
            body = f"\\sgframe{{%\n{written(part, before)}\n}}"
            frames.append(f"\\begin{{frame}}[t]{{\\sgtitle{{{heading}}}}}\n{body}\n\\end{{frame}}")
            before = part[-1].within
    body = "\n\n".join(frames) or _cover("")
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
    for entry in flow(document.blocks, FRAME):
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


def _frames(entries: list[FlowEntry]) -> list[list[FlowEntry]]:
    """The cheapest way to cut a section: few frames, evenly filled, and cut where the argument pauses."""
    best: list[tuple[float, int]] = [(0, 0)]  # for each end, the least cost and where the last frame starts
    for end in range(1, len(entries) + 1):
        choices: list[tuple[float, int]] = []
        fill = 0.0
        for start in reversed(range(end)):
            fill += entries[start].slab.height / FRAME.height
            if choices and fill > MOST_FILL:
                break
            waste = (1 - fill) ** 2 if fill < 1 else 4 * (fill - 1)
            choices.append((best[start][0] + 1 + waste + _cut_cost(entries, start), start))
        best.append(min(choices))
    frames, end = [], len(entries)
    while end:
        frames.append(entries[best[end][1] : end])
        end = best[end][1]
    return frames[::-1]


def _cut_cost(entries: list[FlowEntry], start: int) -> float:
    if not start:
        return 0
    before, after = entries[start - 1], entries[start]
    shared = sum(item in after.within for item in before.within)
    follows_display = isinstance(before.block, Algebra | Matrix | Grid) and not after.leads
    return 3 * before.leads + 0.3 * shared + 0.4 * follows_display
