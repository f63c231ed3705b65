"""Text on a terminal: its width, its wrapping and its styles. Styles are escape codes, which take no room."""

import re
import unicodedata
from dataclasses import dataclass

TIE = "\x00"  # a space inside a formula, at which a line breaks only if it must
ESCAPE = re.compile(r"\x1b\[\d+m")
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
MAYBE_NOT_ONE_COLUMN = re.compile("[^\x00-\u02ff\u0370-\u03ff\u2070-\u209f\u2190-\u22ff\u2500-\u257f]")
BOLD, FAINT, ITALIC, RED, YELLOW = (1, 22), (2, 22), (3, 23), (31, 39), (33, 39)


@dataclass(frozen=True)
class Screen:
    width: int = 120
    colour: bool = False

    def styled(self, text: str, style: tuple[int, int]) -> str:
        """Word by word, so that a line may break anywhere."""
        if not self.colour:
            return text
        return re.sub(f"[^ {TIE}]+", lambda word: f"\x1b[{style[0]}m{word[0]}\x1b[{style[1]}m", text)

    def narrower(self, by: int) -> "Screen":
        return Screen(max(20, self.width - by), self.colour)


def printable(text: str) -> str:
    """A label cannot move the cursor or change the terminal."""
    return CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def width_of(text: str) -> int:
    if "\x1b" in text:
        text = ESCAPE.sub("", text)
    if not MAYBE_NOT_ONE_COLUMN.search(text):
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def wrapped(text: str, width: int, hanging: int = 0) -> list[str]:
    """Lines after the first are indented by `hanging`. Only a word that is longer than a line sticks out."""
    if width_of(text) <= width:
        return [text]
    lines: list[str] = []
    room = -1
    for word in text.split(" "):
        for piece in word.split(TIE) if width_of(word) > width - hanging else (word,):
            size = width_of(piece)
            if size <= room:
                lines[-1] += " " + piece
                room -= size + 1
            else:
                indent = hanging if lines else 0
                lines.append(" " * indent + piece)
                room = width - indent - size - 1
    return lines


def wrapped_list(text: str, width: int, hanging: int = 0) -> list[str]:
    """Like `wrapped`, but it breaks between the items of a list before it breaks inside one."""
    if width_of(text) <= width:
        return [text]
    lines: list[str] = []
    for item in re.split("(?<=;) " if "; " in text else "(?<=,) ", text):
        if lines and width_of(lines[-1]) + 1 + width_of(item) <= width:
            lines[-1] += " " + item
        else:
            lines += wrapped(item, width, hanging)
    return lines
