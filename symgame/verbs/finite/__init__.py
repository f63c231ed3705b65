"""The verbs for a finite game, one to a module."""
