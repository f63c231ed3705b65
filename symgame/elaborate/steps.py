"""The rules as a flat list of steps. Each names the position of what follows it, so running them needs no recursion."""

from dataclasses import dataclass
from typing import TypeAlias

from symgame.diagnostics import Place
from symgame.elaborate.formulas import Compute, Evaluate, Test
from symgame.model.game import Leaf
from symgame.syntax import tree

END = -1  # the position after the last statement
NATURE = -1

Target: TypeAlias = int | Leaf  # a step, or payoffs that are the same in every play


@dataclass(slots=True)
class Step:
    place: Place
    next: int
    cost: int


@dataclass(frozen=True, slots=True)
class Range:
    low: Compute
    high: Compute
    step: Compute | None
    place: Place


@dataclass(frozen=True, slots=True)
class Single:
    value: Evaluate
    written: str | None  # its label, if its value may depend on the parameters
    place: Place


Options: TypeAlias = list[Range | Single]
Odds: TypeAlias = list[tuple[Compute, Place]]


@dataclass(slots=True)
class Turn(Step):
    """A move of either kind."""

    mover: int
    at: str | None
    watchers: tuple[int, ...]  # with the mover
    at_once: bool  # part of a table or of `simultaneously`
    odds: Odds  # empty if the branches are equally likely, or are a player's


@dataclass(slots=True)
class Move(Turn):
    labels: tuple[str, ...]
    targets: list[Target]
    places: list[Place]  # of the branches; empty in a table, where every branch ends the play


@dataclass(slots=True)
class Pick(Turn):
    name: str
    options: Options
    fixed: bool  # the options are the same in every play


@dataclass(slots=True)
class Reveal(Step):
    """The end of `simultaneously`."""


@dataclass(slots=True)
class Pay(Step):
    values: list[Compute]


@dataclass(slots=True)
class Shuffle(Step):
    suits: list[tuple[Compute, Place, Range | Single]]


@dataclass(slots=True)
class Deal(Step):
    name: str


@dataclass(slots=True)
class Show(Step):
    value: Evaluate
    watchers: tuple[int, ...]
    written: str
    dealt: bool


@dataclass(slots=True)
class Swap(Step):
    names: tuple[tree.Word, tree.Word]


@dataclass(slots=True)
class Let(Step):
    name: str
    value: Evaluate


@dataclass(slots=True)
class Skip(Step):
    pass


@dataclass(slots=True)
class Choose(Step):
    """`if`, `elif` and `else`. Where no test holds, play goes on at `next`, which is the `else` if there is one."""

    arms: list[tuple[Test, int]]
    statement: tree.If


@dataclass(slots=True)
class Enter(Step):
    """The start of a loop. `next` is its `Repeat`."""

    options: Options
    statement: tree.Loop


@dataclass(slots=True)
class Repeat(Step):
    name: str
    body: int
