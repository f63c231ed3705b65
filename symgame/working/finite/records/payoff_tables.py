"""Steps that work on a payoff table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from symgame.algebra import Formula, Region, Variable
from symgame.working.claims import Expectation, Fact, Rearrangement, Relation
from symgame.working.steps import Distribution, Mover, Step

Cell: TypeAlias = tuple[int, ...]  # a strategy for each player
Kept: TypeAlias = tuple[tuple[int, ...], ...]  # some strategies of each player

MOST_COLUMNS_NAMED = 12


@dataclass(frozen=True)
class PayoffTable:
    players: tuple[str, ...]
    strategies: tuple[tuple[str, ...], ...]
    payoffs: Mapping[Cell, tuple[Formula, ...]]  # with the signs as written

    @property
    def everything(self) -> Kept:
        return tuple(tuple(range(len(names))) for names in self.strategies)

    def names(self, cell: Cell) -> tuple[str, ...]:
        return tuple(names[i] for names, i in zip(self.strategies, cell))


@dataclass(frozen=True)
class Planned(Step):
    """A player's strategies are all the ways to pick an action at each of these decisions."""

    player: str
    decisions: tuple[tuple[str, tuple[str, ...]], ...]  # what the player knows, and the actions
    count: int
    distinct: int  # how many the table has, if it merges those that differ only where they never lead


@dataclass(frozen=True)
class CellWorked(Step):
    strategies: tuple[tuple[str, str], ...]  # each player with a strategy
    payoffs: tuple[tuple[str, Expectation], ...]


@dataclass(frozen=True)
class Marks(Step):
    """The table, with each payoff marked that is a best reply: everywhere in the case, or only in part of it."""

    table: PayoffTable
    kept: Kept
    best: frozenset[tuple[Cell, int]]
    partly: frozenset[tuple[Cell, int]] = frozenset()


class Deviation(NamedTuple):
    """A player's switch from a cell to another strategy does not pay just where the comparison holds."""

    cell: Cell
    player: int
    strategy: int
    comparison: Relation
    when: Region


@dataclass(frozen=True)
class PureCells(Step):
    """The cells in which every payoff is marked, each with where it is."""

    table: PayoffTable
    cells: tuple[tuple[Cell, Region], ...]
    deviations: tuple[Deviation, ...] = ()  # from those cells, the ones that pay in a part of the case


class Nudge(NamedTuple):
    """`main` never does worse than a strategy, and where it only ties, `helper` does better. The facts go by column."""

    main: str
    helper: str
    main_facts: tuple[Fact, ...]
    helper_facts: tuple[Fact, ...]


@dataclass(frozen=True)
class Domination:
    """Where `when` holds, the mix does better than a strategy: one fact for each way that the others may play."""

    when: Region
    mix: tuple[tuple[str, Formula], ...]
    facts: tuple[Fact, ...]
    against: tuple[tuple[str, ...], ...] = ()  # the others' strategies for each fact, unless they are too many to name
    unordered: bool = False  # each of those stands for the same strategies in any order
    # For a mix against named columns: its payoffs written out, and what leads to it if it has two strategies.
    sums: tuple[Expectation, ...] = ()
    nudge: Nudge | None = None
    bounds: tuple[tuple[Expectation, Rearrangement], ...] = ()  # with a letter for the weight of the first


@dataclass(frozen=True)
class Removal:
    player: int
    strategy: int
    reasons: tuple[Domination, ...]  # together they cover the case


@dataclass(frozen=True)
class NeverUsed(Step):
    """`dominator` beats the strategy except against some replies, and no such reply is best once it is used."""

    players: tuple[str, ...]
    strategy: str
    dominator: str
    ties: tuple[tuple[str, str], ...]  # each such reply, and one that is never worse and better against the strategy


@dataclass(frozen=True)
class Dominant(Step):
    player: str
    strategy: str
    strictly: bool


@dataclass(frozen=True)
class Elimination(Step):
    """Rounds of removing dominated strategies, after which no more is dominated throughout the case."""

    is_major = True

    table: PayoffTable
    rounds: tuple[tuple[Removal, ...], ...]
    survivors: Kept
    strictly: bool = True
    is_partial: bool = False  # more is dominated in a part of the case


@dataclass(frozen=True)
class SubgamesCut(Step):
    """The proper subgames are replaced by the payoffs of this play in them."""

    plays: tuple[Distribution, ...]


@dataclass(frozen=True)
class ActionRemoval:
    """The reasons cover the case for each way to go on from the action. Their facts compare a gain with zero."""

    mover: Mover
    action: str
    reasons: tuple[Domination, ...]


@dataclass(frozen=True)
class TreeElimination(Step):
    """Rounds of removing strictly dominated actions, set by set."""

    is_major = True

    rounds: tuple[tuple[ActionRemoval, ...], ...]
    left: tuple[tuple[Mover, tuple[str, ...]], ...]


@dataclass(frozen=True)
class TableLeft(Step):
    """The argument goes on in the table of what is left of a tree."""

    table: PayoffTable
    sets: tuple[tuple[str, ...], ...]  # for each player, the sets that a strategy's name gives the moves at
    is_drawn: bool  # False where the next step draws the table anyway


@dataclass(frozen=True)
class OtherOrder(Step):
    """Removing weakly dominated strategies one at a time, in this order, ends somewhere else."""

    table: PayoffTable
    order: tuple[Removal, ...]
    survivors: Kept
    after_round: int = 0  # it starts from what so many rounds have left


@dataclass(frozen=True)
class OrdersTried(Step):
    """No other order of removal was found to end elsewhere."""

    all_of_them: bool


@dataclass(frozen=True)
class Guarantees(Step):
    """What each pure strategy makes sure of, when the column player is out to harm the row player."""

    is_major = True

    table: PayoffTable  # of two players, with one payoff in each cell: the row player's
    row_worst: tuple[tuple[Formula, ...], ...]  # for each row, the entries that are its worst somewhere in the case
    column_best: tuple[tuple[Formula, ...], ...]
    maximin: Formula
    minimax: Formula
    safest_rows: tuple[int, ...]
    safest_columns: tuple[int, ...]
    saddles: tuple[Cell, ...]
    gap: Fact  # how the maximin compares with the minimax


@dataclass(frozen=True)
class Secured(Step):
    """A mix of one player holds the row player's payoff on the right side of the value, against every reply."""

    player: str
    mix: tuple[tuple[str, Formula], ...]
    value: Formula
    replies: tuple[tuple[str, Fact], ...]


@dataclass(frozen=True)
class Valued(Step):
    """Both players can make sure of this, so it is the value."""

    value: Formula


@dataclass(frozen=True)
class Equalised:
    """The mixes on one support against which the opponent's support pays `level`, in the row player's payoffs."""

    play: Distribution
    outcomes: tuple[tuple[str, Expectation], ...]  # against each strategy of the opponent's support
    values: tuple[tuple[Variable, Formula], ...]
    when: Region  # where those are probabilities, if a letter is left free
    level: Formula
    unused: tuple[tuple[str, Fact | Rearrangement], ...]  # no other reply does better for the opponent


@dataclass(frozen=True)
class Equalising(Step):
    """All the optimal mixes of each player of a constant-sum game."""

    sides: tuple[Equalised, Equalised]


@dataclass(frozen=True)
class StrictSaddle(Step):
    """In a zero-sum game, a cell from which each player loses by any change. No other equilibrium can then exist."""

    table: PayoffTable
    cell: Cell
    facts: tuple[tuple[Fact, ...], ...]  # for each player, the cell against each other strategy
