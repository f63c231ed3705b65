"""Runs the rules of a game with intervals, with a letter for each number that is picked."""
