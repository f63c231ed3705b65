"""The route for a game in which everyone sees nature's draw, and then all choose at once: one table at a time."""

import itertools
from collections.abc import Callable
from dataclasses import replace
from math import prod

from symgame.algebra import Signs, intersection, is_empty, signs_on
from symgame.model.family import Family
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.structure import is_table
from symgame.model.finite.subgames import subgame_roots, subtree
from symgame.model.finite.tree import Chance, FiniteGame, Piece
from symgame.solve.finite.symmetries import Symmetry
from symgame.working.finite.records.results import InState, StatesApart
from symgame.working.finite.search.search_state import TooLong
from symgame.working.finite.search.suppositions import Search
from symgame.working.steps import Begin, Steps, Topic

MOST_STATES = 4
MOST_COMBINATIONS = 100


def state_by_state(
    game: FiniteGame,
    piece: Piece,
    symmetry: Symmetry | None,
    solved: Callable[[FiniteGame, Piece], Steps],
    search: Search,
) -> Steps:
    """Empty for any other game, and where a state may have probability 0."""
    tree, draw = piece.tree, piece.tree.nodes[0]
    if (
        not isinstance(draw, Chance)
        or len(draw.children) > MOST_STATES
        or not {*draw.children} <= {*subgame_roots(tree)}
    ):
        return ()
    tables = [subtree(tree, child, {}) for child in draw.children]
    if not all(map(is_table, tables)) or any(signs_on(odds, piece.when) is not Signs.GT for odds in draw.odds):
        return ()
    if symmetry and any(symmetry.originals[at][0] not in table.members for table in tables for at in table.members):
        return ()
    steps = []
    before, found = search.found, []
    for label, table in zip(tree.branches(0), tables):
        search.found, own = [], Piece(piece.when, table)
        steps.append(InState(label, solved(replace(game, pieces=(own,)), own)))
        found.append(search.found)
    if prod(map(len, found)) > MOST_COMBINATIONS:
        raise TooLong
    search.found = [*before, *filter(None, (_combined(parts, piece) for parts in itertools.product(*found)))]
    return (Begin(Topic.STATES), StatesApart(tuple(steps)))


def _combined(parts: tuple[Family, ...], piece: Piece) -> Family | None:
    when = intersection(part.when for part in parts)
    play = {at: mix for part in parts for at, mix in part.play.items()}
    free = tuple(letter for part in parts for letter in part.free)
    return None if is_empty(when) else Family(when, free, play, expected_payoffs(piece.tree, play))
