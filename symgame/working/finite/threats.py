"""Sorts the pure Nash equilibria of a tree into the subgame-perfect ones and those that rest on an empty threat.

A profile is subgame-perfect unless someone gains by a change inside a subgame. The subgames are tried from the last
back, so the change that is found is one that backward induction would make.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import NamedTuple

from symgame.algebra import Region, Signs, implies, is_empty, pruned, simplify, where
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.strategic_form import StrategicForm, strategic_form, strategy_count, surely
from symgame.model.finite.subgames import dealt_regions, subgame_roots
from symgame.model.finite.tree import Decision, FiniteGame, InformationSet, Profile, Tree
from symgame.working.claims import Fact, Relation
from symgame.working.finite.records.payoff_tables import Cell, Marks, PayoffTable
from symgame.working.finite.search.search_state import mover_at
from symgame.working.finite.table_methods.marking import marked, planned
from symgame.working.finite.table_methods.matrices import payoff_table, switched
from symgame.working.steps import Mover, Steps

MOST_CELLS = 1_024
MOST_SETS = 5  # of one player; longer strategies cannot be read


class Change(NamedTuple):
    mover: Mover
    planned: str
    better: str


@dataclass(frozen=True)
class Threat:
    """Where `when` holds, one player would rather make these changes, once the moves in `after` were made."""

    when: Region
    after: tuple[str, ...]
    changes: tuple[Change, ...]
    against: tuple[tuple[str, str], ...]  # each other player and move that play meets in that subgame
    gain: Fact  # the payoff with the changes, against that without
    deterred: tuple[Change, ...]  # the fewest changes by which another player would then gain, if there are any
    is_alone: bool  # no one else moves before the next subgame begins


@dataclass(frozen=True)
class NashCell:
    cell: Cell
    when: Region
    perfect: Region  # the part of `when` that no threat covers
    threats: tuple[Threat, ...]


@dataclass(frozen=True)
class Contrast:
    strategies: Steps
    marks: Marks
    equilibria: tuple[NashCell, ...]


def contrast(game: FiniteGame) -> Contrast | None:
    """None unless several players move in a small tree that has a proper subgame."""
    tree, players = game.shape, range(len(game.players))
    if len(game.pieces) > 1 or len(tree.movers) < 2 or prod(strategy_count(tree, p) for p in players) > MOST_CELLS:
        return None
    if not any(subgame_roots(tree)) or not all(implies(game.domain, dealt) for dealt in set(dealt_regions(tree))):
        return None
    if any(at.index >= MOST_SETS for at in tree.members):
        return None
    form = strategic_form(tree)
    table = payoff_table(game.players, form)
    table = replace(table, strategies=tuple(map(_with_slashes, table.strategies, form.sets)))
    marks, pure = marked(table, table.everything, game.better, game.domain)
    found = tuple(_tested(game, form, table, cell, when) for cell, when in pure.cells)
    return Contrast(planned(game, tree, form), marks, found)


def _with_slashes(names: Sequence[str], sets: Sequence[InformationSet]) -> tuple[str, ...]:
    """As the rest of the notes name them: F/H/K, and not FHK."""
    return tuple("/".join(name) if "/" not in name and sets[1:] else name for name in names)


def _tested(game: FiniteGame, form: StrategicForm, table: PayoffTable, cell: Cell, when: Region) -> NashCell:
    """With threats that cover all that is not subgame-perfect, and among them one that deters, if any does."""
    tree, plan, threats = game.shape, _plan(form, cell), list[Threat]()
    whole = left = when & game.domain
    faults: list[int] = []  # the roots of the subgames in which someone would change
    for root, player, changes, is_alone in _changes_in_subgames(game, plan):
        new, old = (expected_payoffs(tree, _surely(p), root)[player] for p in (plan | changes, plan))
        gain = Relation(new, Signs.of(game.better), old)
        if is_empty(gains := whole & gain.region):
            continue
        own = form.strategies[player].index(tuple((plan | changes)[at] for at in form.sets[player]))
        # A move that is bad only because of a later mistake is no empty threat.
        is_own_fault = not any(_leads_to(tree, p, root, later) for later in faults for p in (plan, plan | changes))
        faults.append(root)
        others = _deviations(game, form, table, switched(cell, player, own), player, gains)
        deterred = min(others, key=len, default=()) if is_alone and is_own_fault else ()
        if not deterred and is_empty(left & gains):
            continue
        threats.append(
            Threat(
                simplify(gains, game.domain),
                tuple(tree.branches(node)[branch] for node, branch in tree.path(root)),
                tuple(Change(mover_at(game, at), at.actions[plan[at]], at.actions[i]) for at, i in changes.items()),
                tuple(dict.fromkeys(_moves_of_others(game, (plan, plan | changes), root, player))),
                Fact(gains, gain),
                deterred,
                is_alone,
            )
        )
        left = pruned(left & where(gain.gap, gain.signs.complement))
        if not left.cells and any(threat.deterred for threat in threats):
            break
    return NashCell(cell, when, simplify(left, game.domain), _widest(threats, whole))


def _widest(threats: Sequence[Threat], within: Region) -> tuple[Threat, ...]:
    """Without a change that shows less than another of the same move does."""

    def is_narrower(own: Threat, other: Threat) -> bool:
        if own.after != other.after or own.changes[0].mover != other.changes[0].mover:
            return False
        return implies(own.when & within, other.when) and not implies(other.when & within, own.when)

    return tuple(own for own in threats if not any(is_narrower(own, other) for other in threats))


def _leads_to(tree: Tree, plan: dict[InformationSet, int], root: int, later: int) -> bool:
    steps = ((tree.nodes[node], branch) for node, branch in tree.path(later) if node >= root)
    return root < later < tree.ends[root] and all(plan[n.at] == i for n, i in steps if isinstance(n, Decision))


def _plan(form: StrategicForm, cell: Cell) -> dict[InformationSet, int]:
    chosen = (zip(sets, strategies[i]) for sets, strategies, i in zip(form.sets, form.strategies, cell))
    return {at: action or 0 for own in chosen for at, action in own}


def _surely(plan: dict[InformationSet, int]) -> Profile:
    return {at: surely(at, action) for at, action in plan.items()}


def _moves_of_others(
    game: FiniteGame, plans: Iterable[dict[InformationSet, int]], root: int, player: int
) -> Iterator[tuple[str, str]]:
    for plan in plans:
        node = game.shape.nodes[root]
        while isinstance(node, Decision):
            if node.at.player != player:
                yield game.players[node.at.player], node.at.actions[plan[node.at]]
            node = game.shape.nodes[node.children[plan[node.at]]]


def _changes_in_subgames(
    game: FiniteGame, plan: dict[InformationSet, int]
) -> Iterator[tuple[int, int, dict[InformationSet, int], bool]]:
    """A proper subgame's root, a player, new actions at sets in no smaller subgame, and whether it moves alone."""
    tree, tried = game.shape, set[InformationSet]()
    for root in filter(None, reversed(subgame_roots(tree))):
        stage = sorted({at for at, nodes in tree.members.items() if root <= nodes[0] < tree.ends[root]} - tried)
        for player, group in itertools.groupby(stage, key=lambda at: at.player):
            sets = list(group)
            choices = itertools.product(*(range(len(at.actions)) for at in sets))
            changes = ({at: i for at, i in zip(sets, actions) if i != plan[at]} for actions in choices)
            yield from ((root, player, change, sets == stage) for change in sorted(filter(None, changes), key=len))
        tried.update(stage)


def _deviations(
    game: FiniteGame, form: StrategicForm, table: PayoffTable, cell: Cell, threatener: int, region: Region
) -> Iterator[tuple[Change, ...]]:
    """The other players' changes that pay more than the cell, all over the region."""
    plan = _plan(form, cell)
    for player, names in enumerate(table.strategies):
        for other in (switched(cell, player, i) for i in range(len(names)) if player != threatener):
            gain = table.payoffs[other][player] - table.payoffs[cell][player]
            if implies(region, where(gain, Signs.of(game.better))):
                changed = ((at, i) for at, i in _plan(form, other).items() if i != plan[at])
                yield tuple(Change(mover_at(game, at), at.actions[plan[at]], at.actions[i]) for at, i in changed)
