"""Methods for stages in which at most two players move: `one`, `extreme` and `tables` are the ways in."""
