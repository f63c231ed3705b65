"""A document as a whole article, or as a fragment for somebody else's."""

from collections.abc import Iterable
from dataclasses import replace

from symgame.render.document import Blocks, Byline, Document, Figure, Heading, Math, PageBreak, Paragraph, Title
from symgame.render.latex.abreast import abreast, as_layers
from symgame.render.latex.flow import INDENT, FlowEntry, flow, written
from symgame.render.latex.inline import inline
from symgame.render.latex.measure import Room
from symgame.render.latex.preamble import engine_line, macros, packages, preamble
from symgame.render.latex.sentences import parts_of
from symgame.render.latex.subscripts import with_subscripts

PAGE = Room(width=483, height=595, em=10)  # so that a figure fits under the title and a few lines
COLUMN = Room(width=345, height=500, em=10)  # that of LaTeX's own article, as a guess at the host's
WIDEST_JUSTIFIED = 8  # ems, of a formula or a profile in a justified paragraph
LEAST_ON_A_PAGE = 100  # points
MOST_HELD_OVER = 170  # to fill a last page, since it leaves as much blank on the one before

# The spaces can shrink, so that TeX draws a few last lines back onto the page before.
ARTICLE = rf"""\documentclass{{article}}
\usepackage[a4paper, textwidth=17cm, textheight=25.5cm, vcentering, footskip=.9cm]{{geometry}}
\usepackage[skip=4.5pt plus 1pt minus 2pt]{{parskip}}
\setlength\leftmargini{{{INDENT}em}}\setlength\leftmarginii{{{INDENT}em}}\setlength\leftmarginiii{{{INDENT}em}}
\makeatletter
\renewcommand\section{{\@startsection{{section}}1{{0pt}}{{-2.4ex plus -.5ex minus -.9ex}}{{.4ex}}{{\large\bfseries}}}}
\renewcommand\subsection{{\@startsection{{subsection}}2{{0pt}}{{-1.8ex plus -.3ex minus -.6ex}}{{.1ex}}{{\bfseries}}}}
\makeatother
% Sections and lists invite a page break, but not straight after one has been forbidden.
\let\sgpenalty\addpenalty\renewcommand\addpenalty[1]{{\ifnum\lastpenalty<10000 \sgpenalty{{#1}}\fi}}
\newcommand\sgrestart{{\setcounter{{page}}1\setcounter{{table}}0\setcounter{{figure}}0}}
\lineskip3pt\frenchspacing\raggedbottom\sloppy\emergencystretch=\textwidth\hyphenpenalty=4000
\medmuskip=4mu plus 1mu minus 1mu \thickmuskip=5mu plus 2mu
\clubpenalty=10000 \widowpenalty=10000 \relpenalty=9000 \binoppenalty=5000"""

FIGURES_THAT_GIVE_WAY = r"""% A picture is made up to a fifth smaller, if it then fits the rest of the page.
\newcommand\sgfigure[2]{\par\begingroup\sbox2{#1}\setbox4\vbox{\hsize\linewidth\parshape0 \sgcaption{#2}}%
  \dimen2\dimexpr\pagegoal-\pagetotal-\ht4-\dp4-22pt\relax\dimen4\dimexpr\ht2+\dp2\relax
  \ifdim\dimen2<\dimen4 \ifdim\dimen2>.8\dimen4 \edef\sgheight{\the\dimen2}\fi\fi
  \medskip{\centering\sgfit{\usebox2}\par}\nobreak\nointerlineskip\kern2pt
  \moveright\csname @totalleftmargin\endcsname\box4 \endgroup\sgafter\medskip}"""

NUMBERS_IF_REFERRED_TO = r"""% Tables show their numbers once the text has a \ref, or if you write \sgnumberstrue here.
\newif\ifsgnumbers
\newcommand\sgtablenumber[1]{\ifsgnumbers\sgcaption{\sgnumber{table}{#1}}\else\refstepcounter{table}\label{#1}\fi}
\makeatletter
\ifdefined\AddToHook\AddToHook{cmd/ref/before}{\immediate\write\@auxout{\global\string\sgnumberstrue}}\fi
\makeatother"""

# Czech and Slovak make - active, which breaks \cline; Spanish < and >; German "; French : ; ! ?; others ' , . = ` ^.
NO_SHORTHANDS = (
    "% No shorthands of babel, up to the end of this fragment.\n"
    "\\ifdefined\\languageshorthands\\languageshorthands{none}\\catcode94 7\n"
    + "".join(rf"\catcode{ord(character)} 12" for character in "!\"',-.:;<=>?`")
    + r" \fi"
)


def article(document: Document) -> str:
    document = with_subscripts(document)
    head: Blocks = (Title(document.title), Byline(document.byline)) if document.title else (Byline(document.byline),)
    blocks = (*head, *as_layers(document.blocks))
    entries = _with_full_last_pages(map(_unstretched, abreast(flow(blocks, PAGE), PAGE)))
    body = written(entries) or r"\null"
    numbers = f"{NUMBERS_IF_REFERRED_TO}\n" if r"\sgtable" in body else ""
    figures = f"{FIGURES_THAT_GIVE_WAY}\n" if r"\sgfigure" in body else ""
    start = f"{engine_line(body)}{ARTICLE}\n{numbers}{figures}{preamble(body)}"
    return f"{start}\n\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def _unstretched(entry: FlowEntry) -> FlowEntry:
    """A line that ends before a long formula is left short, rather than spread out."""
    if not isinstance(entry.block, Paragraph) or (whole := inline(entry.block.text)).width < 0.9 * PAGE.width / PAGE.em:
        return entry
    formulas = (inline(part).width for part in parts_of(entry.block.text) if isinstance(part, Math))
    if max((*whole.runs, *formulas)) < WIDEST_JUSTIFIED and "~=~" not in entry.slab.source:
        return entry
    return replace(entry, slab=replace(entry.slab, source=rf"{{\rightskip0pt plus8em {entry.slab.source}\par}}"))


def _with_full_last_pages(flowing: Iterable[FlowEntry]) -> list[FlowEntry]:
    """The end of each part stays on one page, so that no page holds only a picture or a few lines.

    Nor does a page open with the short last paragraph of a section.
    """
    entries = list(flowing)
    words = whole = 0.0  # the height below this entry, without pictures and with them
    for i, entry in reversed(list(enumerate(entries))):
        if isinstance(entry.block, PageBreak):
            words = whole = 0
            continue
        if isinstance(entry.block, Figure) and whole > words:  # two pictures fill a page well enough
            words = PAGE.height
        most = PAGE.height if words < 4 * PAGE.line else MOST_HELD_OVER
        if whole and words < LEAST_ON_A_PAGE and whole + entry.slab.height < most:
            entries[i] = replace(entry, leads=True)
        elif [type(each.block) for each in entries[i + 1 : i + 3]] == [Paragraph, Heading]:
            entries[i] = replace(entry, leads=entry.leads or entries[i + 1].slab.height < 3 * PAGE.line)
        whole += entry.slab.height
        words += 0 if isinstance(entry.block, Figure) else entry.slab.height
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
