"""Lays out a handout on several games, or a problem sheet or its solutions, in one version or more."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.model.words import continued
from symgame.render.document import Block, Byline, Document, Heading, PageBreak, Title
from symgame.writeup.sections import QUESTIONS

SEVERAL = "Problem sheet"
LONGEST_NAME = 24  # characters, for a title that heads a column


def handout(games: Sequence[Document], closing: Sequence[Document]) -> Document:
    """Each part stands under its own title, which is a cover on slides."""
    titles = [(f"Game {number}. ", game.title) for number, game in enumerate(games, 1)]
    blocks: list[Block] = []
    for title, part in zip([*titles, *(each.title for each in closing)], [*games, *closing]):
        blocks += [Title(title, 0), *([Byline(part.byline)] if part.byline and not blocks else []), *part.blocks]
    return Document(tuple(blocks))


def short_names(first: str, second: str, word: str) -> tuple[str, str]:
    """Their titles if those are short, and else their numbers."""
    are_telling = first != second and all(0 < len(title) <= LONGEST_NAME for title in (first, second))
    return (f"“{first}”", f"“{second}”") if are_telling else (f"{word} 1", f"{word} 2")


def sheet(problems: Sequence[Document], *remarks: str) -> Document:
    """The remarks, such as "version 2" or "solutions", follow the title. The byline is the first that a game has."""
    if len(problems) == 1:
        [whole] = problems
    else:
        blocks: list[Block] = []
        for number, problem in enumerate(problems, 1):
            own = (_lowered(block) for block in problem.blocks if block not in (Heading("The game"), QUESTIONS))
            blocks += [Heading((f"Problem {number}. ", problem.title)), *own]
        whole = Document(tuple(blocks), SEVERAL, next((each.byline for each in problems if each.byline), ()))
    assert isinstance(whole.title, str)
    return replace(whole, title=continued(whole.title, ":", ", ".join(remarks))) if remarks else whole


def bound(sheets: Sequence[Document]) -> Document:
    """Each starts a page under its own title, so that they can be handed out apart."""
    return sheets[0] if len(sheets) == 1 else Document(tuple(_pages(sheets))[1:])


def _pages(sheets: Sequence[Document]) -> Iterator[Block]:
    for each in sheets:
        yield from (PageBreak(restarts=True), Title(each.title, 0))
        if each.byline:
            yield Byline(each.byline)
        yield from each.blocks


def _lowered(block: Block) -> Block:
    return replace(block, level=min(block.level + 1, 3)) if isinstance(block, Heading) else block
