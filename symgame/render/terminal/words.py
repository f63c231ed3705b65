"""Inline content as styled words."""

import re

from symgame.algebra.writing.notation import Within
from symgame.algebra.writing.spelling import typeset
from symgame.render.document import Code, Emphasis, Inline, Marked, Math, Strong, Struck
from symgame.render.screen import BOLD, FAINT, ITALIC, TIE, Screen, printable


def words(content: Inline, screen: Screen) -> str:
    match content:
        case str():
            return printable(content).replace(" = ", f"{TIE}={TIE}")
        case Math(Within() as interval):
            return typeset(interval).replace(" ", TIE)
        case Math(notation):
            return re.sub(r"(?<!,)(?<! and)(?<! or) (?!and |or )", TIE, typeset(notation))
        case Emphasis(inner):
            return screen.styled(words(inner, screen), ITALIC)
        case Strong(inner):
            return screen.styled(words(inner, screen), BOLD)
        case Marked(inner, partly):
            return screen.styled(words(inner, screen), BOLD) + ("(*)" if partly else "*")
        case Struck(inner):
            return screen.styled(f"[{words(inner, screen)}]", FAINT)
        case Code(text):
            return screen.styled(printable(text).replace(" ", TIE), BOLD)
    return "".join(words(part, screen) for part in content)
