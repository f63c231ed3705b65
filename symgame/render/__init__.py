"""Answers become documents, and documents become text, LaTeX, HTML or pictures."""
