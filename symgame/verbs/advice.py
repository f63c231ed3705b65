"""Removes from an error's hint the options that the call already has, or cannot take.

The code that meets a limit does not know the call. It lists every way on, with ", or " between them.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from symgame.diagnostics import GameError
from symgame.verbs.table_of_verbs import RIVALS, SHARED, VERBS, Call

ADDS_A_SWITCH = re.compile(r"(?:use|try|ask for) --(\w+)")
NEEDS_LETTERS = re.compile(r"--(?:set|assume)\b")


@contextmanager
def advice_for(call: Call, has_letters: bool = True) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        fitted = (replace(found, hint=_fitted(found.hint, call, has_letters)) for found in error.diagnostics)
        error.args = error.diagnostics = tuple(fitted)
        raise


def _fitted(hint: str, call: Call, has_letters: bool) -> str:
    return ", or ".join(way for way in hint.split(", or ") if _is_open(way, call, has_letters))


def _is_open(way: str, call: Call, has_letters: bool) -> bool:
    if NEEDS_LETTERS.search(way):
        return has_letters
    if not (switch := ADDS_A_SWITCH.fullmatch(way)):
        return True
    name = switch[1]
    if name not in (option.name for option in (*VERBS[call.verb].options, *SHARED)):
        return False
    return not any(getattr(call, other) for other in next((group for group in RIVALS if name in group), (name,)))
