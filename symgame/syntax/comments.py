"""Finds a `#` that was typed as part of a label, as in `#1`, and would cut off a row, a column or an action."""

import re
from collections.abc import Iterator, Sequence

from symgame.diagnostics import Diagnostic, Place
from symgame.syntax.lines import Line

_HINT = 'put a label with `#` in quotes, as in "#1"; if this is a comment, start it with `##`'


def _cut(number: int, text: str) -> tuple[str, str]:
    """What stands before the `#`, and the comment."""
    start = text.find("#", len(Line.of(number, text).text))
    return (text, "") if start < 0 else (text[:start], text[start:])


def _cut_off(what: str, number: int, code: str) -> Diagnostic:
    return Diagnostic(f"`#` starts a comment, which cuts off {what}", Place(number, len(code) + 1), _HINT)


def in_table(texts: Sequence[str], table: Line, rows: Sequence[Line]) -> Iterator[Diagnostic]:
    """`# Down | 1, 2` is a row left out on purpose, as is `# 3 | 1, 2` among rows with numbers for labels."""
    last = rows[-1].number if rows else table.number
    while last < len(texts) and texts[last].strip()[:1] in ("", "#"):
        last += 1
    is_numbered = any(re.match(r"[\s|]*[0-9]", row.code) for row in rows)
    for number in range(table.number + 1, last + 1):
        if "#" not in texts[number - 1]:
            continue
        code, comment = _cut(number, texts[number - 1])
        is_header = bool(rows) and number == rows[0].number
        ends_word = re.search(r"[^\W\d]$", code)  # as in C#
        starts_label = re.match(r"#\w" if is_numbered else r"#\w|#\s+[0-9]+\s*\|", comment)
        opens_line = not code.strip(" \t|")
        is_label = (
            opens_line
            and re.match(r"#\s*\|", comment)
            and (is_header or (not is_numbered and re.match(r"#\s*\|\s*[-(]*[0-9]", comment)))
        )
        if "|" in comment and (ends_word or starts_label or is_label):
            yield _cut_off("a column" if is_header else "this row", number, code)
        elif is_header and (ends_word or re.search(r"#\s*[0-9]+\s*$|\|\s*#\w+\s*$", code[-9:] + comment)):
            yield _cut_off("the label of a column", number, code)


def in_branches(texts: Sequence[str], line: Line) -> Iterator[Diagnostic]:
    """Comments such as `#2: 3, 1`, next to a branch and lined up with it."""
    for step in (-1, 1):
        number = line.number + step
        while 0 < number <= len(texts) and texts[number - 1].strip()[:1] in ("", "#"):
            if re.match(rf"{line.indent}#[0-9]+(?: with [^:]+)?:(?![^#]*[^\W\d]{{3}})", texts[number - 1]):
                yield _cut_off("this branch", number, line.indent)
            number += step


def in_line(text: str, line: Line) -> Iterator[Diagnostic]:
    """Such as `from Door #1, Door #2` and `Plan #1: 3, 1`."""
    code, comment = _cut(line.number, text)
    lists_options = re.search(r"\b(?:picks|[Dd]eck|[Pp]layers)\s.*(?:[^\W\d] ?|, ?|from )$", code[-1000:])
    if lists_options and re.match(r"#[0-9]*\s*,|#[0-9]+\s*$", comment):
        yield _cut_off("the rest of this list", line.number, code)
    elif code.endswith(('"', "“")) and code.lstrip()[:5].lower() == "story" and re.search('["”]', comment):
        hint = 'double the quotes inside a story, as in ""#1""; if this is a comment, put a space before it'
        yield Diagnostic("`#` starts a comment, which cuts off this story", Place(line.number, len(code) + 1), hint)
    elif ":" not in code and re.match(r"#[0-9]*(?: with [^:]+)?:", comment) and re.fullmatch(r"\s*\w+ ?", code):
        yield _cut_off("this branch", line.number, code)
