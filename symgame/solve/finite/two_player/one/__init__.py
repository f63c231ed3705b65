"""Finds one equilibrium, for `--one`. The way in is `one_equilibrium`.

`lemke` finds a complementary basis of the `sequence_game`, and `bases` turns it into strategies. A large
constant-sum game goes to `linear_program` or `zero_sum_table`. With parameters, `sensitivity` gives the region
where a basis holds.
"""
