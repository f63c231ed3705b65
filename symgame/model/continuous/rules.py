"""The rules of a game with intervals, as nested nodes.

A pick from an interval has one successor, in whose formulas its letter stands. Every formula is smooth: where a payoff
jumps or kinks, the rules divide into cases.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from symgame.algebra import ONE, Formula, Region, Signs, Variable, intersection, where
from symgame.calculus.distributions import Distribution
from symgame.calculus.functions import substitute
from symgame.calculus.signs import holds
from symgame.diagnostics import Place, mistake
from symgame.model.ending import Ending
from symgame.model.ending import Value as Value
from symgame.model.family import Family
from symgame.model.form import GRID, Form
from symgame.model.game import Game
from symgame.model.measures import Measure, Role
from symgame.syntax.tree import Statement


class Interval(NamedTuple):
    """None is an infinite end."""

    low: Formula | None
    high: Formula | None
    includes_low: bool
    includes_high: bool

    def around(self, value: Formula) -> Region:
        """Where the value lies in the interval."""
        ends = ((self.low, self.includes_low, Signs.GT), (self.high, self.includes_high, Signs.LT))
        return intersection(
            holds(value - end, signs.either(Signs.EQ) if closed else signs)
            for end, closed, signs in ends
            if end is not None
        )

    def substitute(self, values: Mapping[Variable, Formula]) -> Interval:
        low, high = (end and substitute(end, values) for end in (self.low, self.high))
        return self._replace(low=low, high=high)


class Type(NamedTuple):
    """A move of nature, as one who has seen it knows it."""

    name: str  # empty if the result has no name
    label: str
    value: Value


@dataclass(frozen=True, order=True)
class Choice:
    """An information set. The variable is the number picked or, among labels, the position of the one chosen."""

    index: int  # in the order of play
    player: int = field(compare=False)
    name: str = field(compare=False)  # of the pick, or of the player if it has none
    variable: Variable = field(compare=False)
    labels: tuple[str, ...] = field(compare=False)  # empty for an interval
    values: tuple[Value, ...] = field(compare=False)  # what each label stands for
    seen: frozenset[Variable] = field(compare=False)  # the earlier picked or drawn numbers that the mover knows
    types: tuple[Type, ...] = field(compare=False)
    knowledge: str = field(compare=False)  # the name of the set, such as "after enter"
    place: Place | None = field(compare=False)
    copies: Variable | None = field(default=None, compare=False)  # for the rest of a group, a member's pick


@dataclass(frozen=True, eq=False)
class End:
    amounts: tuple[Formula, ...]  # each player's payoff, and then each report
    children: tuple[Node, ...] = ()
    place: Place | None = None  # of the line that gives the payoffs
    names: Mapping[str, Value] = field(default_factory=dict)  # with the values that they have there
    ending: Ending | None = field(default=None, kw_only=True)  # in a round of a repeated game


@dataclass(frozen=True, eq=False)
class Pick:
    choice: Choice
    interval: Interval
    children: tuple[Node]

    @property
    def regions(self) -> tuple[Region, ...]:
        return (self.interval.around(Formula(self.choice.variable)),)


@dataclass(frozen=True, eq=False)
class Move:
    """A choice among labels."""

    choice: Choice
    children: tuple[Node, ...]

    @property
    def regions(self) -> tuple[Region, ...]:
        return tuple(where(Formula(self.choice.variable) - i, Signs.EQ) for i in range(len(self.children)))


@dataclass(frozen=True, eq=False)
class Draw:
    """A move of nature."""

    types: tuple[Type, ...]
    odds: tuple[Formula, ...]
    children: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Split:
    """Cases in the parameters and the earlier picks. They do not overlap, and one of them holds."""

    regions: tuple[Region, ...]
    children: tuple[Node, ...]


Node: TypeAlias = End | Pick | Move | Draw | Split


@dataclass(frozen=True, kw_only=True)
class ContinuousGame(Game):
    form = Form.CONTINUOUS

    root: Node
    # Nature's draws from continuous distributions. They are independent, so they have no nodes: their letters stand in
    # the formulas, and in `seen`. One that nobody sees is replaced by expected values.
    draws: tuple[Distribution, ...] = ()
    before_averaging: Node | None = field(default=None, compare=False, repr=False)  # the root, with such draws left in
    statements: Sequence[Statement] = field(default=(), compare=False, repr=False)  # for formulas as they were typed

    @property
    def copies(self) -> dict[Variable, Formula]:
        """For each pick of the others in a group, the member's pick that it equals."""
        return {}

    @property
    def choices(self) -> list[Choice]:
        return choices_from(self.root)

    @property
    def letters(self) -> tuple[str, ...]:
        return (*super().letters, *(choice.variable.name for choice in self.choices if not choice.labels))

    def measures(self, family: Family[Choice]) -> list[Measure]:
        found = []
        for choice, (action,) in sorted(family.play.items()):
            if choice.labels:
                knowing = f" ({choice.knowledge})" if choice.types else ""
                label = choice.labels[int(action.number or 0)]
                found.append(Measure(Role.CHANCE, label, ONE, self.players[choice.player] + knowing))
            else:
                found.append(Measure(Role.ACTION, choice.variable.name, action))
        return [*found, *super().measures(family)]

    def action_labels(self, player: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys(label for c in self.choices if c.player == player for label in c.labels))

    def check_is_finite(self, file: str) -> None:
        places = (choice.place for choice in self.choices if not choice.labels)
        line = next((f" on line {place.line}" for place in places if place), "")
        raise mistake(f"{file} cannot hold the interval{line}", hint=f"write a .game file, or {GRID}")

    def endings(self) -> Iterator[Ending]:
        return (node.ending for node in nodes_from(self.root) if isinstance(node, End) and node.ending)

    def with_payoffs(self, payoffs: Callable[[Ending], tuple[Formula, ...]], within: Region) -> ContinuousGame:
        def changed(node: Node) -> Node:
            if not isinstance(node, End):
                return with_children(node, map(changed, node.children))
            assert node.ending is not None
            return replace(node, amounts=(*payoffs(node.ending), *node.amounts[len(self.players) :]))

        return replace(self, domain=self.domain & within, root=changed(self.root))


def nodes_from(root: Node) -> Iterator[Node]:
    """In depth-first order."""
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.children)


def choices_from(root: Node) -> list[Choice]:
    return sorted({node.choice for node in nodes_from(root) if isinstance(node, Pick | Move)})


def with_children(node: Node, children: Iterable[Node]) -> Node:
    return replace(node, children=tuple(children))  # type: ignore[arg-type]
