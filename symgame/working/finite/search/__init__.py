"""Finds the equilibria of one stage by supposing supports and following up each case, and records the steps."""
