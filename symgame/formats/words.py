"""The author's words as lines of a .game file, and as the paragraphs of a comment in another format."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from symgame.algebra import Formula
from symgame.algebra.writing.notation import Notation
from symgame.algebra.writing.spelling import python
from symgame.elaborate.words import prose_or_text
from symgame.model.words import Prose, Words
from symgame.syntax.spelling import quote

AUTHOR, DATE = "Author: ", "Date: "


def spell_number(formula: Formula, words: Words) -> str:
    """Empty unless it is a rational number."""
    number = formula.number
    if number is None or not words.numerals.decimals:
        return "" if number is None else str(number)
    return words.numerals.plain(Fraction(int(number.p), int(number.q)))


def spell_prose(prose: Prose) -> str:
    return "".join(part.replace("$", r"\$") if isinstance(part, str) else f"${_spell(part)}$" for part in prose)


def _spell(notation: Notation) -> str:
    return python(notation).replace("**", "^").replace("==", "=")


def _paragraphs(words: Words) -> Iterator[str]:
    """The letters may be gone from the game that is written, so their meanings join the story."""
    yield from map(spell_prose, words.story)
    for letters, text in words.meanings:
        yield f"{', '.join(spell_prose((letter,)) for letter in letters)}: {spell_prose(text)}"


def declarations(words: Words) -> Iterator[str]:
    for keyword, text in (("author", words.author), ("date", words.date), *(("story", p) for p in _paragraphs(words))):
        if text:
            yield f"{keyword} {quote(text)}"
    if words.letters:
        yield f"letters {', '.join(words.letters)}"


def as_comment(words: Words) -> list[str]:
    byline = (start + text for start, text in ((AUTHOR, words.author), (DATE, words.date)) if text)
    return [*byline, *_paragraphs(words)]


def from_comment(paragraphs: Iterable[str]) -> Words:
    byline, story = {AUTHOR: "", DATE: ""}, []
    for paragraph in filter(None, paragraphs):
        if start := next((start for start, text in byline.items() if not text and paragraph.startswith(start)), ""):
            byline[start] = paragraph.removeprefix(start)
        else:
            story.append(prose_or_text(paragraph))
    return Words(byline[AUTHOR], byline[DATE], tuple(story))
