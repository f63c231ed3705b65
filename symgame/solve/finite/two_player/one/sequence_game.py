"""The sequence form (von Stengel 1996) of a stage with at most two movers, as matrices.

Fix one action at each information set, the base. Every realisation plan is then the base plan plus
a multiple of one direction for each other action, so no method here meets an equality constraint.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import add
from typing import TypeAlias

from flint import fmpq

from symgame.algebra import ZERO, Formula, Point, dot, reduced, sign
from symgame.model.finite.sequence_form import Choice
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import Profile
from symgame.solve.finite.stage import Stage

FormulaMatrix: TypeAlias = Sequence[Sequence[Formula]]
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
    cells: dict[tuple[int, int], tuple[Formula, ...]]  # every player's payoff, with the signs as written
    better: int
    forced: Profile  # play at the other players' sets, which have one action each

    def gains(self, side: int) -> FormulaMatrix:
        """What a side maximises, with a row for each of its own sequences."""
        rows = [[ZERO] * self.plans[1 - side].size for _ in range(self.plans[side].size)]
        for pair, cell in self.cells.items():
            rows[pair[side]][pair[1 - side]] = cell[self.players[side]] * self.better
        return rows

    def at(self, point: Point) -> "SequenceGame":
        cells = {pair: tuple(reduced(f.substitute(point)) for f in cell) for pair, cell in self.cells.items()}
        return replace(self, cells=cells)

    def play(self, weights: Sequence[Weights]) -> Profile:
        return {**self.forced, **self.plans[0].behaviour(weights[0]), **self.plans[1].behaviour(weights[1])}

    def expected_payoffs(self, weights: Sequence[Weights]) -> tuple[Formula, ...]:
        rows, columns = weights
        reached = [(rows[i] * columns[j], cell) for (i, j), cell in self.cells.items() if rows[i] and columns[j]]
        chances, cells = zip(*reached)
        return tuple(reduced(dot(chances, payoffs)) for payoffs in zip(*cells))


def sequence_game(stage: Stage) -> SequenceGame:
    form, movers = stage.form, stage.tree.movers
    numbers = [{s: i for i, s in enumerate(form.sequences_of(player))} for player in movers]
    plans = [
        Plans([Choice(c.at, own[c.parent], _renumbered(c.sequences, own)) for c in form.choices_of(player)])
        for player, own in zip(movers, numbers)
    ]
    first, second, *_ = *plans, Plans([]), Plans([])
    cells: dict[tuple[int, int], tuple[Formula, ...]] = {}
    for joint, payoffs in form.payoffs.items():
        row, column, *_ = *(own[joint[player]] for player, own in zip(movers, numbers)), 0, 0
        cells[row, column] = tuple(map(add, cells[row, column], payoffs)) if (row, column) in cells else payoffs
    forced = {at: surely(at, 0) for at in stage.tree.members if at.player not in movers}
    rows, columns, *_ = *movers, 0, 0
    return SequenceGame((rows, columns), (first, second), cells, stage.better, forced)


def _renumbered(sequences: range, numbers: dict[int, int]) -> range:
    return range(numbers[sequences[0]], numbers[sequences[-1]] + 1)
