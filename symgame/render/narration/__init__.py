"""The one narration: from the steps of a derivation to the blocks of a document, for every back end."""

from symgame.render.narration.data import steps_json
from symgame.render.narration.outline import narrate

__all__ = ["narrate", "steps_json"]
