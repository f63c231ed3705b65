"""Finds the extreme equilibria, for `--extreme`. The way in is `extreme_equilibria`.

They are pairs of vertices of the players' best-reply polytopes. With numbers, `double_description` lists the vertices
of each `polytope`, helped by `float_cuts`, and `vertex_enumeration` pairs them. With parameters, `parametric` does
both.
"""
