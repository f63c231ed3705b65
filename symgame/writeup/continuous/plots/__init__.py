"""The plots of a game with intervals: best replies, regimes, and play against a parameter."""
