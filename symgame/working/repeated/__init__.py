"""The working for a repeated game."""
