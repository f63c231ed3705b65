"""Equilibria with beliefs: perfect Bayesian and sequential ones, and what they say in a signalling game."""
