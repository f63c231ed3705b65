"""Labels as the plain text of a terminal."""

from symgame.render import screen
from symgame.render.document import Inline
from symgame.render.terminal.inline import words


def plain(content: Inline) -> str:
    return words(content, screen.Screen()).replace(screen.TIE, " ")


def wrapped(content: Inline, width: int) -> list[str]:
    return [line.replace(screen.TIE, " ") for line in screen.wrapped(words(content, screen.Screen()), width, 2)]
