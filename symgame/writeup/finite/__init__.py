"""The documents of `solve`, `table` and `check`, and the parts of them that the notes use too."""
