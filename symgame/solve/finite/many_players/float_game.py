"""A stage at one point of its parameters, in floats: what each action is worth against a profile."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from symgame.algebra import Point
from symgame.algebra.roots import close_fraction
from symgame.model.finite.sequence_form import SequenceForm
from symgame.solve.finite.stage import Stage
from symgame.solve.work import Work

Array: TypeAlias = NDArray[Any]
GUESSING = "guessing a support"


@dataclass(frozen=True, eq=False)
class FloatGame:
    """A profile has a row for each sequence, with the probability of its last action. Its columns are separate."""

    form: SequenceForm
    joints: Array  # a row for each player, and a column for each joint sequence that ends the game
    payoffs: Array  # in the same shape; each player's largest is 1 in size
    work: Work

    @cached_property
    def siblings(self) -> Array:
        """A row for each choice, with a 1 for each of its sequences."""
        sequences = range(len(self.form.followers))
        return np.array([[float(s in choice.sequences) for s in sequences] for choice in self.form.choices])

    def values(self, profile: Array) -> Array:
        """For each sequence, what its player gains from there on, weighted by nature's and the others' play."""
        size, columns = profile.shape
        self.work.spend(1 + (self.joints.size * len(self.joints) + size * size) * columns // 200_000, GUESSING)
        weights = np.ones_like(profile)
        for choice in self.form.choices:
            own = slice(choice.sequences.start, choice.sequences.stop)
            weights[own] = weights[choice.parent] * profile[own]
        values, played = np.zeros_like(profile), weights[self.joints]
        for player, (sequences, payoffs) in enumerate(zip(self.joints, self.payoffs)):
            np.add.at(values, sequences, payoffs[:, None] * np.delete(played, player, axis=0).prod(axis=0))
        for choice in reversed(self.form.choices):
            own = slice(choice.sequences.start, choice.sequences.stop)
            values[choice.parent] += (profile[own] * values[own]).sum(axis=0)
        return values

    def regrets(self, profile: Array) -> Array:
        """How much less each action is worth than the mix at its set."""
        values = self.values(profile)
        values[: len(self.joints)] = 0
        regrets: Array = self.siblings.T @ (self.siblings @ (profile * values)) - values
        return regrets


def float_game(stage: Stage, point: Point, work: Work) -> FloatGame:
    cells = stage.form.payoffs
    work.spend(len(cells) // 100, GUESSING)
    exact = {f: close_fraction(f.substitute(point)) for f in {payoff for row in cells.values() for payoff in row}}
    payoffs = []
    for own in zip(*cells.values()):
        largest = max(abs(exact[payoff]) for payoff in own) or 1
        payoffs.append([float(exact[payoff] / largest) * stage.better for payoff in own])
    return FloatGame(stage.form, np.array(list(cells)).T, np.array(payoffs), work)


def with_jacobian(function: Callable[[Array], Array], point: Array) -> tuple[Array, Array]:
    """By complex steps, which lose no digits to cancellation."""
    step = 1e-30
    values = function(point[:, None] + 1j * step * np.eye(len(point)))
    return values[:, 0].real, values.imag / step
