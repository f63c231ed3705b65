"""Plots of equilibria against parameters, for any form of game. Regions are exact; floats only place the shapes."""
