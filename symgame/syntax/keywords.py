"""The keywords of the .game language, as `grammar/game.lark` defines them."""

import re

from symgame.syntax.grammars import text_of

_GRAMMAR = text_of("game")


def _words(pattern: str, text: str = _GRAMMAR) -> tuple[str, ...]:
    return tuple(name.lower().replace("_", "-") for name in re.findall(pattern, text, re.MULTILINE))


KEYWORDS = _words(r"^_?([A-Z_]+)\.\d: /[\w\[].*\\b/$")
OPENERS = _words(r"^_([A-Z_]+)\.\d: /\[[A-Z]")  # of a declaration or a statement
DECLARATIONS = _words(r"\| _([A-Z_]+)", _GRAMMAR.partition("?top:")[2].partition("\n\n")[0])
NOT_IN_LABELS = tuple(re.findall(r"^LABEL.*?\(\?:([a-z|]+)\)", _GRAMMAR, re.MULTILINE)[0].split("|"))
