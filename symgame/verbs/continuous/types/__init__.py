"""The verbs for games with continuous types."""
