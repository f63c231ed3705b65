"""Numerals as exact numbers."""

import re
import unicodedata
from fractions import Fraction

from symgame.algebra import Formula
from symgame.algebra.writing.numerals import Numerals
from symgame.diagnostics import Place, past_limit
from symgame.syntax import limits

_DECIMAL = re.compile(r"(?<![\w.])(?:[0-9]{0,30}\.[0-9]{1,30}(?![0-9]|[eE][-+]?[0-9])(?: ?%)?|[0-9]{1,30} ?%)")
_DIVISOR = re.compile(r"/ *([0-9]{1,30})(?![0-9]|\.[0-9])")


def numerals_in(text: str) -> Numerals:
    """How the numbers outside quotes and comments are written."""
    code = re.sub(r'"[^"]*"|#.*', " ", text).replace("..", " ")
    decimals = tuple(dict.fromkeys(found.replace(" ", "") for found in _DECIMAL.findall(code)))
    if not decimals:
        return Numerals()
    payoffs = re.sub(r"(?m)\bwith\b[^,:\n]*|^\s*(?i:given|assume|param)\b.*", "", code)
    pays_percent = "%" in payoffs and all(found.endswith("%") for found in _DECIMAL.findall(payoffs))
    return Numerals(decimals, frozenset(map(int, _DIVISOR.findall(code))), pays_percent)


def read_number(text: str, place: Place | None = None) -> Formula:
    """A numeral such as `-3`, `5.6`, `.5`, `1/3`, `2e-3` or `½`. Raises ZeroDivisionError for `1/0`."""
    if len(text) < 20 and text.isascii() and text.removeprefix("-").isdigit():
        return Formula(int(text))
    text = unicodedata.normalize("NFKC", text).replace("⁄", "/")
    digits, _, exponent = text.lower().partition("e")
    if len(text) > limits.DIGITS or len(digits) + abs(int(exponent or 0)) > limits.DIGITS:
        raise past_limit(f"this number passes the limit of {limits.DIGITS:,} digits", place, "round it or scale it")
    return Formula(Fraction(text))
