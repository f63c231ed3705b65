"""The supports that an equilibrium may have, by a search that solves each set's own conditions as it goes.

At a set whose beliefs play settles, no action earns more than those in use, if play then goes on as
given. These conditions are polynomials in the probabilities. Unlike the linear programs of `supports`,
they know that the players mix independently, and they stay small with many players or letters.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from symgame.algebra import Formula, Region, Signs, Variable, dot, product, reduced
from symgame.algebra.box import box_around, signs_in_box
from symgame.algebra.systems import SolvedCell, solve_cell
from symgame.model.finite.play import branch_odds
from symgame.model.finite.tree import Decision, InformationSet, Leaf, Tree
from symgame.solve.finite.families import Conditions, in_range, play_on, region_of, unknowns_of
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.supports import Support, Use, played
from symgame.solve.work import Supports, Work

Move: TypeAlias = tuple[InformationSet, int]
MOST_ACTIONS = 5  # each subset of them is tried
MOST_MOVES = 10  # on one path; each may double the terms of a payoff
DOING = "searching the supports"


class _Partial(NamedTuple):
    support: Support
    case: SolvedCell
    waiting: Conditions  # those that involve sets with no support yet: solving them now would only multiply the cases


class _Option(NamedTuple):
    """A support at one set, and what it demands."""

    uses: tuple[Use, ...]
    conditions: Conditions


def suits_local_search(stage: Stage, trembles: bool = False) -> bool:
    """Linear programs do better with two players and few letters, and where a mix may dominate one of many actions."""
    sizes = sorted(len(at.actions) for at in stage.tree.members if len(at.actions) > 1)
    if max(sizes, default=0) > MOST_ACTIONS or max(map(len, _paths(stage.tree))) > MOST_MOVES:
        return False
    moves_twice = any(choice.parent >= stage.tree.player_count for choice in stage.form.choices)
    if trembles and moves_twice and stage.constant_sum is None:
        return True  # the linear programs know nothing of play off the path
    is_wide_table = len(sizes) == len(stage.tree.movers) > 2 and sizes[-2] > 2
    return len(stage.letters) > 2 or (len(stage.tree.movers) > 2 and not is_wide_table)


def _paths(tree: Tree) -> list[frozenset[Move]]:
    """For each node, the moves on the way to it at which there was a choice."""
    paths = [frozenset[Move]()] * len(tree.nodes)
    for position, node in enumerate(tree.nodes):
        for action, child in enumerate(node.children):
            paths[child] = paths[position]
            if isinstance(node, Decision) and len(node.children) > 1:
                paths[child] |= {(node.at, action)}
    return paths


@dataclass
class LocalSearch:
    """With `trembles`, beliefs are consistent: so moves that lead to every node of a set need not be played."""

    stage: Stage
    work: Work
    trembles: bool = False

    def __post_init__(self) -> None:
        self.play = play_on(self.stage.tree.members, {})
        self.unknowns = unknowns_of(self.play)
        self.pending: list[_Partial] = []
        self.postponed: list[tuple[_Partial, list[_Partial]]] = []  # each with its generic branches

    def supports(self) -> Iterator[Support]:
        """Each support once, and last those that only a knife edge allows."""
        sure: Support = {at: (Use.IN,) for at in self.play if len(at.actions) == 1}
        start = self.stage.region & region_of(in_range(self.play))
        self.pending = [_Partial(sure, SolvedCell({}, Region((cell,))), []) for cell in start.cells]
        seen = set()
        for generic in (True,) if self.stage.generic else (True, False):
            while self.pending:
                partial = self.pending[-1]
                if (branches := self._branches(partial, generic)) is not None:
                    self.pending[-1:] = reversed(branches)
                    continue
                self.pending.pop()
                if (key := frozenset(partial.support.items())) not in seen:
                    seen.add(key)
                    yield partial.support
            while self.postponed:
                partial, searched = self.postponed[-1]
                self.pending += [branch for branch in self._solved(partial, None) if branch not in searched]
                self.postponed.pop()

    def unexplored(self) -> list[Supports]:
        """The supports that the search has not yet come to."""
        return [played(partial.support) for partial in (*reversed(self.pending), *(p for p, _ in self.postponed))]

    @cached_property
    def ways(self) -> dict[InformationSet, list[frozenset[Move]]]:
        """For each node of each set, the moves whose probabilities weigh it."""
        tree, paths = self.stage.tree, _paths(self.stage.tree)
        ways = {at: [paths[node] for node in nodes] for at, nodes in tree.members.items()}
        if self.trembles:
            return {at: [path - frozenset.intersection(*own) for path in own] for at, own in ways.items()}
        return ways

    @cached_property
    def values(self) -> dict[InformationSet, list[Formula]]:
        """What each action earns, up to a factor that is positive where play settles the beliefs."""
        tree, odds = self.stage.tree, self.stage.form.odds
        worth: list[tuple[Formula, ...]] = [()] * len(tree.nodes)
        for position, node in reversed(list(enumerate(tree.nodes))):
            if isinstance(node, Leaf):
                worth[position] = node.payoffs
            else:
                columns = zip(*(worth[child] for child in node.children))
                worth[position] = tuple(dot(branch_odds(node, self.play), column) for column in columns)
                self.work.spend(sum(payoff.bulk for payoff in worth[position]) // 200, DOING)
        values = {}
        for at, nodes in tree.members.items():
            weights = [odds[n] * product(self.play[s][a] for s, a in way) for n, way in zip(nodes, self.ways[at])]
            after = zip(*(tree.nodes[node].children for node in nodes))
            earned = [dot(weights, [worth[child][at.player] for child in children]) for children in after]
            values[at] = [(value - earned[-1]) * self.stage.better for value in earned]
        return values

    def _is_weighed(self, at: InformationSet, support: Support) -> bool:
        """Whether play is known to give some node of the set a positive weight."""
        odds, nodes = self.stage.form.odds, self.stage.tree.members[at]
        return any(
            odds[node] and all(s in support and support[s][action] is Use.IN for s, action in way)
            for node, way in zip(nodes, self.ways[at])
        )

    def _unsettled(self, support: Support) -> set[Variable]:
        return set(unknowns_of({at: mix for at, mix in self.play.items() if at not in support}))

    def _options(self, at: InformationSet, case: SolvedCell) -> list[_Option]:
        """The supports at the set that the bounds on single letters do not rule out."""
        box = box_around(case.region)
        values, mix = ([reduced(f.substitute(case.values)) for f in row] for row in (self.values[at], self.play[at]))
        options = []
        for uses in list(itertools.product((Use.IN, Use.OUT), repeat=len(mix)))[:-1]:
            best = values[uses.index(Use.IN)]
            conditions = [(best - v, Signs.EQ if use is Use.IN else Signs.GE) for v, use in zip(values, uses)]
            conditions += [(p, Signs.GT if use is Use.IN else Signs.EQ) for p, use in zip(mix, uses)]
            if all(signs_in_box(formula, box) & signs for formula, signs in conditions):
                options.append(_Option(uses, conditions))
        return options

    def _branches(self, partial: _Partial, generic: bool) -> list[_Partial] | None:
        """The cases at the next set, or None if no set is left."""
        support, case, waiting = partial
        ready = [at for at in self.play if at not in support and self._is_weighed(at, support)]
        if not ready:
            return None
        self.work.spend(1 + len(ready) // 4, DOING)
        options = {at: self._options(at, case) for at in ready}

        unsettled = self._unsettled(support)
        awaited = [unsettled.intersection(formula.variables) for formula, _ in waiting]

        def difficulty(at: InformationSet) -> tuple[int, int, int]:
            """A set with no choice left comes first, and then one that soon lets some conditions be solved."""
            own = {variable for p in self.play[at] for variable in p.variables}
            letters = {v for option in options[at] for formula, _ in option.conditions for v in formula.variables}
            nearest = min((len(others) for others in awaited if own & others), default=len(self.unknowns))
            return min(len(options[at]), 2), nearest + len(letters & unsettled - own), len(letters)

        at = min(ready, key=difficulty)
        branches = []
        for uses, conditions in options[at]:
            wider, skipped = _Partial(support | {at: uses}, case, waiting + conditions), self.work.knife_edges
            branches += (found := list(self._solved(wider, self.work.skip_knife_edge if generic else None)))
            if self.work.knife_edges > skipped and not self.stage.generic:
                self.postponed.append((wider, found))
        return branches

    def _solved(self, partial: _Partial, skip: Callable[[], None] | None) -> Iterator[_Partial]:
        """With the conditions solved that no open set bears on, unless the others then plainly fail."""
        unsettled = self._unsettled(partial.support)
        due = [(f, signs) for f, signs in partial.waiting if unsettled.isdisjoint(f.variables)]
        later = [condition for condition in partial.waiting if condition not in due]
        for cell in (partial.case.region & region_of(due)).cells:
            for case in solve_cell(cell, self.unknowns, self.work.spender(DOING), skip):
                waiting, box = [(reduced(f.substitute(case.values)), s) for f, s in later], box_around(case.region)
                if all(signs_in_box(formula, box) & signs for formula, signs in waiting):
                    values = {v: reduced(value.substitute(case.values)) for v, value in partial.case.values.items()}
                    yield _Partial(partial.support, SolvedCell(values | case.values, case.region), waiting)
