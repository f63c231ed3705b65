"""A repeated game: one round for each state, however many histories lead there.

`game.rounds[state]` is a `Round`, whose `game` is an ordinary game of the form `game.round_form`. Its payoffs are the
gains of that one round. Each of its leaves has an `ending` (`model/ending.py`): the gains, the next state or None where
the game ends, and the moves made, with who saw them. `round.endings` lists them in depth-first order.

    game.start                     the first round's state; None if `game.opening` must be played to find it
    game.discounts                 one for each player
    game.count                     the number of rounds, or None for `forever`
    game.closings[state]           what follows the last of `count` rounds
    round.continued(later)         the round with `later(ending)` added to the payoffs of each leaf
    game.with_values(state, v)     the same with the discounted `v[next state]`, which may hold new letters
    round.is_observed              whether everyone learns every move, so that the next round starts a subgame
    game.label(state)              such as "turn = 2"; empty if there is only one state

In a finite round that `min`, `max` or `if` cut into pieces, `endings` runs through every piece, so read `leaf.ending`
in each of `round.game.pieces`. With intervals, an ending holds where the `Split` nodes above its `End` say so.
"""
