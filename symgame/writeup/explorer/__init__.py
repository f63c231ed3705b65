"""Prepares an answer for the sliders of a web page."""
