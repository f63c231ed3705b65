"""The quick path for the bulk of a large file: cells and branches of plain numbers, which need no parser."""

import re
from functools import lru_cache

from symgame.algebra import Formula
from symgame.diagnostics import Place
from symgame.syntax import tree
from symgame.syntax.keywords import NOT_IN_LABELS
from symgame.syntax.lines import Line
from symgame.syntax.numbers import read_number

_NUMBER = re.compile(r"-?[0-9]{1,40}(?:\.[0-9]{1,40}|/[1-9][0-9]{0,40})?")
# `1,000` is left to the parser, which refuses it.
PAYOFFS = re.compile(rf"{_NUMBER.pattern}(?:,(?![0-9]{{3}}(?![0-9])) *{_NUMBER.pattern})*")
_LABEL = rf"(?!(?:{'|'.join(NOT_IN_LABELS)})\b)[A-Za-z0-9_]+"
_BRANCH = re.compile(rf"\s*({_LABEL})(?: with ({_NUMBER.pattern}))?: *({PAYOFFS.pattern})?")


@lru_cache(maxsize=1 << 12)
def plain_number(text: str) -> Formula:
    return read_number(text.strip())


def number_in(label: str) -> Formula | None:
    """The number that a label spells, if it spells one."""
    return plain_number(label) if _NUMBER.fullmatch(label) else None


def plain_branch(line: Line) -> tree.Branch | None:
    """Such as `high with 1/3: 2, -1`, or the same without its probability or its payoffs."""
    if not (found := _BRANCH.fullmatch(line.code)):
        return None

    def place(start: int, end: int) -> Place:
        return Place(line.number, start + 1, end - start)

    def numbers(group: int) -> list[tree.Expression]:
        each = _NUMBER.finditer(line.code, *found.span(group)) if found[group] else ()
        return [tree.Number(place(*number.span()), [], plain_number(number[0])) for number in each]

    body: list[tree.Statement] = [tree.Payoff(place(*found.span(3)), numbers(3))] if found[3] else []
    label = tree.Word(place(*found.span(1)), found[1])
    return tree.Branch(place(found.start(1), found.end()), body, label, next(iter(numbers(2)), None))
