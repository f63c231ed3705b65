"""The envelope of the replies' payoff lines, against the mix of a player who has two strategies."""

from itertools import combinations

from symgame.algebra import ONE, ZERO, sign
from symgame.algebra.roots import by_value
from symgame.working.finite.records.envelopes import Corner, Envelope
from symgame.working.finite.records.payoff_tables import Kept, PayoffTable

MOST_LINES = 7


def envelope_of(table: PayoffTable, kept: Kept, better: int, is_constant_sum: bool) -> Envelope | None:
    """None unless the table is 2 × n or m × 2, and the lines are few and have no letters."""
    sizes = [len(own) for own in kept]
    if len(sizes) != 2 or min(sizes) != 2 or max(sizes) > MOST_LINES:
        return None
    mixer = sizes.index(2)
    replier, (first, second) = 1 - mixer, kept[mixer]
    payee = 0 if is_constant_sum else replier
    paid = {(cell[mixer], cell[replier]): payoffs[payee] for cell, payoffs in table.payoffs.items()}
    lines = tuple((table.strategies[replier][r], paid[second, r], paid[first, r]) for r in kept[replier])
    if any(start.variables or end.variables for _, start, end in lines):
        return None
    is_upper = (better > 0) == (payee == replier)
    best, worst = (max, min) if is_upper else (min, max)
    gaps = ((a[1] - b[1], a[2] - b[2]) for a, b in combinations(lines, 2))
    crossings = {start / (start - end) for start, end in gaps if sign(start * end) < 0}
    corners = []
    for chance in sorted({ZERO, ONE, *crossings}, key=by_value):
        heights = [start + (end - start) * chance for _, start, end in lines]
        height = best(heights, key=by_value)
        through = [line for line, own in zip(lines, heights) if own == height]
        if chance in (ZERO, ONE) or len({line[1:] for line in through}) > 1:
            corners.append(Corner(chance, height, tuple(name for name, _, _ in through)))
    value = worst((corner.height for corner in corners), key=by_value)
    optimal = tuple(corner for corner in corners if is_constant_sum and corner.height == value)
    names = table.players[mixer], table.strategies[mixer][first], table.players[replier], table.players[payee]
    return Envelope(*names, lines, is_upper, tuple(corners), optimal)
