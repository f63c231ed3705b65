"""A finite game in Python: from arrays, by information set, and its verbs' results."""
