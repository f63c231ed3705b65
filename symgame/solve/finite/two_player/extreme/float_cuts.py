"""The late cuts of the double description method on NumPy arrays, with floats under a proved error bound.

Each slack carries a bound on its distance from the true one. A new vertex is x + t(y - x), so its error
is at most the same mean of the ends' errors, plus the error in t times the edge's length, plus rounding.
A vertex whose slack does not clear its bound is computed afresh and exactly from its labels. Ties do so.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from symgame.solve.finite.two_player.extreme.polytope import LISTING, Polytope, tied_edges
from symgame.solve.work import OutOfBudget, Work

ROUNDING = 2.0**-50  # eight times that of one operation
TINY = 2.0**-500  # covers underflow, and its square is still a normal float
SCATTER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing
MOST_VERTICES = 1 << 22


def remaining_cuts(polytope: Polytope, known: Sequence[int], exact: Sequence[Sequence[int]], work: Work) -> list[int]:
    """From vertices with exact slacks, the next cut last, to the labels of the finished polytope's vertices."""
    labels, slacks = np.array(known, dtype=np.uint64), np.array(list(map(_scaled, exact)))
    errors = np.abs(slacks) * ROUNDING + TINY
    for cut in range(polytope.cuts - slacks.shape[1], polytope.cuts):
        work.spend(len(labels) // 1000, LISTING)
        if len(labels) > MOST_VERTICES:
            raise OutOfBudget(LISTING)
        signs, bit = np.sign(slacks[:, -1]), np.uint64(polytope.best(cut))
        for i in np.flatnonzero(np.abs(slacks[:, -1]) <= 2 * errors[:, -1]).tolist():
            if i % 10 == 0:
                work.spend(1, LISTING)
            row = _exact_slacks(polytope, int(labels[i]), cut)
            slacks[i], signs[i] = _scaled(row), (row[-1] > 0) - (row[-1] < 0)
            errors[i] = np.abs(slacks[i]) * ROUNDING + TINY
        inside, outside = _crossing_edges(labels, signs, polytope.size, work)
        between, doubts = _between(slacks[inside], errors[inside], slacks[outside], errors[outside])
        kept, new = signs >= 0, labels[inside] & labels[outside] | bit
        labels[signs == 0] |= bit
        labels = np.concatenate([labels[kept], new])
        slacks, errors = np.concatenate([slacks[kept, :-1], between]), np.concatenate([errors[kept, :-1], doubts])
    found: list[int] = labels[1:].tolist()
    return found


def _scaled(row: Sequence[int]) -> list[float]:
    largest = max(map(abs, row)) or 1
    return [slack / largest for slack in row]


def _exact_slacks(polytope: Polytope, labels: int, cut: int) -> list[int]:
    vertex = polytope.vertex(labels)
    rows = [(int(weight), polytope.payoffs[i]) for i, weight in polytope.weights(vertex).items()]
    best = vertex.best.bit_length() - 1
    return [sum(w * (row[best] - row[j]) for w, row in rows) for j in reversed(range(cut, polytope.cuts))]


def _between(x: Any, x_errors: Any, y: Any, y_errors: Any) -> tuple[Any, Any]:
    """Where the last slack, positive at x and negative at y, is zero: the other slacks, and their errors."""
    a, b = np.abs(x[:, -1:]) + TINY, np.abs(y[:, -1:]) + TINY
    a_error, b_error = x_errors[:, -1:] + TINY, y_errors[:, -1:] + TINY
    t, least = a / (a + b), a + b - a_error - b_error
    # The true t lies in [0, 1] too, so its error is at most 1.
    t_error = np.minimum(1, (t * b_error + (1 - t) * a_error) / np.maximum(least, TINY * TINY)) + ROUNDING
    t_error[least < (a + b) / 4] = 1
    x, x_errors, y, y_errors = x[:, :-1], x_errors[:, :-1], y[:, :-1], y_errors[:, :-1]
    errors = (1 - t) * x_errors + t * y_errors + t_error * (np.abs(y - x) + x_errors + y_errors)
    return x + t * (y - x), errors * (1 + 16 * ROUNDING) + (np.abs(x) + np.abs(y)) * ROUNDING + TINY


def _crossing_edges(labels: Any, signs: Any, size: int, work: Work) -> tuple[Any, Any]:
    """The ends of the edges that the cut crosses: those with a positive sign, and those with a negative one."""
    simple = np.bitwise_count(labels) == size
    above, below = (np.flatnonzero(simple & side) for side in (signs > 0, signs < 0))
    firsts, seconds = _equal_places(_less_one(labels[above], size), _less_one(labels[below], size))
    inside, outside = above[firsts % max(1, len(above))], below[seconds % max(1, len(below))]
    if not signs[~simple].any():
        return inside, outside
    holders = {1 << k: _mask(labels & np.uint64(1 << k) != 0) for k in range(int(labels.max()).bit_length())}
    tied = list(tied_edges(labels.tolist(), holders, (_mask(signs > 0), _mask(signs < 0)), _mask(simple), size, work))
    more = np.array(tied, dtype=np.intp).reshape(-1, 2)
    return np.concatenate([inside, more[:, 0]]), np.concatenate([outside, more[:, 1]])


def _less_one(labels: Any, size: int) -> Any:
    """Each vertex's labels, once without each. Those are the labels of its edges."""
    edges, rest = np.empty((size, len(labels)), dtype=np.uint64), labels
    for row in edges:
        fewer = rest & (rest - np.uint64(1))
        np.bitwise_xor(labels, rest ^ fewer, out=row)
        rest = fewer
    return edges.ravel()


def _equal_places(left: Any, right: Any) -> tuple[Any, Any]:
    """Where the two arrays have the same entry. Few match, so those whose hash the other side lacks go first."""
    width = max(len(left), len(right)).bit_length() + 2
    hashes = [(side * SCATTER >> np.uint64(64 - width)).view(np.int64) for side in (left, right)]
    seen = np.zeros(1 << width, dtype=np.uint8)
    seen[hashes[1]] = 1
    firsts = np.flatnonzero(seen[hashes[0]])
    seen[hashes[0][firsts]] = 2
    seconds = np.flatnonzero(seen[hashes[1]] == 2)
    both = np.concatenate([left[firsts], right[seconds]])
    order = np.argsort(both)
    twice = np.flatnonzero(np.diff(both[order]) == 0)
    low, high = np.minimum(order[twice], order[twice + 1]), np.maximum(order[twice], order[twice + 1])
    across = (low < len(firsts)) & (high >= len(firsts))
    return firsts[low[across]], seconds[high[across] - len(firsts)]


def _mask(flags: Any) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
