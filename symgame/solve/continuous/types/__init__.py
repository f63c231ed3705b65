"""Equilibria of games with continuous types."""
