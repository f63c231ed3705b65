"""Repeated games in Python."""
