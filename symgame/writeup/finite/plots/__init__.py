"""Plots of the equilibria of a finite game."""
