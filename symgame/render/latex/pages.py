"""A document as a whole article, or as a fragment for somebody else's."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from symgame.render.document import Document, Figure, PageBreak
from symgame.render.latex.flow import INDENT, FlowEntry, flow, written
from symgame.render.latex.inline import inline
from symgame.render.latex.measure import Room
from symgame.render.latex.preamble import engine_line, macros, packages, preamble
from symgame.render.latex.run_in import with_long_lists_run_in
from symgame.render.latex.subscripts import with_subscripts

PAGE = Room(width=483, height=595, em=10)  # so that a figure fits under the title and a few lines
COLUMN = Room(width=345, height=500, em=10)  # that of LaTeX's own article, as a guess at the host's

ARTICLE = rf"""\documentclass{{article}}
\usepackage[a4paper, textwidth=17cm, textheight=25.5cm, vcentering, footskip=.9cm]{{geometry}}
\usepackage[skip=4.5pt plus 1pt]{{parskip}}
\setlength\leftmargini{{{INDENT}em}}\setlength\leftmarginii{{{INDENT}em}}\setlength\leftmarginiii{{{INDENT}em}}
\makeatletter
\renewcommand\section{{\@startsection{{section}}1{{0pt}}{{-2ex plus -.5ex}}{{.4ex}}{{\normalfont\large\bfseries}}}}
\renewcommand\subsection{{\@startsection{{subsection}}2{{0pt}}{{-1.3ex plus -.3ex}}{{.1ex}}{{\normalfont\bfseries}}}}
\makeatother
\newcommand\sgrestart{{\setcounter{{page}}1\setcounter{{table}}0\setcounter{{figure}}0}}
\frenchspacing\raggedbottom\sloppy\emergencystretch=\textwidth
\medmuskip=4mu plus 1mu minus 1mu \clubpenalty=9000 \widowpenalty=9000 \relpenalty=2000 \binoppenalty=3000"""

# Czech and Slovak make - active, which breaks \cline; Spanish < and >; German "; French : ; ! ?; others ' , . = ` ^.
NO_SHORTHANDS = (
    "% No shorthands of babel, up to the end of this fragment.\n"
    "\\ifdefined\\languageshorthands\\languageshorthands{none}\\catcode94 7\n"
    + "".join(rf"\catcode{ord(character)} 12" for character in "!\"',-.:;<=>?`")
    + r" \fi"
)


def article(document: Document) -> str:
    document = with_subscripts(document)
    title = rf"{{\centering\LARGE {inline(document.title).source}\par}}\medskip" if document.title else ""
    byline = (rf"{{\centering\large {inline(line).source}\par}}" for line in document.byline)
    entries = _without_stray_pictures(flow(with_long_lists_run_in(document.blocks), PAGE))
    body = "\n\n".join(filter(None, [title, *byline, written(entries)])) or r"\null"
    return f"{engine_line(body)}{ARTICLE}\n{preamble(body)}\n\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def _without_stray_pictures(flowing: Iterable[FlowEntry]) -> list[FlowEntry]:
    """A picture that nothing can follow on its page stays with what comes before it, if both fit."""
    entries = list(flowing)
    for i, (before, entry) in enumerate(pairwise(entries)):
        after = entries[i + 2] if i + 2 < len(entries) else None
        is_last = not after or isinstance(after.block, PageBreak) or entry.slab.height + after.slab.height > PAGE.height
        if isinstance(entry.block, Figure) and is_last and before.slab.height + entry.slab.height < PAGE.height:
            entries[i] = replace(before, leads=not isinstance(before.block, PageBreak))
    return entries


def fragment(document: Document) -> str:
    """To `\\input`. Its first line names the packages that it needs, and its macros stay inside it."""
    document = with_subscripts(document)
    body = written(list(flow([*document.head, *document.blocks], COLUMN)))
    used = packages(body)
    needs = rf"% Needs \usepackage{{{', '.join(used)}}}" if used else "% Needs no package."
    if engine_line(body):
        needs += "  % Run xelatex: pdflatex has no font for some of the text."
    return f"{needs}\n{grouped(body, *macros(body))}"


def grouped(body: str, *definitions: str) -> str:
    """With our settings, which end with it."""
    settings = r"\par\begingroup\parindent0pt\parskip\medskipamount\sloppy\emergencystretch\linewidth"
    return "\n".join([settings, NO_SHORTHANDS, *definitions, "", body, "", r"\par\endgroup", ""])
