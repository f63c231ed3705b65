"""The packages and the few macros that a piece of LaTeX needs, found from what it uses."""

from symgame.render.latex import scripts

# Each macro may use those below it.
MACROS = {
    r"\sgheading": r"\providecommand\sgheading[1]{\par\smallskip\textbf{#1}\sgkeep}",
    r"\sgsubheading": r"\providecommand\sgsubheading[1]{\par\textit{\let\boldmath\relax#1}\sgkeep}",
    r"\sgpair": r"""\providecommand\sgpair[2]{\par\smallskip\noindent
  \sgcell{t}{.49\linewidth}{#1}\hfill\sgcell{t}{.49\linewidth}{#2}\par}""",
    r"\sglayers": r"\providecommand\sglayers[3]{\sgcentred{\parbox{#1}{\centering#2\par\nointerlineskip#3}}}",
    r"\sgcell": r"\providecommand\sgcell[3]{\parbox[#1]{#2}{\vskip0pt\centering#3\par\vskip0pt}}",
    r"\sgtable": r"\providecommand\sgtable[2]{\sgcentred[\sgtablenumber{#1}]{#2}}",
    r"\sgtablenumber": r"\providecommand\sgtablenumber[1]{\sgcaption{\sgnumber{table}{#1}}}",
    r"\sgfigure": r"\providecommand\sgfigure[2]{\sgcentred[\sgcaption{#2}]{#1}}",
    r"\sgcentred": r"\providecommand\sgcentred[2][]{\par\medskip{\centering\sgfit{#2}\par#1}\sgafter\medskip}",
    r"\sgdisplay": r"\providecommand\sgdisplay[1]{\noindent\sgfit{#1}\par\sgafter{\vskip2pt}}",
    r"\sgcaption": r"""% Centred, in lines of much the same length.
\providecommand\sgcaption[1]{\nopagebreak\smallskip{\parskip0pt\small\hbadness10000 \interlinepenalty9000
  \leftskip.04\linewidth plus.25\linewidth\rightskip\leftskip\parfillskip0pt\linepenalty1000
  \spaceskip.33em\thickmuskip5mu\medmuskip4mu\noindent#1\par}}""",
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
