"""LaTeX source together with its estimated size, so that layout is settled before TeX runs.

Widths are in ems and follow the metrics of Computer Modern.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

_ROMAN = {
    0.28: "!',.:;[]`il|‘’",
    0.34: " \u00a0-fj",
    0.39: "()Irst",
    0.45: "cez",
    0.50: "*/0123456789?\\agoJ{}$–“”",
    0.53: 'kqvxy"^_~',
    0.56: "Sbdhnpu",
    0.65: "FLZ",
    0.72: "BCEPTw",
    0.78: "&+<=>@ADGHKNOQRUVXY−×",
    0.84: "#%m",
}
_ITALIC = {
    0.36: "ilt",
    0.48: "bcejoqrs",
    0.55: "Iadgkpvyz",
    0.60: "fhnux",
    0.75: "AJLSTZw",
    0.81: "BCEFGOPQRUVY",
    0.92: "DHKNXm",
}
ROMAN = {character: width for width, characters in _ROMAN.items() for character in characters}
ITALIC = {character: width for width, characters in _ITALIC.items() for character in characters}
WIDEST = 1.08  # for a character that the tables lack


@dataclass(frozen=True)
class Tex:
    """`runs` are the widths of the stretches between the places where a line may break."""

    source: str
    runs: tuple[float, ...] = (0.0,)
    tall: bool = False  # it holds a stacked fraction

    @property
    def width(self) -> float:
        return sum(self.runs)

    def __add__(self, other: Tex) -> Tex:
        return joined((self, other))

    def between(self, before: str, after: str, scale: float = 1) -> Tex:
        """Inside markup that takes no room of its own, and changes the size by `scale`."""
        return Tex(before + self.source + after, tuple(scale * run for run in self.runs), self.tall)

    def unbroken(self) -> Tex:
        return Tex(self.source, (self.width,), self.tall)

    def lines(self, width: float) -> int:
        """How many lines of this width it fills."""
        count, used = 1, 0.0
        for run in self.runs:
            if used and used + run > width + 1e-6:
                count, used = count + 1, 0.0
            used += run
        return count


NOTHING = Tex("")


def glyph(source: str, width: float) -> Tex:
    return Tex(source, (width,))


def gap(source: str, width: float) -> Tex:
    """Something after which a line may break."""
    return Tex(source, (width, 0.0))


def joined(parts: Iterable[Tex], separator: Tex = NOTHING) -> Tex:
    pieces = [piece for part in parts for piece in (separator, part)][1:]
    runs = [0.0]
    for piece in pieces:
        runs[-1] += piece.runs[0]
        runs += piece.runs[1:]
    return Tex("".join(piece.source for piece in pieces), tuple(runs), any(piece.tall for piece in pieces))


@dataclass(frozen=True)
class Room:
    """The space that one block may take, in points."""

    width: float
    height: float
    em: float
    has_overlays: bool = False  # it is a slide, which can show its parts one at a time
    stacks_fractions: bool = False  # in running text

    @property
    def line(self) -> float:
        return 1.24 * self.em


@dataclass(frozen=True)
class Slab:
    """A piece of a page that is placed as a whole."""

    source: str
    height: float
    width: float = 0  # of what cannot be broken into lines
