"""Turns answers and their working into documents and JSON."""
