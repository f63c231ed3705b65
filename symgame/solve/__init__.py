"""The solvers: what all forms of game share, and a folder for each form. Nothing here prints."""
