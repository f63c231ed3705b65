"""The one narration: from the steps of a derivation to the blocks of a document, for every back end."""

from symgame.writeup.narration.data import steps_json
from symgame.writeup.narration.outline import narrate

__all__ = ["narrate", "steps_json"]
