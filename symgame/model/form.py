"""The forms that a game can have. Each layer keeps its code for one form in a folder of that name."""

from enum import StrEnum
from importlib import import_module
from typing import Any


class Form(StrEnum):
    FINITE = "finite"
    CONTINUOUS = "continuous"
    TYPES = "types"

    @property
    def words(self) -> str:
        """As in "minimax does not apply to a finite game"."""
        return {
            Form.FINITE: "a finite game",
            Form.CONTINUOUS: "a game with intervals",
            Form.TYPES: "a game with continuous types",
        }[self]

    def module(self, layer: str, name: str) -> Any:
        """Imports `symgame.LAYER.FORM.NAME`. This is how shared code reaches the code of one form."""
        folder = "continuous.types" if self is Form.TYPES else self
        return import_module(f"symgame.{layer}.{folder}.{name}")
