"""The words for the steps of a repeated game. Importing a module registers its own."""

from symgame.writeup.repeated.words import phase_steps as phase_steps
from symgame.writeup.repeated.words import plan_steps as plan_steps
