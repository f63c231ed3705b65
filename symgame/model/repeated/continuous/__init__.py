"""Rounds with intervals."""
