"""Finds all equilibria of a table, continua included. The way in is `all_equilibria`.

It joins the extreme equilibria into families, by `one_parameter` or `two_parameters` if the payoffs have any. The
second takes the `possible_supports`, solves each player's side in `faces`, and finds in `stratum` where both sides
hold.
"""
