"""The vertices of a best-reply polytope, by the double description method (Motzkin and others 1953).

The polytope is the set of (mix, bound) with the bound at least each of the opponent's payoffs. It
starts as a simplex and is cut by one payoff at a time; each edge that a cut crosses gives a new vertex.
A vertex is kept as the set of constraints that bind there, and its slacks in the cuts still to come.
So the many late vertices need almost no arithmetic, all of it exact, and ties need no special care.
"""

from collections.abc import Iterator, Sequence
from math import gcd

from symgame.solve.two_player.labels import bits, holders_of, holding
from symgame.solve.work import Work


def vertex_labels(payoffs: Sequence[Sequence[int]], work: Work) -> list[int]:
    """For each vertex: bit i if own strategy i is not played, and then a bit for each best reply.

    `payoffs[i][j]` is what the opponent's strategy j earns against own strategy i.
    """
    size, cuts = len(payoffs), len(payoffs[0])
    unplayed = (1 << size) - 1
    # The first is the ray on which only the bound grows. Slacks are listed with the next cut last.
    labels = [unplayed, *(unplayed ^ 1 << i | 1 << size for i in range(size))]
    slacks = [[1] * (cuts - 1), *([row[0] - payoff for payoff in row[:0:-1]] for row in payoffs)]
    for cut in range(size + 1, size + cuts):
        work.spend(1 + len(labels) // 50, "listing the vertices of the best-reply polytopes")
        heights = [row.pop() for row in slacks]
        kept = [i for i, height in enumerate(heights) if height >= 0]
        new_labels = [labels[i] if heights[i] else labels[i] | 1 << cut for i in kept]
        new_slacks = [slacks[i] for i in kept]
        for inside, outside in crossing_edges(labels, heights, size):
            new_labels.append(labels[inside] & labels[outside] | 1 << cut)
            a, b = heights[inside], heights[outside]
            row = [a * x - b * y for x, y in zip(slacks[outside], slacks[inside])]
            common = gcd(*row)
            new_slacks.append([x // common for x in row] if common > 1 else row)
        labels, slacks = new_labels, new_slacks
    return labels[1:]


def crossing_edges(labels: Sequence[int], heights: Sequence[int], dimension: int) -> Iterator[tuple[int, int]]:
    """The pairs of neighbouring vertices of which the first has a positive height and the second a negative one."""
    simple = [label.bit_count() == dimension for label in labels]
    # Between vertices with no tie, an edge is a set of labels that both have after losing one.
    ends = {}
    for i, label in enumerate(labels):
        if heights[i] < 0 and simple[i]:
            for bit in bits(label):
                ends[label ^ bit] = i
    for i, label in enumerate(labels):
        if heights[i] > 0 and simple[i]:
            for bit in bits(label):
                if label ^ bit in ends:
                    yield i, ends[label ^ bit]
    if all(simple):
        return
    holders, everything = holders_of(labels), (1 << len(labels)) - 1
    above, below, plain = (_as_bits(flags) for flags in ([h > 0 for h in heights], [h < 0 for h in heights], simple))
    for i, label in enumerate(labels):
        if simple[i] or not heights[i]:
            continue
        # near[k] holds the vertices across the cut that lack at most k of this one's labels.
        near = [below if heights[i] > 0 else above & plain] * (label.bit_count() - dimension + 2)
        for bit in bits(label):
            having = holders[bit]
            near = [near[0] & having, *(now & having | fewer for now, fewer in zip(near[1:], near))]
        for other in bits(near[-1]):
            j = other.bit_length() - 1
            if simple[j] or holding(holders, label & labels[j], everything).bit_count() == 2:
                yield (i, j) if heights[i] > 0 else (j, i)


def _as_bits(flags: Sequence[bool]) -> int:
    return int(bytes(flags[::-1]).translate(bytes.maketrans(b"\0\1", b"01")), 2)
