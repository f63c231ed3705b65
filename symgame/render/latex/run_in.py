"""Runs the short lines of algebra in a long list of cases into its paragraphs, as a book would set them."""

from collections.abc import Iterable
from dataclasses import replace

from symgame.render.document import Algebra, Block, Blocks, Inline, Items, Paragraph, Strong, joined
from symgame.render.pictures.plain_text import plain

FEWEST_ITEMS = 4
MOST_LINES = 3
LONGEST_LINE = 60  # characters


def with_long_lists_run_in(blocks: Iterable[Block]) -> Blocks:
    return tuple(
        _run_in(block) if isinstance(block, Items) and len(block.items) >= FEWEST_ITEMS else block for block in blocks
    )


def _run_in(items: Items) -> Items:
    return replace(items, items=tuple(map(_item, items.items)))


def _item(blocks: Blocks) -> Blocks:
    found: list[Block] = []
    for block in blocks:
        if found and isinstance(last := found[-1], Paragraph) and (text := _as_sentence(block)):
            found[-1] = replace(last, text=(last.text, " ", text))
        else:
            found.append(_run_in(block) if isinstance(block, Items) else block)
    return tuple(found)


def _as_sentence(block: Block) -> Inline:
    """Nothing for what keeps its own place: a long display, a legend, or a result in bold."""
    match block:
        case Paragraph(text, "") if not _opens_in_bold(text):
            return text
        case Algebra(lines) if len(lines) <= MOST_LINES and not any(line.reason or line.link for line in lines):
            if all(len(plain(line.content)) <= LONGEST_LINE for line in lines):
                return (joined((line.content for line in lines), "; "), ".")
    return ""


def _opens_in_bold(text: Inline) -> bool:
    return _opens_in_bold(text[0]) if isinstance(text, tuple) and text else isinstance(text, Strong)
