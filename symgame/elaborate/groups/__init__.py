"""Writes a game with groups out as an ordinary one, by rewriting its syntax tree.

A group becomes a list of `Member`s. Each is a player with their own copy of every name that differs between members,
and stands for `weight` people. So `sum(f)` is the total of weight × f, and `max(f)` runs over the members whose weight
is positive. With a number for the size, all weights are 1. With a letter, there are a few stand-ins: one member, and
one for the n − 1 others.

`roster` reads the groups and chooses their members, `formulas` rewrites a formula as one member sees it, and `rules`
rewrites the statements. A kind of statement that `rules` does not name is copied with its formulas and its block
rewritten, and must come out alike for all members. A method that needs other stand-ins, such as the highest rival and
the rest, adds a case to `roster.members_of` and says in `rules` what they pick.
"""
