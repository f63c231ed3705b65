"""The expected value of each report under given strategies, as integrals over the types.

A report is a follow-up question, so the equilibria themselves are worked on the game without it.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from symgame.algebra import ONE, ZERO, Formula, Region, simplify, union
from symgame.calculus.distributions import Distribution, expected, supports
from symgame.calculus.functions import depends_on
from symgame.calculus.integration import Limits, Piece, iterated, joined_pieces, region_depends_on
from symgame.calculus.volumes import with_volume
from symgame.model.continuous.profiles import Profile, plays
from symgame.model.continuous.rules import Draw, End, Node, Split, nodes_from, with_children
from symgame.model.continuous.types.game import TypesGame


class Patch(NamedTuple):
    """One iterated integral of the amount, against the densities of the draws that matter to it."""

    amount: Formula
    draws: tuple[Distribution, ...]
    limits: Limits


class Reported(NamedTuple):
    given: Region
    cases: tuple[Piece, ...]  # its value, by the types
    patches: tuple[Patch, ...]  # empty unless they add up to the mean for all values of the parameters
    means: tuple[Piece, ...]  # by the parameters
    otherwise: tuple[Patch, ...]  # that add up to the chance of the value zero


def with_reports(game: TypesGame, names: Sequence[str]) -> TypesGame:
    """With only these reports, and without the cases that the others have made."""
    count = len(game.players)
    kept = [*range(count), *(count + game.reports.index(name) for name in names)]

    def stripped(node: Node) -> Node:
        if isinstance(node, End):
            return replace(node, amounts=tuple(node.amounts[i] for i in kept))
        children = list(map(stripped, node.children))
        if not isinstance(node, Split):
            return with_children(node, children)
        alike = {_outline(child): child for child in children}
        if len(alike) == len(children):
            return with_children(node, children)
        cases = (union(x for x, child in zip(node.regions, children) if _outline(child) == key) for key in alike)
        return Split(tuple(map(simplify, cases)), tuple(alike.values())) if len(alike) > 1 else children[0]

    before = game.before_averaging and stripped(game.before_averaging)
    return replace(game, root=stripped(game.root), before_averaging=before, reports=tuple(names))


def _outline(node: Node) -> Hashable:
    if isinstance(node, End):
        return node.amounts
    return (node.types, node.odds) if isinstance(node, Draw) else node.regions, *map(_outline, node.children)


def values_of(game: TypesGame, name: str) -> set[Formula]:
    position = len(game.players) + game.reports.index(name)
    return {node.amounts[position] for node in nodes_from(game.root) if isinstance(node, End)}


def reported(game: TypesGame, name: str, profile: Profile, given: Region) -> Reported:
    """Raises Undecided."""
    position, types = len(game.players) + game.reports.index(name), [draw.variable for draw in game.draws]
    inside = given & supports(game.draws)
    ends = joined_pieces(Piece(end.when, (end.amounts[position],)) for end in plays(game.root, profile, inside))
    cases = tuple(Piece(simplify(when, inside), x) for when, x in ends if with_volume(when, types).cells)
    means = [Piece(simplify(when, given), x) for when, x in joined_pieces(expected(ends, game.draws, given))]
    patches = [list(_patches(case, game.draws, given)) for case in cases if case.values != (ZERO,)]
    whole = tuple(x for own in patches for x in own) if all(patches) else ()
    zero = (x for when, (value,) in cases if not value for x in _patches(Piece(when, (ONE,)), game.draws, given))
    return Reported(given, cases, whole, tuple(means), tuple(zero))


def _patches(case: Piece, draws: Sequence[Distribution], given: Region) -> Iterator[Patch]:
    when, (amount,) = case
    own = tuple(d for d in draws if depends_on(amount, [d.variable]) or region_depends_on(when, [d.variable]))
    if own and not any(draw.cdf[1:] for draw in own):
        types = [draw.variable for draw in own]
        orders = (iterated(with_volume(when & supports(own), types), order, given) for order in (types[::-1], types))
        yield from (Patch(amount, own, limits) for limits in min(filter(None, orders), key=len, default=[]))
