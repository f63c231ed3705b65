"""Builds the LALR parsers from the files in `grammar/`."""

from collections.abc import Iterator
from typing import Any

from lark import Lark, Token
from lark.lexer import Lexer

from symgame.bundled import bundled_folder


class _Fed(Lexer):
    """Takes the place of lark's lexer, which is slow to set up: the readers feed the parser their own tokens."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *arguments: Any) -> Iterator[Token]:
        return iter(())


def load(name: str, starts: list[str], builder: object = None) -> Lark:
    """The parser for `grammar/NAME.lark`. It calls the builder's method for each rule that it completes."""
    grammar = (bundled_folder("grammar") / f"{name}.lark").read_text(encoding="utf-8")
    return Lark(
        grammar, parser="lalr", strict=True, lexer=_Fed, start=starts, transformer=builder, maybe_placeholders=False
    )
