"""Writes a game with groups out as an ordinary one, by rewriting its syntax tree.

A group becomes a list of `Member`s. Each is a player with their own copy of every name that differs between members,
and stands for `weight` people. So `sum(f)` is the total of weight × f, and `max(f)` runs over the members whose weight
is positive. With a number for the size, all weights are 1. With a letter, there are a few stand-ins: one member, who
keeps the name q, and one for the n − 1 others, who has q_others.

`roster` reads the groups and chooses their members, `formulas` rewrites a formula as one member sees it, and `rules`
rewrites the statements. `Program.expansion` keeps the result beside the rules as written.

To build on it:
- A new kind of statement needs no code here. It is copied with its formulas and its block rewritten, and must come out
  alike for all members.
- A method for a game in which all the others play alike builds the stand-ins' rules as any others, and sets each pick
  in `Expansion.copies` equal to the member's. The others' payoff is 0, and `Expansion.shown` leaves them out.
- A method that needs the others apart, such as the highest rival and the rest, gives them weights in
  `roster.members_of`. The aggregates, ties in `count(b == max(b))` among them, then follow from the weights.
"""
