"""The tree of a game with intervals, as a figure, a document and JSON."""
