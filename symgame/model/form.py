"""The forms that a game can have. Each layer keeps its code for one form in a folder of that name."""

from enum import StrEnum
from importlib import import_module
from typing import Any


class Form(StrEnum):
    FINITE = "finite"
    CONTINUOUS = "continuous"
    TYPES = "types"
    AUCTION = "auction"
    GROUP = "group"  # of a size that is a letter
    REPEATED = "repeated"

    @property
    def words(self) -> str:
        """As in "minimax does not apply to a finite game"."""
        return {
            Form.FINITE: "a finite game",
            Form.CONTINUOUS: "a game with intervals",
            Form.TYPES: "a game with continuous types",
            Form.AUCTION: "an auction",
            Form.GROUP: "a group whose size has no value",
            Form.REPEATED: "a repeated game",
        }[self]

    @property
    def folder(self) -> str:
        """A form that is solved by way of another has its folders inside that one's."""
        if self is Form.AUCTION:
            return "continuous.types.auction"
        return f"continuous.{self}" if self in (Form.TYPES, Form.GROUP) else str(self)

    def module(self, layer: str, name: str) -> Any:
        """Imports `symgame.LAYER.FORM.NAME`. This is how shared code reaches the code of one form."""
        return import_module(f"symgame.{layer}.{self.folder}.{name}")
