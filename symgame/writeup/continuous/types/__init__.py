"""Answers, notes and pictures for games with continuous types."""
