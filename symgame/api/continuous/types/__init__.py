"""Results in Python for games with continuous types."""
