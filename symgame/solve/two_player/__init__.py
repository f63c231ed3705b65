"""Methods for stages in which at most two players move. There are three ways in.

`one` finds one equilibrium: by `lemke`, or if it is large and constant-sum by `zero_sum_table` or
`linear_program`. With letters, `sensitivity` gives the region of each basis.
`extreme` and `tables` work on the vertices of the best-reply polytopes. With numbers these come from
`double_description`, and with letters from `minors`, whose signs `line` knows exactly and `sieve` roughly.
`tables` joins them into families: by `thresholds` for one parameter, and by `strata` for two.
"""
