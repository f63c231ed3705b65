"""Reads the files in `grammar/`, and builds their LALR parsers."""

from typing import TYPE_CHECKING

from symgame.bundled import bundled_folder

if TYPE_CHECKING:
    from lark import Lark


def text_of(name: str) -> str:
    return (bundled_folder("grammar") / f"{name}.lark").read_text(encoding="utf-8")


def load(name: str, starts: list[str], builder: object = None) -> "Lark":
    """The parser for `grammar/NAME.lark`. It calls the builder's method for each rule that it completes."""
    from lark import Lark  # the prompt needs the keywords before it needs a parser

    return Lark(text_of(name), parser="lalr", start=starts, transformer=builder, maybe_placeholders=False)
