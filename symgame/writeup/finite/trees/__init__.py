"""The tree of a finite game, as a figure, a document and JSON."""
