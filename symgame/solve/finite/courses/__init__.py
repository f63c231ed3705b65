"""The courses of play of a tree: it supplies its subgames and a stage solver to `solve.subgames`."""
