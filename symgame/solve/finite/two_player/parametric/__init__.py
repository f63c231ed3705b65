"""Finds the values of the parameters for which two vertices of the best-reply polytopes are an equilibrium.

`minors` gives the vertices as formulas, and `vertex_pairs` the pairs that may be an equilibrium. With one parameter,
`dominance_cases` shrinks the table, `branches` says exactly where each pair holds, and `at_threshold` evaluates it
there.
"""
