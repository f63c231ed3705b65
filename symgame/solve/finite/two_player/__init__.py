"""Methods for stages in which at most two players move, grouped by the question that they answer.

- `one`: what is one equilibrium?
- `extreme`: what are the extreme equilibria?
- `complete`: what are all the equilibria of a table?
- `parametric`: for which values of the parameters are two vertices an equilibrium? The last two both ask this.

`bimatrix` holds the payoff matrices, `labels` the vertices' labels, and `bitsets` the sets that both are made of.
`benchmarks/README.md` says what each fast path gains.
"""
