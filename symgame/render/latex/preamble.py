"""The packages and the few macros that a piece of LaTeX needs, found from what it uses."""

from symgame.render.latex import scripts

# Each macro may use those below it.
MACROS = {
    r"\sgheading": r"\providecommand\sgheading[1]{\par\smallskip\textbf{#1}\sgkeep}",
    r"\sgsubheading": r"\providecommand\sgsubheading[1]{\par\textit{\let\boldmath\relax#1}\sgkeep}",
    r"\sgcentred": r"\providecommand\sgcentred[1]{\par\smallskip{\centering\sgfit{#1}\par}\sgafter\smallskip}",
    r"\sgfigure": r"""\providecommand\sgfigure[2]{\par\medskip{\centering\sgfit{#1}\par\nopagebreak\smallskip
  \parskip0pt\small\advance\leftskip.04\linewidth\advance\rightskip.04\linewidth
  \interlinepenalty9000 #2\par}\sgafter\medskip}""",
    r"\sgtable": r"""% The number stands beside a table, as an equation's does, or above one that leaves no room.
\providecommand\sgtable[2]{\par\smallskip{\sbox2{\sgfit{#2}}\centering
  \ifdim\dimexpr\wd2+9em>\linewidth{\raggedleft\small\sgnumber{table}{#1}\par}\nopagebreak\usebox2
  \else\leavevmode\hbox to\linewidth{\hss\usebox2\hss\llap{\small\sgnumber{table}{#1}}}\fi\par}\sgafter\smallskip}""",
    r"\sgnumber": r"""\providecommand\sgnumber[2]{\leavevmode\refstepcounter{#1}\label{#2}%
  \csname #1name\endcsname~\csname the#1\endcsname}""",
    r"\sgfit": r"""% Shrinks a box that would not fit the line or the page.
\providecommand\sgfit[1]{{\sbox0{#1}%
  \ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi
  \ifdim\dimexpr\ht0+\dp0>\sgheight\sbox0{\resizebox*{!}{\sgheight}{\usebox0}}\fi
  \usebox0}}""",
    r"\sgheight": r"\providecommand\sgheight{.92\textheight}",
    r"\sgafter": r"\providecommand\sgafter[1]{\csname @ifnextchar\endcsname\sgkeep{\nobreak#1}{#1}}",
    r"\sgkeep": r"\providecommand\sgkeep{\par\nopagebreak\csname @beginparpenalty\endcsname10000 }",
    r"\sgtall": r"\providecommand\sgtall{\rule{0pt}{3.9ex}}",
    r"\sgdeep": r"\providecommand\sgdeep[1]{\rule[-#1ex]{0pt}{1ex}}",
    r"\sgdashed": r"""\providecommand\sgdashed[1]{\leavevmode{\sbox0{#1}\rlap{\lower\dimexpr\dp0+1.8pt\hbox to\wd0{%
  \xleaders\hbox{\kern.5pt\vrule width1pt height.6pt\kern.5pt}\hfill}}\usebox0}}""",
    r"\sgstruck": r"""\providecommand\sgstruck[1]{\leavevmode{\color{gray}\sbox0{#1}%
  \rlap{\rule[.55ex]{\wd0}{.5pt}}\usebox0}}""",
    r"\sgchar": r"""% Prints the character #1, or if the font lacks it #2, which a search or a copy takes for it.
\providecommand\sgchar[2]{\mbox{\ifnum0\ifdefined\Umathcode\iffontchar\font"#1 1\fi\fi>0 \char"#1\relax
  \else\sgliteral{/Span<</ActualText<FEFF#1>>>BDC}#2\sgliteral{EMC}\fi}}""",
    r"\sgliteral": r"""\providecommand\sgliteral[1]{\ifdefined\pdfliteral\pdfliteral page{#1}%
  \else\ifdefined\pdfextension\pdfextension literal page{#1}\else\special{pdf:literal direct #1}\fi\fi}""",
    r"\sgover": r"""\providecommand\sgover[2]{{\sbox0{#2}%
  \rlap{\raise\dimexpr\ht0-1ex\hbox to\wd0{\hss#1\hss}}\usebox0}}""",
    r"\sgcomma": r"""\providecommand\sgcomma[1]{{\sbox0{#1}%
  \rlap{\lower.45ex\hbox to\wd0{\hss\scriptsize,\hss}}\usebox0}}""",
    r"\sgogonek": r"\providecommand\sgogonek[1]{#1\llap{\lower1.05ex\hbox{$\lhook$}}}",
    r"\sghorn": r"\providecommand\sghorn[1]{{\sbox0{#1}\usebox0\llap{\raise\dimexpr\ht0-1.1ex\hbox{'\kern-.12em}}}}",
    r"\sgcyrillic": r"""\DeclareFontFamily{U}{wncy}{}\DeclareFontShape{U}{wncy}{m}{n}{<->wncyr10}{}
\providecommand\sgcyrillic[1]{{\usefont{U}{wncy}{m}{n}\symbol{#1}}}""",
}
PACKAGES = {
    "amsmath": (r"\dfrac", r"\text{", r"\operatorname"),
    "array": (r"\arraybackslash",),
    "booktabs": (r"\toprule",),
    "graphicx": (r"\resizebox", r"\scalebox"),
    "xcolor": (r"\color", r"\textcolor"),
    "tikz": ("{tikzpicture}",),
}


def macros(body: str) -> list[str]:
    needed: list[str] = []
    for name, definition in MACROS.items():
        if name in body or any(name in other for other in needed):
            needed.append(definition)
    return [*needed, scripts.font_list(body), scripts.DEFINITION] if scripts.MACRO in body else needed


def engine_line(body: str) -> str:
    """The start of a source that pdflatex cannot typeset; else empty."""
    return scripts.XELATEX_START if scripts.MACRO in body else ""


def packages(body: str) -> list[str]:
    source = "".join([body, *macros(body)])
    return [package for package, signs in PACKAGES.items() if any(sign in source for sign in signs)]


def preamble(body: str) -> str:
    used = packages(body)
    return "\n".join([rf"\usepackage{{{', '.join(used)}}}", *macros(body)] if used else macros(body))
