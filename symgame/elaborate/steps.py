"""The rules as a flat list of steps. Each names the position of what follows it, so running them needs no recursion."""

from dataclasses import dataclass
from typing import TypeAlias

from symgame.diagnostics import Place
from symgame.elaborate.scope import Compute, Evaluate, Test
from symgame.model.game import Leaf
from symgame.syntax import tree

END = -1  # the position after the last statement
NATURE = -1

Target: TypeAlias = int | Leaf  # a step, or payoffs that are the same in every play


@dataclass(slots=True, eq=False, repr=False)
class Step:
    place: Place
    next: int
    cost: int


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Range:
    low: Compute
    high: Compute
    step: Compute | None
    place: Place


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Single:
    value: Evaluate
    written: str | None  # its label, if its value may depend on the parameters
    place: Place


Options: TypeAlias = list[Range | Single]
Odds: TypeAlias = list[tuple[Compute, Place]]


@dataclass(slots=True, eq=False, repr=False)
class Turn(Step):
    """A move of either kind."""

    mover: int
    at: str | None
    watchers: tuple[int, ...]  # with the mover
    at_once: bool  # part of a table or of `simultaneously`
    odds: Odds  # empty if the branches are equally likely, or are a player's


@dataclass(slots=True, eq=False, repr=False)
class Move(Turn):
    labels: tuple[str, ...]
    targets: list[Target]
    places: list[Place]  # of the branches; empty in a table, where every branch ends the play


@dataclass(slots=True, eq=False, repr=False)
class Pick(Turn):
    name: str
    options: Options
    fixed: bool  # the options are the same in every play


@dataclass(slots=True, eq=False, repr=False)
class PickNumber(Turn):
    """A pick from an interval. An infinite end is None."""

    name: str
    ends: tuple[Compute | None, Compute | None]
    closed: tuple[bool, bool]
    written: Place


@dataclass(slots=True, eq=False, repr=False)
class DrawNumber(Step):
    """Nature's draw from a continuous distribution. An infinite end is None."""

    name: str
    watchers: tuple[int, ...]
    ends: tuple[Compute | None, Compute | None]
    cdf: Compute | None  # None for a uniform one
    written: Place
    cdf_place: Place


@dataclass(slots=True, eq=False, repr=False)
class Reveal(Step):
    """The end of `simultaneously`."""


@dataclass(slots=True, eq=False, repr=False)
class Pay(Step):
    values: list[Compute]


@dataclass(slots=True, eq=False, repr=False)
class Gain(Step):
    values: list[Compute]


@dataclass(slots=True, eq=False, repr=False)
class Report(Step):
    name: str
    value: Compute


@dataclass(slots=True, eq=False, repr=False)
class Shuffle(Step):
    suits: list[tuple[Compute, Place, Range | Single]]


@dataclass(slots=True, eq=False, repr=False)
class Deal(Step):
    name: str


@dataclass(slots=True, eq=False, repr=False)
class Show(Step):
    value: Evaluate
    watchers: tuple[int, ...]
    written: str
    dealt: bool


@dataclass(slots=True, eq=False, repr=False)
class Swap(Step):
    names: tuple[tree.Word, tree.Word]


@dataclass(slots=True, eq=False, repr=False)
class Let(Step):
    name: str
    value: Evaluate


@dataclass(slots=True, eq=False, repr=False)
class Skip(Step):
    pass


@dataclass(slots=True, eq=False, repr=False)
class Pause(Step):
    """The boundary before or after a round. A walk ends here, and another starts for each state that is handed on."""

    statement: tree.Rounds


@dataclass(slots=True, eq=False, repr=False)
class Choose(Step):
    """`if`, `elif` and `else`. Where no test holds, play goes on at `next`, which is the `else` if there is one."""

    arms: list[tuple[Test, int]]
    statement: tree.If


@dataclass(slots=True, eq=False, repr=False)
class Enter(Step):
    """The start of a loop. `next` is its `Repeat`."""

    options: Options
    statement: tree.Loop


@dataclass(slots=True, eq=False, repr=False)
class Repeat(Step):
    name: str
    body: int
