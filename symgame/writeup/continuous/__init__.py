"""Answers about a game with intervals, as documents and JSON."""
