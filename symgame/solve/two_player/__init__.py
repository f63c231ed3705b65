"""Methods for stages in which at most two players move. There are three ways in.

`one` finds one equilibrium: a basis by `lemke` or `linear_program`, and with letters its region by `sensitivity`.
`extreme` and `tables` work on the vertices of the best-reply polytopes. With numbers these come from
`double_description`, and with letters from `minors`, whose signs `line` knows exactly and `sieve` roughly.
`tables` joins them into families: by `thresholds` for one parameter, and by `strata` for two.
"""
