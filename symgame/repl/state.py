"""The current game at the prompt, as plain data. `undo` goes back to an earlier one."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from symgame.verbs.files import Draft


@dataclass(frozen=True)
class Facts:
    """What the worker found out about a game."""

    summary: str
    warnings: str
    actions: Mapping[str, tuple[str, ...]]  # of each player
    parameters: tuple[str, ...]  # with no value
    settings: tuple[str, ...]  # the parameters with one


@dataclass(frozen=True)
class State:
    draft: Draft
    facts: Facts
    path: Path | None = None  # the file that it was loaded from or saved to
    unsaved: bool = False  # its text was typed or edited, and is in no file
