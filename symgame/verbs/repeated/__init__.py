"""The verbs, for a repeated game."""
