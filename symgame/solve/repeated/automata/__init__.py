"""Checks a profile of automata.

`courses` plays one round in given phases, `chart` finds the positions that histories reach, and `values` sums the gains
from each. `changes` finds a player's best change in one round, from which `check` decides subgame perfection and
`plans` Nash equilibrium.
"""
