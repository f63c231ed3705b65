"""Rounds that are finite games."""
