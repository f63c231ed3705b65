"""The extreme equilibria of a table of fractions: the pairs of vertices that have every label between them."""

from collections.abc import Sequence

from flint import fmpq

from symgame.algebra import Formula
from symgame.solve.two_player.bimatrix import Bimatrix, Mix
from symgame.solve.two_player.double_description import vertex_labels
from symgame.solve.two_player.labels import Labels, Pair, holders_of, holding, members
from symgame.solve.work import Work

FEW_TIES = 8  # for these, one pass each is quicker than an index


def extreme_pairs(game: Bimatrix, work: Work) -> list[Pair]:
    rows, columns = game.polytopes
    pairs = _complementary(vertex_labels(rows, work), vertex_labels(columns, work), *game.shape)
    return [(rows.vertex(x), columns.vertex(y)) for x, y in sorted(pairs)]


def _complementary(firsts: Sequence[int], seconds: Sequence[int], height: int, width: int) -> set[tuple[int, int]]:
    """Without a tie, a vertex's partner has exactly the labels that it lacks."""
    every = (1 << height + width) - 1
    pairs = {(every ^ y, y) for y in {every ^ x for x in firsts}.intersection(seconds)}
    for side, (own, other, size) in enumerate([(firsts, seconds, height), (seconds, firsts, width)]):
        tied = [labels for labels in own if labels.bit_count() > size]
        if len(tied) <= FEW_TIES:
            found = [(a, b) for a in tied for b in other if a | b == every]
        else:
            holders, anyone = holders_of(other), (1 << len(other)) - 1
            found = [(a, other[i]) for a in tied for i in members(holding(holders, every ^ a, anyone))]
        pairs.update((b, a) if side else (a, b) for a, b in found)
    return pairs


def mix_at(game: Bimatrix, side: int, vertex: Labels) -> Mix:
    weights = game.polytopes[side].weights(vertex)
    scale = sum(weights.values())
    return {strategy: Formula(fmpq(weight, scale)) for strategy, weight in weights.items()}
