"""Layouts of game trees. Any form of game can use them by supplying a `LabelledTree`."""
