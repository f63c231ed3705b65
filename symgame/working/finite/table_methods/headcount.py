"""Recognises a table in which three or more alike players each choose among the same actions."""

from symgame.algebra import Formula
from symgame.model.finite.strategic_form import reduced_form
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame, Tree
from symgame.working.finite.records.headcounts import Headcount

MOST_PLAYERS = 8
Counts = tuple[int, ...]  # how many play each action


def payoffs_by_counts(game: FiniteGame, tree: Tree) -> dict[tuple[Counts, int], Formula] | None:
    """What each action pays one who plays it, if that depends on the counts alone."""
    size, actions = len(game.players), {at.actions for at in tree.members}
    if not (3 <= size == len(tree.members) <= MOST_PLAYERS and len(actions) == 1 and is_table(tree)):
        return None
    form, choices = reduced_form(tree), range(len(actions.pop()))
    paid: dict[tuple[Counts, int], Formula] = {}
    for cell, payoffs in zip(form.profiles(), form.cells):
        counts = tuple(map(cell.count, choices))
        if any(paid.setdefault((counts, own), payoff) != payoff for own, payoff in zip(cell, payoffs)):
            return None
    return paid


def headcount(game: FiniteGame, tree: Tree) -> Headcount | None:
    """For two actions."""
    if {len(at.actions) for at in tree.members} != {2} or not (paid := payoffs_by_counts(game, tree)):
        return None
    size = len(game.players)
    payoffs = tuple((paid[(k + 1, size - k - 1), 0], paid[(k, size - k), 1]) for k in range(size))
    return Headcount(next(iter(tree.members)).actions, payoffs, game.better)
