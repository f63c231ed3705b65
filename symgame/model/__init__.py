"""Immutable games and their families of equilibria, with a folder for each form of game."""
