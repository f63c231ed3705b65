"""The words for each kind of step in the working of a game with intervals. Importing this package registers them."""

from symgame.writeup.continuous.words import data, jump_steps, problem_steps, stage_steps, system_steps  # noqa: F401
