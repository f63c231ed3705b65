"""The Python interface to a game with intervals."""
