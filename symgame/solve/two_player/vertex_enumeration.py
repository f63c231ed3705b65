"""The extreme equilibria of a table of fractions: the completely labelled pairs of vertices."""

from collections.abc import Sequence

from flint import fmpq, fmpz_mat

from symgame.algebra import Formula
from symgame.solve.two_player.bimatrix import Bimatrix, Mix
from symgame.solve.two_player.double_description import vertex_labels
from symgame.solve.two_player.labels import Labels, Pair, holders_of, holding, members
from symgame.solve.work import Work


def extreme_pairs(game: Bimatrix, work: Work) -> list[Pair]:
    height, width = game.shape
    firsts, seconds = (vertex_labels(replies, work) for replies in game.whole_replies)
    rows, columns = (1 << height) - 1, (1 << width) - 1
    seconds = [(labels & columns) << height | labels >> width for labels in seconds]  # rows first, as in `firsts`
    pairs = sorted(_complementary(firsts, seconds, height, width))
    return [(Labels(~x & rows, x >> height), Labels(~y >> height & columns, y & rows)) for x, y in pairs]


def _complementary(firsts: Sequence[int], seconds: Sequence[int], height: int, width: int) -> set[tuple[int, int]]:
    """Without a tie, a vertex's partner has exactly the labels that it lacks."""
    every, known = (1 << height + width) - 1, set(seconds)
    pairs = {(x, every ^ x) for x in firsts if every ^ x in known}
    for side, (own, other, size) in enumerate([(firsts, seconds, height), (seconds, firsts, width)]):
        if tied := [labels for labels in own if labels.bit_count() > size]:
            holders, anyone = holders_of(other), (1 << len(other)) - 1
            found = ((a, other[i]) for a in tied for i in members(holding(holders, every ^ a, anyone)))
            pairs.update((b, a) if side else (a, b) for a, b in found)
    return pairs


def mix_at(game: Bimatrix, side: int, vertex: Labels) -> Mix:
    """The one mix on the vertex's strategies to which its best replies all earn the same."""
    replies, played, (first, *others) = game.whole_replies[side], members(vertex.played), members(vertex.best)
    gaps = fmpz_mat(len(others), len(played), [replies[i][j] - replies[i][first] for j in others for i in played])
    kernel, _ = gaps.nullspace()
    weights = [kernel[i, 0] for i in range(len(played))]
    return {i: Formula(fmpq(weight, sum(weights))) for i, weight in zip(played, weights)}
