"""Reads one line, or one cell of a table, by a start rule of the grammar."""

import re
from functools import cache
from typing import Any

from lark import Lark, Token
from lark.exceptions import UnexpectedCharacters, UnexpectedToken

from symgame.syntax import grammars, slips, tree
from symgame.syntax.builder import Builder, TwoReadingsError
from symgame.syntax.lines import Line, plain_name

_RULES = ["top", "statement", "branch", "phase", "conduct", "payoffs", "label", "formulas", "settings"]
_WORDS = ("NAME", "_GAIN", "_REPEAT", "_STRATEGY", "FUNCTION")  # the terminals to which a file can give another role
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")


@cache
def _parser() -> Lark:
    return grammars.load("game", _RULES, Builder())


def reads_as(kind: str, text: str) -> bool:
    """Whether the text is exactly one NAME or one LABEL."""
    return Line.of(1, text).code == text and re.fullmatch(_parser().get_terminal(kind).pattern.value, text) is not None


def read_line(rule: str, line: Line, start: int = 0, end: int | None = None) -> Any:
    """What the grammar's builder makes of the line, or of the part of it between two offsets."""
    end = len(line.code) if end is None else end
    code = line.code[start:end]
    state: Any = _parser().parse_interactive(code, rule)
    tokens: list[Token] = []

    def placed(token: Token) -> Token:
        """Lark counts from the start of what it was given, and sees even quoted text with plain signs."""
        offset = start + (token.start_pos or 0)
        if token.type == "MEANING" and not any(earlier.type == "_PARAM" for earlier in tokens[:2]):
            token = token.update("STRING")
        if token.type == "STRING":
            token = token.update(value=line.text[offset : offset + len(token)])
        elif (token.type == "_TIMES" and not (tokens and tokens[0].type == "_REPEAT")) or (
            token.type == "_LAG_ROUNDS" and not any(earlier.type == "_SEEN_AFTER" for earlier in tokens)
        ):
            token = token.update("NAME")
        elif line.names and token.type in _WORDS and not (tokens and tokens[-1].type == "_LET"):
            role = line.names.get(plain_name(token), token.type)
            if role != "FUNCTION" or line.code[offset + len(token) :].lstrip().startswith("("):
                token = token.update(role)
        token.start_pos, token.line, token.column = offset, line.number, offset + 1
        if not (token.isascii() and token.isprintable()):
            slips.check_characters(token)
        tokens.append(token)
        return token

    try:
        for token in map(placed, state.lexer_thread.lex(state.parser_state)):
            if token.type == "NUMBER":
                _check_thousands(line, tokens)
            state.feed_token(token)
        made = state.feed_token(placed(Token("$END", "", len(code.rstrip()))))
    except (UnexpectedToken, UnexpectedCharacters) as error:
        stray = getattr(error, "token", None)
        if stray is not None and stray.type in ("PHRASE", "MOVER") and not (tokens and stray is tokens[-1]):
            stray = stray.update(value=stray.split()[0])
        if stray is None or stray.type in ("LABEL", "PLAYER"):  # a sign that starts no word of a formula
            placed(Token("OTHER", code[error.pos_in_stream or 0], error.pos_in_stream))
        elif not tokens or stray is not tokens[-1]:
            placed(stray.update("NAME") if stray.isidentifier() else stray)  # no keyword, where none fits
        raise slips.unexpected(rule, line, tokens, state.choices()) from None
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
        opens_interval = len(tokens) > 2 and tokens[-3].type == "_IN" and tokens[-2] in ("(", "[")
        if not opens_interval:
            raise slips.thousands(line, found)
