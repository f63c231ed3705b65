"""The words for each kind of step in the working of a game with continuous types. Importing this registers them."""

from symgame.writeup.continuous.types.words import (  # noqa: F401
    chapters,
    condition_steps,
    corner_steps,
    guess_steps,
    informed_steps,
)
