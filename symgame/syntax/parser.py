"""Reads one line, or one cell of a table, by a rule of the grammar.

The grammar's own terminals cut the line into tokens. Which word is a keyword depends on what the parser
can take next, so that `in`, `pass` and `deal` can be labels and names as well.
"""

import re
from collections.abc import Callable, Container
from functools import cache
from typing import Any

from lark import Token
from lark.exceptions import UnexpectedToken

from symgame.syntax import grammars, slips, tree
from symgame.syntax.builder import Builder, TwoReadingsError
from symgame.syntax.lines import Line

_RULES = ["top", "statement", "branch", "payoffs", "label", "formulas", "settings"]
_PATTERNS = ["STRING", "WORD", "NUMBER", "SUPERSCRIPT", "FUNCTION", "COMPARE", "POWER", "TIMES", "SIGN", "NAME"]
# What follows a player, who may be called Table or Deal. In `let moves = 3`, it does not follow.
_MOVES = re.compile(r"\s+(?:moves\s*(?::|$|,?\s*(?:at|secretly|publicly|seen)\b)|picks\s+\w+\s+(?:from|at)\b)")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")
_ZERO_SUM = re.compile(r"[Zz]ero[- _]?[Ss]um\b")


class _Parser:
    def __init__(self) -> None:
        self.lark = grammars.load("game", _RULES, Builder())
        patterns = {terminal.name: terminal.pattern for terminal in self.lark.terminals}
        self.fixed = {pattern.value: name for name, pattern in patterns.items() if pattern.type == "str"}
        named = "|".join(f"(?P<{name}>{patterns[name].value})" for name in _PATTERNS)
        self.token = re.compile(rf"\s*(?:{named}|(?P<other>\.\.|\S))")
        self.label = re.compile(rf"\s*(?P<LABEL>{patterns['LABEL'].value})")

    def next_token(self, line: Line, start: int, end: int, expected: Container[str]) -> Token | None:
        found = "LABEL" in expected and self.label.match(line.code, start, end)
        if not (found := found or self.token.match(line.code, start, end)):
            return None
        kind = found.lastgroup or ""
        text, start = found[kind], found.start(kind)
        if kind == "STRING":
            text = line.text[start : found.end()]
        elif kind == "other":
            kind = self.fixed.get(text, kind)
        elif kind == "NAME":
            if "NATURE" in expected and _MOVES.match(line.code, found.end()):
                kind = "NATURE" if text in ("nature", "Nature") else kind
            elif self.fixed["zero-sum"] in expected and (phrase := _ZERO_SUM.match(line.code, start)):
                kind, text = self.fixed["zero-sum"], phrase[0]
            else:
                keyword = self.fixed.get(text[0].lower() + text[1:] if "NATURE" in expected else text, "")
                kind = keyword if keyword in expected else kind
        token = Token(kind, text, start, line.number, start + 1)
        if not (text.isascii() and text.isprintable()):
            slips.check_characters(token)
        return token


_parser = cache(_Parser)


def reads_as(kind: str, text: str) -> bool:
    """Whether the text is exactly one NAME or one LABEL."""
    parser, line = _parser(), Line.of(1, text)
    found = (parser.label if kind == "LABEL" else parser.token).fullmatch(line.code)
    return found is not None and found.lastgroup == kind and found[kind] == text


def read_line(rule: str, line: Line, start: int = 0, end: int | None = None) -> Any:
    """What the grammar's builder makes of the line, or of the part of it between two offsets."""
    parser, end = _parser(), len(line.code) if end is None else end
    state = parser.lark.parse_interactive("", rule)
    expected: Callable[[], Container[str]] = state.choices
    tokens: list[Token] = []
    position = start
    try:
        while token := parser.next_token(line, position, end, expected()):
            position = (token.start_pos or 0) + len(token)
            tokens.append(token)
            if token.type == "NUMBER":
                _check_thousands(line, tokens)
            state.feed_token(token)
        tokens.append(Token("$END", "", position, line.number, position + 1))
        made = state.feed_token(tokens[-1])
    except UnexpectedToken as error:
        raise slips.unexpected(rule, line, tokens, error.expected) from None
    except TwoReadingsError as error:
        raise slips.two_readings(rule, line, error.left, error.right) from None
    if isinstance(made, tree.Statement) and not isinstance(made, tree.Payoff):
        made.place = line.between(start, end)
    if isinstance(made, tree.Block) and made.body:
        colon = next(token.column or 0 for token in tokens if token.type == "COLON")
        made.body[0].place = line.between(colon, end)
    return made


def _check_thousands(line: Line, tokens: list[Token]) -> None:
    if found := _THOUSANDS.match(line.code, tokens[-1].start_pos or 0):
        opens_interval = len(tokens) > 2 and tokens[-3].type == "IN" and tokens[-2] in ("(", "[")
        if not opens_interval:
            raise slips.thousands(line, found)
