"""The working for games with continuous types."""
