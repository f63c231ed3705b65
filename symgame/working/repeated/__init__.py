"""The working for repeated games."""
