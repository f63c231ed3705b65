"""Answers, working and pictures for signalling games."""
