"""Reads the author's words: the byline, the story with its formulas, and what the letters stand for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from symgame.algebra.writing import notation as n
from symgame.diagnostics import GameError, LimitError, Place, mistake
from symgame.elaborate.declarations import Declarations
from symgame.model.words import Meaning, Prose, Words
from symgame.syntax import limits, tree
from symgame.syntax.as_typed import AsTyped, NotWrittenError
from symgame.syntax.lines import Line
from symgame.syntax.outline import Outline
from symgame.syntax.parser import read_line
from symgame.syntax.slips import quoted
from symgame.syntax.spelling import quote

# The dollars of "$5 and $10" enclose nothing: those of a formula both touch it, or both stand apart from it.
_FORMULA = re.compile(r"\\\$|\$(?:(?!\s)[^$]*[^\s$\\]| +[^\s$][^$]* )\$(?![0-9])")
_INTERVAL = re.compile(r"\$ *(?!\(.*\) *\$)([\[(])(.*,.*)([\])]) *\$")  # with a square bracket
_HINT = r"between `$` signs stands a formula such as `2p - 1`; for a dollar itself, write `\$`"


class _InProse(AsTyped):
    """Numerals keep their digits, and `u(x)` and `(3, 1)` their brackets."""

    def __init__(self, line: Line) -> None:
        self.line = line

    def expression(self, part: tree.Expression, arguments: Mapping[str, n.Expression]) -> n.Expression:
        match part:
            case tree.Number(place=place) if "." in (typed := self.line.at(place)) or "%" in typed:
                return n.Rounded(typed.replace(" ", ""))
            case tree.Text(text=text):
                return n.Label(text)
            case tree.Brackets(operands=[_, _, *_]):
                return n.Call("", tuple(self.expression(operand, {}) for operand in part.operands))
            case tree.Product(signs=signs) if "/" not in signs:
                return n.Product(tuple(map(self._factor, part.operands)))
        return super().expression(part, arguments)

    def _factor(self, part: tree.Expression) -> n.Expression:
        written = self.expression(part, {})
        if isinstance(part, tree.Brackets) and len(part.operands) == 1 and not isinstance(written, n.Sum):
            return n.Sum((written,))
        return written

    def _name(self, name: str) -> n.Expression:
        return n.Infinity() if name == "inf" else n.Letter(name)


def read_words(declared: Declarations, outline: Outline) -> Words:
    """Mistakes are added to those of the declarations."""

    def prose(place: Place) -> Prose:
        try:
            return tuple(filter(None, _parts(outline.lines[place.line], place)))
        except LimitError:
            raise
        except GameError as error:
            declared.mistakes += (replace(each, hint=_HINT) for each in error.diagnostics)
            return ()

    words = Words()
    for line in declared.lines:
        match line:
            case tree.Author():
                words = replace(words, author=line.text)
            case tree.Date():
                words = replace(words, date=line.text)
            case tree.Story() if paragraph := prose(line.text):
                words = replace(words, story=(*words.story, paragraph))
            case tree.Letters():
                words = replace(words, letters=_letters(line, declared))
    meant = (Meaning(tuple(map(n.Letter, names)), prose(place)) for names, place in declared.meanings)
    return replace(words, meanings=tuple(meaning for meaning in meant if meaning.text))


def prose_or_text(text: str) -> Prose:
    """For text from elsewhere, whose dollars may hold anything."""
    line = Line.of(1, quote(text))
    try:
        return tuple(filter(None, _parts(line, line.place)))
    except GameError:
        return (text,)


def _letters(line: tree.Letters, declared: Declarations) -> tuple[str, ...]:
    names: list[str] = []
    for word in line.names:
        if word.text in (*declared.parameters, *declared.players):
            kind = "a parameter" if word.text in declared.parameters else "a player"
            declared.refuse(f"{quoted(word.text)} is already {kind}", word.place, "choose another letter")
        elif word.text in names:
            declared.refuse(f"{quoted(word.text)} is listed twice", word.place, "choose another letter")
        names.append(word.text)
    return tuple(names)


def _parts(line: Line, quotation: Place) -> Iterator[str | n.Notation]:
    start, end = quotation.column, quotation.column + quotation.width - 2
    formulas = [found for found in _FORMULA.finditer(line.text, start, end) if found[0] != r"\$"]
    for found in formulas:
        yield _plain(line.text, start, found.start())
        if interval := _INTERVAL.fullmatch(line.text, *found.span()):
            yield from (interval[1], *_formulas(line, *interval.span(2), comma=",\u00a0"), interval[3])
        else:
            yield from _formulas(line, found.start() + 1, found.end() - 1)
        start = found.end()
    yield _plain(line.text, start, end)


def _formulas(line: Line, start: int, end: int, comma: str = ", ") -> Iterator[str | n.Notation]:
    for i, part in enumerate(read_line("formulas", line, start, end)):
        yield comma if i else ""
        yield _notation(part, line)


def _plain(text: str, start: int, end: int) -> str:
    """Reading made every quote straight. One that follows a space or a bracket opens."""
    curled = re.sub('"+', "”", re.sub(r'(?<=[\s(\[])"+(?!\s)', "“", text[start:end]))
    opened = "“" + curled[1:] if curled[:1] == "”" and text[start - 1] == '"' else curled
    return re.sub(r"\s+", " ", opened.replace(r"\$", "$"))


def _notation(part: tree.Expression, line: Line) -> n.Notation:
    if sum(1 for inner in tree.parts([part]) if inner.operands) > limits.NESTING:
        raise mistake("this formula is too long for a sentence", part.place)
    try:
        return _InProse(line).statement(part) if tree.is_condition(part) else _InProse(line).expression(part, {})
    except NotWrittenError:
        raise mistake("only formulas, comparisons and intervals can be typeset", part.place) from None


def with_values(words: Words, values: Mapping[str, n.Expression]) -> Words:
    """A parameter that is set no longer shows in the game, so its meaning gives its value."""
    valued = {n.Letter(name): n.relation(n.Letter(name), "=", value) for name, value in values.items()}
    meanings = (each._replace(letters=n.rewritten(each.letters, valued.get)) for each in words.meanings)
    return replace(words, meanings=tuple(meanings))
