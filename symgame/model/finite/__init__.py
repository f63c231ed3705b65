"""A finite game: its tree, its subgames, and its sequence and strategic forms."""
