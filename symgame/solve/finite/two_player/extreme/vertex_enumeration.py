"""The extreme equilibria of a table of fractions: the pairs of vertices that have every label between them."""

from collections.abc import Iterator, Sequence

from flint import fmpq

from symgame.algebra import Formula
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.strategic_form import surely
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.two_player.bimatrix import Bimatrix, Mix
from symgame.solve.finite.two_player.bitsets import holders_of, holding, members
from symgame.solve.finite.two_player.extreme.double_description import vertex_labels
from symgame.solve.finite.two_player.extreme.polytope import Polytope
from symgame.solve.finite.two_player.labels import Labels, Pair
from symgame.solve.finite.two_player.one.one_equilibrium import one_equilibrium
from symgame.solve.work import Work

FEW_STRATEGIES = 8


def extreme_pairs(game: Bimatrix, stage: Stage, work: Work) -> list[Pair]:
    rows, columns = game.polytopes
    if sum(game.shape) > FEW_STRATEGIES and stage.constant_sum is not None:
        firsts, seconds = (_on_face(p, own, work) for p, own in zip(game.polytopes, _playable(game, stage, work)))
    else:
        firsts, seconds = vertex_labels(rows, work), vertex_labels(columns, work)
    pairs = _complementary(firsts, seconds, *game.shape)
    return [(rows.vertex(x), columns.vertex(y)) for x, y in sorted(pairs)]


def _playable(game: Bimatrix, stage: Stage, work: Work) -> Iterator[list[int]]:
    """Equilibria of a constant-sum game are interchangeable, so each plays only best replies to any other."""
    (family,) = one_equilibrium(stage, work)
    for player, kept in zip(game.players, game.kept):
        assert player is not None
        plans = (zip(game.form.sets[player], game.form.strategies[player][i]) for i in kept)
        plays = ({**family.play, **{at: surely(at, action or 0) for at, action in plan}} for plan in plans)
        yield [
            i for i, play in enumerate(plays) if expected_payoffs(stage.tree, play)[player] == family.payoffs[player]
        ]


def _on_face(polytope: Polytope, strategies: Sequence[int], work: Work) -> list[int]:
    """The labels of the vertices that play no other strategy."""
    face = Polytope([polytope.payoffs[i] for i in strategies], polytope.side)
    unplayed = sum(map(polytope.unplayed, range(polytope.size)))
    return [
        unplayed - sum(polytope.unplayed(strategies[i]) for i in members(played)) | best * polytope.best(0)
        for played, best in map(face.vertex, vertex_labels(face, work))
    ]


def _complementary(firsts: Sequence[int], seconds: Sequence[int], height: int, width: int) -> set[tuple[int, int]]:
    """Without a tie, a vertex's partner has exactly the labels that it lacks."""
    every = (1 << height + width) - 1
    pairs = {(every ^ y, y) for y in {every ^ x for x in firsts}.intersection(seconds)}
    for side, (own, other, size) in enumerate([(firsts, seconds, height), (seconds, firsts, width)]):
        if tied := [labels for labels in own if labels.bit_count() > size]:
            holders, anyone = holders_of(other), (1 << len(other)) - 1
            found = ((a, other[i]) for a in tied for i in members(holding(holders, every ^ a, anyone)))
            pairs.update((b, a) if side else (a, b) for a, b in found)
    return pairs


def mix_at(game: Bimatrix, side: int, vertex: Labels) -> Mix:
    weights = game.polytopes[side].weights(vertex)
    scale = sum(weights.values())
    return {strategy: Formula(fmpq(weight, scale)) for strategy, weight in weights.items()}
