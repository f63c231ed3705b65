"""Reads the files in `grammar/`, and builds their LALR parsers."""

import os
import zlib
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from threading import get_ident
from typing import TYPE_CHECKING

from symgame.bundled import bundled_folder

if TYPE_CHECKING:
    from lark import Lark


def text_of(name: str) -> str:
    return (bundled_folder("grammar") / f"{name}.lark").read_text(encoding="utf-8")


def load(name: str, starts: list[str], builder: object = None) -> "Lark":
    """The parser for `grammar/NAME.lark`. It calls the builder's method for each rule that it completes."""
    import lark  # the prompt needs the keywords before it needs a parser

    # Building the tables takes a third of a small command, so they are kept beside the bytecode, if possible.
    # Lark would write them in place, which two commands at once could garble: so a draft is written, and then renamed.
    text = text_of(name)
    version = zlib.crc32(f"{text}{starts}{lark.__version__}".encode())
    tables = Path(cache_from_source(__file__)).with_suffix(f".{name}.{version:x}.tables")
    cache = tables if os.path.exists(tables) else tables.with_suffix(f".{os.getpid()}.{get_ident()}")
    parser = lark.Lark(
        text, parser="lalr", start=starts, transformer=builder, maybe_placeholders=False, cache=str(cache)
    )
    with suppress(OSError):
        cache.replace(tables)
    return parser
