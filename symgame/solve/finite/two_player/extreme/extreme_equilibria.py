"""The extreme equilibria of the reduced strategic form of a stage with at most two movers.

With parameters, each is listed on the region where it plays exactly the strategies that it names. So one
that loses a strategy at a threshold is listed there with the smaller support, and only once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.algebra import Kind, Region, Signs, intersection, is_empty, pruned, reduced, union, where, without
from symgame.algebra.sign_table import CellMask
from symgame.model.family import Family
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.two_player.bimatrix import Bimatrix, Mix, bimatrix
from symgame.solve.finite.two_player.bitsets import bits
from symgame.solve.finite.two_player.extreme.vertex_enumeration import extreme_pairs, mix_at
from symgame.solve.finite.two_player.labels import Pair
from symgame.solve.finite.two_player.parametric.at_threshold import AtThreshold
from symgame.solve.finite.two_player.parametric.branches import branches_of, has_one_parameter
from symgame.solve.finite.two_player.parametric.dominance_cases import dominance_cases
from symgame.solve.finite.two_player.parametric.minors import minors_of
from symgame.solve.finite.two_player.parametric.vertex_pairs import Candidate, candidates
from symgame.solve.work import Work


def extreme_equilibria(stage: Stage, work: Work) -> Iterator[Family]:
    game = bimatrix(stage, work)
    if stage.variables:
        is_line = has_one_parameter(stage) and stage.letters[0].kind is Kind.REAL
        yield from (_along_line if is_line else by_minors)(game, stage, work)
        return
    for x, y in extreme_pairs(game, stage, work):
        yield _family(game, Region.EVERYWHERE, (mix_at(game, 0, x), mix_at(game, 1, y)))


def _family(game: Bimatrix, when: Region, mixes: Sequence[Mix]) -> Family:
    return Family(when, (), game.play(mixes), game.payoffs(mixes), mixes=game.named(mixes))


def _along_line(game: Bimatrix, stage: Stage, work: Work) -> Iterator[Family]:
    """In one cell of the line, the labels tell the equilibria apart."""
    found, listed = branches_of(game, stage, dominance_cases(game, stage), work), dict[Pair, CellMask]()
    for branch in found.branches:
        cells = sum(own & ~listed.get(pair, 0) for pair, own in branch.labelled.items())
        listed |= {pair: listed.get(pair, 0) | own for pair, own in branch.labelled.items()}
        if cells & found.line.intervals:
            yield _family(game, found.line.region(cells, found.domain) & stage.region, [v.mix for v in branch.vertices])
            continue
        for cell in bits(cells):
            at = AtThreshold(game, found.line.threshold(cell), found.line.region(cell, found.line.everywhere))
            yield replace(at.point(branch.vertices), mixes=game.named(at.mixes(branch.vertices)))


def by_minors(game: Bimatrix, stage: Stage, work: Work) -> Iterator[Family]:
    region = stage.region & game.valid
    by_support: dict[tuple[int, int], list[Candidate]] = {}
    firsts, seconds = (minors.vertices for minors in minors_of(game, stage, work))
    for candidate in candidates(firsts, seconds, work):
        x, y = candidate.vertices
        by_support.setdefault((x.played, y.played), []).append(candidate)
    for same in by_support.values():
        listed: list[tuple[Region, list[Mix]]] = []
        for candidate in sorted(same, key=lambda candidate: len(list(candidate.ties()))):
            work.spend(2, "finding where the extreme equilibria hold")
            ties = intersection(where(tie, Signs.EQ) for tie in candidate.ties())
            if is_empty(ties & region):
                continue
            when = intersection([game.valid, ties, *(vertex.region for vertex in candidate.vertices)])
            if is_empty(when & region):
                continue
            mixes = [vertex.mix for vertex in candidate.vertices]
            when = without(when, union(earlier & _agreement(mixes, others) for earlier, others in listed))
            if pruned(when & region).cells:
                listed.append((when, mixes))
                yield _family(game, when, mixes)


def _agreement(mixes: Sequence[Mix], others: Sequence[Mix]) -> Region:
    return intersection(where(reduced(p - two[i]), Signs.EQ) for one, two in zip(mixes, others) for i, p in one.items())
