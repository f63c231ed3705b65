"""Text that Computer Modern cannot print, such as Chinese. XeLaTeX sets it in a font of the system."""

import re
import unicodedata

MACRO = r"\sgunicode"
NEEDS_XELATEX = "% !TeX program = xelatex"  # which editors read too
# Under XeLaTeX, beamer asks for a font of dingbats that it never prints, and that a small TeX lacks.
XELATEX_START = f"{NEEDS_XELATEX}\n\\ifdefined\\suppressfontnotfounderror\\suppressfontnotfounderror=1 \\fi\n"
# The usual fonts of Linux, macOS and Windows.
CJK_FONTS = ("Noto Serif CJK SC", "Noto Sans CJK SC", "Songti SC", "SimSun", "AppleMyungjo", "Malgun Gothic")
GENERAL_FONTS = ("DejaVu Serif", "DejaVu Sans", "Times New Roman", "Arial Unicode MS", "Segoe UI Symbol")

DEFINITION = r"""% Prints #1 in the current font, or else in the first of \sgfonts that has all its characters.
\edef\sgrestore{\catcode64 \the\catcode64\relax}\makeatletter
\providecommand\sgunicode[1]{\mbox{\ifdefined\Umathcode
  \suppressfontnotfounderror1 \sg@try{#1}%
  \@for\sg@name:=\sgfonts\do{\if@tempswa\else\sg@load\sg@try{#1}\fi}%
  \if@tempswa#1\else\PackageError{symgame}{no installed font has "#1"}{Name one in \string\sgfonts.}\fi
  \else\PackageError{symgame}{this text needs xelatex}{Run xelatex in place of pdflatex.}\fi}}
\def\sg@try#1{\@tempswatrue\@tfor\sg@c:=#1\do{\iffontchar\font\expandafter`\sg@c\else\@tempswafalse\fi}}
\def\sg@load{\edef\sg@id{\sg@name\if b\expandafter\@car\f@series\@nil/B\fi}%
  \ifcsname sg\sg@id\f@size\endcsname\else
    \global\expandafter\font\csname sg\sg@id\f@size\endcsname="\sg@id" at\f@size pt\relax\fi
  \csname sg\sg@id\f@size\endcsname}\sgrestore"""


def is_wide(character: str) -> bool:
    """Whether it is Chinese, Japanese or Korean, or as wide as those."""
    return unicodedata.east_asian_width(character) in "WF"


def free_font(character: str) -> str:
    """A free font that is made for the script of the character."""
    script = unicodedata.name(character, "").partition(" ")[0].title()
    if unicodedata.category(character) == "So":
        return "Symbola" if is_wide(character) else "Noto Sans Symbols2"
    if is_wide(character):
        return CJK_FONTS[0]
    is_apart = unicodedata.category(character)[0] in "LM" and script not in ("Latin", "Greek", "Cyrillic", "Combining")
    return f"Noto Sans {script}" if is_apart else "Noto Sans"


def font_advice(character: str) -> str:
    font = free_font(character)
    package = {CJK_FONTS[0]: "fonts-noto-cjk", "Symbola": "fonts-symbola"}.get(font, "fonts-noto-core")
    return f"install a font that has it, such as {font}; on Debian or Ubuntu, apt install {package}"


def font_list(body: str) -> str:
    """The definition of the fonts to try for the text in this source."""
    characters = "".join(re.findall(r"\\sgunicode\{(.*?)\}", body))
    own = [free_font(character) for character in characters]
    fonts = [*(CJK_FONTS if CJK_FONTS[0] in own else ()), *GENERAL_FONTS, *sorted(set(own))]
    return rf"\providecommand\sgfonts{{{','.join(dict.fromkeys(fonts))}}}"
