"""Game trees: what is written on them, how much of a large one is shown, and where it all goes."""
