"""Answers about repeated games, as documents and JSON."""
