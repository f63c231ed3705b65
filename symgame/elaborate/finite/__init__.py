"""Makes the tree of a finite game from its rules."""
