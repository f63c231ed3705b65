"""Labels as the plain text of a terminal."""

from symgame.render import screen
from symgame.render.document import Inline
from symgame.render.terminal.words import words


def plain(content: Inline) -> str:
    return _spaced(words(content, screen.Screen()))


def wrapped(content: Inline, width: int) -> list[str]:
    return [_spaced(line) for line in screen.wrapped(words(content, screen.Screen()), width, 2)]


def _spaced(line: str) -> str:
    return line.replace(screen.TIE, " ").replace("\u00a0", " ")
