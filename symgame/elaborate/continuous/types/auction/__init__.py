"""Reads an auction from the rules of a game with continuous types."""
