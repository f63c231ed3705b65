"""Every equilibrium of a stage in which two movers have one information set each.

The equilibria are the union of the maximal Nash subsets, and each of those is the solution of its
support. The vertices of the best-reply polytopes say which supports they have.
"""

from collections.abc import Iterable, Iterator, Sequence

from symgame.algebra import Region
from symgame.model.family import Family
from symgame.solve.families import support_families
from symgame.solve.stage import Stage
from symgame.solve.supports import Support, Use
from symgame.solve.two_player.bimatrix import Bimatrix, bimatrix
from symgame.solve.two_player.labels import bits, members, nash_subsets
from symgame.solve.two_player.minors import Boxes, Vertex, candidates, vertices_of
from symgame.solve.two_player.vertex_enumeration import extreme_pairs, mix_at
from symgame.solve.work import Work


def table_equilibria(stage: Stage, work: Work) -> Iterable[Family] | None:
    """None where this method does not apply."""
    choosers = [at.player for at in stage.tree.members if len(at.actions) > 1]
    if len(choosers) != 2 or choosers[0] == choosers[1] or len(stage.letters) > 2:
        return None
    return (_by_supports if stage.variables else _by_subsets)(bimatrix(stage, work), stage, work)


def _by_subsets(game: Bimatrix, stage: Stage, work: Work) -> Iterator[Family]:
    for subset in nash_subsets(extreme_pairs(game, work), work):
        if all(len(vertices) == 1 for vertices in subset.vertices):
            mixes = [mix_at(game, side, vertices[0]) for side, vertices in enumerate(subset.vertices)]
            yield Family(Region.EVERYWHERE, (), game.play(mixes), game.payoffs(mixes))
        else:
            yield from support_families(stage, _support(game, (subset.support(0), subset.support(1))), work)


def _support(game: Bimatrix, played: Sequence[int]) -> Support:
    support: Support = {}
    for player, kept, own in zip(game.players, game.kept, played):
        assert player is not None
        (at,) = (at for at in game.form.sets[player] if len(at.actions) > 1)
        actions = {kept[i] for i in members(own)}
        support[at] = tuple(Use.IN if action in actions else Use.OUT for action in range(len(at.actions)))
    return {at: support.get(at, (Use.IN,)) for sets in game.form.sets for at in sets}


def _by_supports(game: Bimatrix, stage: Stage, work: Work) -> Iterator[Family]:
    """A Nash subset's support is a union of extreme equilibria's, and so is each step on the way to it."""
    sides = vertices_of(game, stage, work)
    extremes: dict[tuple[int, int], Boxes] = {}
    for (x, y), boxes in candidates(*sides, work):
        extremes[x.played, y.played] = extremes.get((x.played, y.played), 0) | boxes
    pending, seen = list(extremes), set(extremes)
    for rows, columns in pending:
        work.spend(1, "searching the supports")
        if boxes := _in_full(sides[0], rows, columns) & _in_full(sides[1], columns, rows):
            yield from support_families(stage, _support(game, (rows, columns)), work)
            unions = dict.fromkeys((rows | i, columns | j) for (i, j), where in extremes.items() if where & boxes)
            pending += [union for union in unions if union not in seen]
            seen.update(unions)


def _in_full(vertices: Sequence[Vertex], played: int, replies: int) -> Boxes:
    """The boxes in which a mix of all these strategies may have all these best replies."""
    usable = [(v.played, v.answered_by(replies)) for v in vertices if not v.played & ~played]
    everywhere = -1
    for strategy in bits(played):
        somewhere = 0
        for own, boxes in usable:
            somewhere |= boxes if own & strategy else 0
        everywhere &= somewhere
    return everywhere
