"""Whole arguments, each for one kind of game or question, built on `search` and `table_methods`."""
