"""The words for the steps of a game with intervals. Importing this package registers them."""

from symgame.writeup.continuous.words import incentive_steps  # noqa: F401
