"""Turns the steps of any form of game into the blocks of a document, or into JSON."""

from symgame.writeup.narration.narrator import narrate
from symgame.writeup.narration.step_data import steps_json

__all__ = ["narrate", "steps_json"]
