"""The vertices of a best-reply polytope, by the double description method (Motzkin and others 1953).

The polytope is the set of (mix, bound) with the bound at least each of the opponent's payoffs. It
starts as a simplex and is cut by one payoff at a time; each edge that a cut crosses gives a new vertex.
A vertex is kept as the set of constraints that bind there, and its slacks in the cuts still to come.
So the many late vertices need almost no arithmetic, all of it exact.
"""

from collections.abc import Iterator, Sequence
from math import gcd

from symgame.solve.finite.two_player.bitsets import as_mask, bits, holders_of
from symgame.solve.finite.two_player.extreme.polytope import LISTING, Polytope, tied_edges
from symgame.solve.work import Work

MOST_LABELS_IN_ARRAYS = 64
FEWEST_VERTICES_IN_ARRAYS = 15_000  # fewer are done before NumPy has loaded
FIRST_VERTICES_IN_ARRAYS = 500
GROWTH = 1.35  # of the number of vertices with each cut, roughly


def vertex_labels(polytope: Polytope, work: Work) -> list[int]:
    """The labels of each vertex. A large polytope is finished in floats."""
    fits = polytope.size + polytope.cuts <= MOST_LABELS_IN_ARRAYS
    labels, slacks = _simplex(polytope)
    for cut in range(1, polytope.cuts):
        if (
            fits
            and len(labels) > FIRST_VERTICES_IN_ARRAYS
            and len(labels) * GROWTH ** (polytope.cuts - cut) > FEWEST_VERTICES_IN_ARRAYS
        ):
            from symgame.solve.finite.two_player.extreme.float_cuts import remaining_cuts

            return remaining_cuts(polytope, labels, slacks, work)
        labels, slacks = _after_cut(polytope, cut, labels, slacks, work)
    return labels[1:]


def _simplex(polytope: Polytope) -> tuple[list[int], list[list[int]]]:
    """The first is the ray on which only the bound grows. Slacks are listed with the next cut last."""
    unplayed = sum(map(polytope.unplayed, range(polytope.size)))
    labels = [unplayed, *(unplayed ^ polytope.unplayed(i) | polytope.best(0) for i in range(polytope.size))]
    return labels, [
        [1] * (polytope.cuts - 1),
        *([row[0] - payoff for payoff in row[:0:-1]] for row in polytope.payoffs),
    ]


def _after_cut(
    polytope: Polytope, cut: int, labels: list[int], slacks: list[list[int]], work: Work
) -> tuple[list[int], list[list[int]]]:
    work.spend(len(labels) * (polytope.size + polytope.cuts - cut) // 2000, LISTING)
    heights, bit = [row.pop() for row in slacks], polytope.best(cut)
    kept = [i for i, height in enumerate(heights) if height >= 0]
    new_labels = [labels[i] if heights[i] else labels[i] | bit for i in kept]
    new_slacks = [slacks[i] for i in kept]
    for inside, outside in _crossing_edges(labels, heights, polytope.size, work):
        new_labels.append(labels[inside] & labels[outside] | bit)
        a, b = heights[inside], heights[outside]
        row = [a * x - b * y for x, y in zip(slacks[outside], slacks[inside])]
        common = gcd(*row)
        new_slacks.append([x // common for x in row] if common > 1 else row)
    return new_labels, new_slacks


def _crossing_edges(labels: list[int], heights: Sequence[int], size: int, work: Work) -> Iterator[tuple[int, int]]:
    """The pairs of neighbouring vertices of which the first has a positive height and the second a negative one."""
    simple = [label.bit_count() == size for label in labels]
    # Between vertices with no tie, an edge is a set of labels that both have after losing one.
    ends = {label ^ bit: i for i, label in enumerate(labels) if heights[i] < 0 and simple[i] for bit in bits(label)}
    for i, label in enumerate(labels):
        if heights[i] > 0 and simple[i]:
            for bit in bits(label):
                if label ^ bit in ends:
                    yield i, ends[label ^ bit]
    if not all(simple):
        above, below = as_mask([h > 0 for h in heights]), as_mask([h < 0 for h in heights])
        yield from tied_edges(labels, holders_of(labels), (above, below), as_mask(simple), size, work)
