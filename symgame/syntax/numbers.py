"""Numerals as exact numbers."""

import unicodedata
from fractions import Fraction

from symgame.algebra import Formula
from symgame.diagnostics import Place, past_limit
from symgame.syntax import limits


def read_number(text: str, place: Place | None = None) -> Formula:
    """A numeral such as `-3`, `5.6`, `.5`, `1/3`, `2e-3` or `½`. Raises ZeroDivisionError for `1/0`."""
    if len(text) < 20 and text.isascii() and text.removeprefix("-").isdigit():
        return Formula(int(text))
    text = unicodedata.normalize("NFKC", text).replace("⁄", "/")
    digits, _, exponent = text.lower().partition("e")
    if len(text) > limits.DIGITS or len(digits) + abs(int(exponent or 0)) > limits.DIGITS:
        raise past_limit(f"this number passes the limit of {limits.DIGITS:,} digits", place, "round it or scale it")
    return Formula(Fraction(text))
