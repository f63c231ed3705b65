"""The verbs for a game with intervals."""
