"""Sorts the pure Nash equilibria of a small tree into the perfect Bayesian ones and those that no belief supports."""

from math import prod
from typing import NamedTuple

from symgame.algebra import Formula, Signs, intersection, is_empty, where
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.strategic_form import strategic_form, strategy_count, surely
from symgame.model.finite.structure import has_chance
from symgame.model.finite.tree import FiniteGame, Profile
from symgame.solve.answers import Equilibria
from symgame.working.finite.records.payoff_tables import Cell, Marks
from symgame.working.finite.search.search_state import mover_at
from symgame.working.finite.table_methods.marking import marked
from symgame.working.finite.table_methods.matrices import payoff_table
from symgame.working.finite.threats import Change, contrast

MOST_CELLS = 16


class Blunder(NamedTuple):
    """A move that is worse than another at every node of its information set."""

    change: Change
    payoffs: tuple[tuple[Formula, Formula], ...]  # from the better move and the planned one, at each node


class Judged(NamedTuple):
    cell: Cell
    is_subgame_perfect: bool
    blunder: Blunder | None  # None if it is perfect Bayesian


def judged_nash(answer: Equilibria) -> tuple[Marks, list[Judged]] | None:
    """For a game of numbers in which each player moves once. None unless each verdict has a plain reason."""
    game, tree = answer.game, answer.game.shape
    if game.parameters or has_chance(tree) or any(at.index for at in tree.members):
        return None
    if len(tree.movers) < len(game.players) or prod(strategy_count(tree, p) for p in tree.movers) > MOST_CELLS:
        return None
    form = strategic_form(tree)
    table = payoff_table(game.players, form)
    marks, pure = marked(table, table.everything, game.better, game.domain)
    imperfect = {nash.cell for nash in found.equilibria if nash.threats} if (found := contrast(game)) else set()
    rows = []
    for cell, _ in pure.cells:
        play = {at: surely(at, own[i][0] or 0) for (at,), own, i in zip(form.sets, form.strategies, cell)}
        blunder = _blunder(game, play)
        if blunder is None and not _is_listed(play, answer):
            return None
        rows.append(Judged(cell, cell not in imperfect, blunder))
    return marks, rows


def _is_listed(play: Profile, answer: Equilibria) -> bool:
    gaps = ((f.when, [x - y for at in play for x, y in zip(f.play[at], play[at])]) for f in answer.families)
    return any(not is_empty(when & intersection(where(gap, Signs.EQ) for gap in own)) for when, own in gaps)


def _blunder(game: FiniteGame, play: Profile) -> Blunder | None:
    tree = game.shape
    for at, nodes in tree.members.items():
        worth = [[expected_payoffs(tree, play, child)[at.player] for child in tree.nodes[n].children] for n in nodes]
        planned = play[at].index(Formula(1))
        for better, name in enumerate(at.actions):
            pairs = tuple((row[better], row[planned]) for row in worth)
            if all(((new - old).number or 0) * game.better > 0 for new, old in pairs):
                return Blunder(Change(mover_at(game, at), at.actions[planned], name), pairs)
    return None
