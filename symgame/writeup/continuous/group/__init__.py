"""Answers, notes and pictures for a group whose size is a letter."""
