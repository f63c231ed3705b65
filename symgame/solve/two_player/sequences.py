"""The sequence form of a stage with at most two movers, as matrices.

Fix one action at each information set, the base. Every realisation plan is then the base plan plus
a multiple of one direction for each other action, so no method here meets an equality constraint.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from flint import fmpq

from symgame.algebra import ZERO, Formula, Point, dot, reduced, sign
from symgame.model.game import Decision, InformationSet, Leaf, Profile, Tree
from symgame.model.sequence import Choice
from symgame.model.strategic import surely
from symgame.solve.stage import Stage

Matrix: TypeAlias = Sequence[Sequence[Formula]]
Weights: TypeAlias = list[Formula]  # a realisation plan: for each sequence, the chance that its player makes its moves
Direction: TypeAlias = dict[int, int]  # the sequences whose weights rise (1) or fall (-1)


def fraction(formula: Formula) -> fmpq:
    assert formula.number is not None
    return formula.number


@dataclass(frozen=True)
class Plans:
    """One player's choices, parents first. Sequences are counted from 0, the empty one."""

    choices: Sequence[Choice]

    @cached_property
    def size(self) -> int:
        return 1 + sum(len(choice.sequences) for choice in self.choices)

    @cached_property
    def followers(self) -> list[list[Choice]]:
        followers: list[list[Choice]] = [[] for _ in range(self.size)]
        for choice in self.choices:
            followers[choice.parent].append(choice)
        return followers

    def directions(self, among: Collection[int]) -> dict[int, Direction]:
        """The base plan, under 0, and a direction for each other sequence among these. The first ones are the base."""
        base = {c.at: next((s for s in c.sequences if s in among), c.sequences[0]) for c in self.choices}

        def onwards(sequence: int, step: int) -> Direction:
            sequences = [sequence]
            for earlier in sequences:
                sequences += [base[choice.at] for choice in self.followers[earlier]]
            return dict.fromkeys(sequences, step)

        directions = {0: onwards(0, 1)}
        for choice in self.choices:
            others = [sequence for sequence in choice.sequences if sequence in among][1:]
            directions |= {sequence: onwards(sequence, 1) | onwards(base[choice.at], -1) for sequence in others}
        return directions

    def behaviour(self, weights: Weights) -> Profile:
        """The behaviour strategy of a plan. A set that it never reaches gets its first action."""
        return {
            choice.at: tuple(reduced(weights[s] / reach) if weights[s] else ZERO for s in choice.sequences)
            if (sign(reach) if reach.is_constant else reach)
            else surely(choice.at, 0)
            for choice in self.choices
            for reach in [weights[choice.parent]]
        }


@dataclass(frozen=True)
class SequenceGame:
    """Side 0 has the rows and side 1 the columns. A side that never moves has only the empty sequence."""

    players: tuple[int, int]
    plans: tuple[Plans, Plans]
    payoffs: tuple[Matrix, ...]  # for every player of the stage, with the signs as written
    better: int
    forced: Profile  # play at the other players' sets, which have one action each

    def gains(self, side: int) -> Matrix:
        """What a side maximises, with a row for each of its own sequences."""
        matrix = self.payoffs[self.players[side]]
        rows = list(zip(*matrix)) if side else matrix
        return rows if self.better > 0 else [[-entry for entry in row] for row in rows]

    def at(self, point: Point) -> "SequenceGame":
        def put(matrix: Matrix) -> Matrix:
            return [[reduced(f.substitute(point)) if f.variables else f for f in row] for row in matrix]

        return replace(self, payoffs=tuple(map(put, self.payoffs)))

    def play(self, weights: Sequence[Weights]) -> Profile:
        return {**self.forced, **self.plans[0].behaviour(weights[0]), **self.plans[1].behaviour(weights[1])}

    def expected_payoffs(self, weights: Sequence[Weights]) -> tuple[Formula, ...]:
        rows, columns = weights
        return tuple(
            reduced(dot(rows, [dot(row, columns) if weight else ZERO for weight, row in zip(rows, matrix)]))
            for matrix in self.payoffs
        )


def sequence_game(stage: Stage) -> SequenceGame:
    if (table := table_of(stage.tree)) is not None:
        sets, cells = table
        first, second = (Plans([Choice(at, 0, range(1, 1 + len(at.actions)))]) for at in sets)
        payoffs = tuple(
            [[ZERO] * second.size, *([ZERO, *(cell[player] for cell in row)] for row in cells)]
            for player in range(stage.tree.player_count)
        )
        return SequenceGame((sets[0].player, sets[1].player), (first, second), payoffs, stage.better, {})
    form, movers = stage.form, stage.tree.movers
    numbers = [{s: i for i, s in enumerate(form.sequences_of(player))} for player in movers]
    plans = [
        Plans([Choice(c.at, own[c.parent], _renumbered(c.sequences, own)) for c in form.choices_of(player)])
        for player, own in zip(movers, numbers)
    ]
    first, second, *_ = *plans, Plans([]), Plans([])
    matrices = [[[ZERO] * second.size for _ in range(first.size)] for _ in range(stage.tree.player_count)]
    for joint, entries in form.payoffs.items():
        row, column, *_ = *(own[joint[player]] for player, own in zip(movers, numbers)), 0, 0
        for matrix, entry in zip(matrices, entries):
            matrix[row][column] = matrix[row][column] + entry if matrix[row][column] is not ZERO else entry
    forced = {at: surely(at, 0) for at in stage.tree.members if at.player not in movers}
    rows, columns, *_ = *movers, 0, 0
    return SequenceGame((rows, columns), (first, second), tuple(matrices), stage.better, forced)


def _renumbered(sequences: range, numbers: dict[int, int]) -> range:
    return range(numbers[sequences[0]], numbers[sequences[-1]] + 1)


def table_of(tree: Tree) -> tuple[tuple[InformationSet, InformationSet], list[list[tuple[Formula, ...]]]] | None:
    """The two sets and the rows of cells, if the tree is nothing but a table."""
    root, second = tree.nodes[0], tree.nodes[min(1, len(tree.nodes) - 1)]
    if not isinstance(root, Decision) or not isinstance(second, Decision) or root.at.player == second.at.player:
        return None
    width = len(second.children)
    if len(tree.nodes) != 1 + len(root.children) * (1 + width):
        return None
    if not all(isinstance(node := tree.nodes[child], Decision) and node.at == second.at for child in root.children):
        return None
    rows = (tree.nodes[child + 1 : child + 1 + width] for child in root.children)
    return (root.at, second.at), [[node.payoffs for node in row if isinstance(node, Leaf)] for row in rows]
