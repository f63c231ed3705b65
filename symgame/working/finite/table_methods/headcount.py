"""Recognises a table in which three or more alike players each choose between the same two actions."""

from symgame.algebra import Formula
from symgame.model.finite.strategic_form import reduced_form
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame, Tree
from symgame.working.finite.records.headcounts import Headcount

MOST_PLAYERS = 8


def headcount(game: FiniteGame, tree: Tree) -> Headcount | None:
    size, actions = len(game.players), {at.actions for at in tree.members}
    if not (3 <= size == len(tree.members) <= MOST_PLAYERS and list(map(len, actions)) == [2] and is_table(tree)):
        return None
    form = reduced_form(tree)
    paid: dict[tuple[int, int], Formula] = {}
    for cell, payoffs in zip(form.profiles(), form.cells):
        for own, payoff in zip(cell, payoffs):
            if paid.setdefault((cell.count(0) - (own == 0), own), payoff) != payoff:
                return None
    return Headcount(actions.pop(), tuple((paid[k, 0], paid[k, 1]) for k in range(size)), game.better)
