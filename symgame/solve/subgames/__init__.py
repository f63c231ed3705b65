"""Courses of play, by one recursion over subgames. It knows no form of game: a form supplies the solver of a stage."""
