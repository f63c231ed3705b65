"""The forms that a game can have. Each layer keeps its code for one form in a folder of that name."""

from enum import StrEnum
from importlib import import_module
from typing import Any


class Form(StrEnum):
    FINITE = "finite"
    CONTINUOUS = "continuous"
    REPEATED = "repeated"

    @property
    def words(self) -> str:
        """As in "minimax does not apply to a finite game"."""
        return {"finite": "a finite game", "continuous": "a game with intervals", "repeated": "a repeated game"}[self]

    def module(self, layer: str, name: str) -> Any:
        """Imports `symgame.LAYER.FORM.NAME`. This is how shared code reaches the code of one form."""
        return import_module(f"symgame.{layer}.{self}.{name}")
