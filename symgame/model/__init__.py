"""Immutable games: the tree, its information sets, and its strategic and sequence forms."""
