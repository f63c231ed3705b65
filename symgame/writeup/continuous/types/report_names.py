"""What a report is called in a sentence."""

from collections.abc import Collection

from symgame.algebra import ONE, ZERO, Formula
from symgame.render.document import Inline, Math
from symgame.writeup.mathematics import report_name

NOUN_ENDINGS = ("tion", "sion", "ment", "ncy", "nce", "poly", "ure", "trade", "sale", "entry", "trial", "war")
COUNTED_NOUNS = ("sale", "trial", "settlement", "acquisition", "transaction", "collision")


def is_event(values: Collection[Formula]) -> bool:
    """Whether a report with these values is a condition."""
    return {*values} == {ZERO, ONE}


def event_name(name: str) -> str:
    """In quotes, unless it is plainly a noun: a name such as `sold` could not stand in a sentence."""
    words = name.replace("_", " ")
    return words if name.endswith(NOUN_ENDINGS) else f"the event “{words}”"


def occurs(name: str) -> str:
    """Such as: trade occurs; a sale occurs."""
    return f"{'a ' if name in COUNTED_NOUNS else ''}{event_name(name)} occurs"


def sought(name: str, values: Collection[Formula], expected: str = "expected ") -> Inline:
    """Such as: probability of trade; expected price; expected number of entrants."""
    if is_event(values):
        return f"probability of {event_name(name)}"
    if isinstance(letter := report_name(name), Math):
        return (f"{expected}value of ", letter)
    words = name.replace("_", " ")
    if name.endswith("s") and not name.endswith(("ss", "us")) and " of " not in words:
        is_count = all(x.number is not None and x.number.q == 1 and x.number >= 0 for x in values)
        return f"{expected}{'number' if values and is_count else 'value'} of {words}"
    return expected + words
