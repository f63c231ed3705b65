"""Published games with several players."""

TWO_TEAMS = """\
game "Costly voting, 3 against 3"
players A1, A2, A3, B1, B2, B3
param c > 0
simultaneously:
    A1 picks a1 from 0, 1
    A2 picks a2 from 0, 1
    A3 picks a3 from 0, 1
    B1 picks b1 from 0, 1
    B2 picks b2 from 0, 1
    B3 picks b3 from 0, 1
let lead = a1 + a2 + a3 - b1 - b2 - b3
if lead > 0: let w = 4
elif lead == 0: let w = 2
else: let w = 0
payoff w - c*a1, w - c*a2, w - c*a3, 4 - w - c*b1, 4 - w - c*b2, 4 - w - c*b3
"""

LOWEST_UNIQUE = """\
game "The lowest number that nobody else picks"
players A, B, C
simultaneously:
    A picks x from 1..7
    B picks y from 1..7
    C picks z from 1..7
if x == y == z: payoff 0, 0, 0
elif y == z or (x < y and x < z): payoff 1, 0, 0
elif x == z or (y < x and y < z): payoff 0, 1, 0
else: payoff 0, 0, 1
"""

THREE_AT_POKER = """\
game "Three-player poker, one bet by the last player"
players One, Two, Three
param P > 0
deck 1 of J, 1 of Q, 1 of K, 1 of A
deal a to One
deal b to Two
deal c to Three
let in1 = 1
let in2 = 1
let stake = 0
Three moves:
    check: pass
    bet:
        let stake = 1
        One moves:
            call: pass
            fold: let in1 = 0
        Two moves:
            call: pass
            fold: let in2 = 0
let pot = P + stake*(1 + in1 + in2)
if in1 == 1 and a > c and (in2 == 0 or a > b): payoff pot - stake, -stake*in2, -stake
elif in2 == 1 and b > c: payoff -stake*in1, pot - stake, -stake
else: payoff -stake*in1, -stake*in2, pot - stake
"""
