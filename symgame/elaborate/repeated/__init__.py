"""Runs the block under `repeat` once for each state that play can reach."""
