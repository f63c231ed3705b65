"""The strategic form of a finite game and the check of a profile, as plain data that can be pickled."""

from collections.abc import Mapping
from dataclasses import dataclass

from symgame.algebra import Formula, Region, Variable
from symgame.model.family import Family
from symgame.model.finite.strategic_form import StrategicForm
from symgame.model.finite.tree import FiniteGame, InformationSet, Profile, Tree
from symgame.solve.concepts import Concept


@dataclass(frozen=True)
class TableCase:
    when: Region
    form: StrategicForm
    tree: Tree  # the tree that the form tabulates
    free: tuple[Variable, ...] = ()
    cut: Profile | None = None  # in a truncated table, play in the subgames that were cut, in one equilibrium
    left: Mapping[InformationSet, tuple[str, ...]] | None = None  # the actions left where dominated ones were removed


@dataclass(frozen=True)
class Table:
    """The cases cover the domain. Only truncated ones may overlap, and only undominated ones differ in strategies."""

    game: FiniteGame
    cases: tuple[TableCase, ...]
    reduced: bool = False
    truncated: bool = False
    undominated: bool = False


@dataclass(frozen=True)
class Deviation:
    """Where `when` holds, the player gains `gain` (positive also with costs) by this change, and by none more."""

    when: Region
    player: int
    strategy: str  # the name of the strategy that the player changes to
    gain: Formula
    start: str = ""  # the moves that lead to the subgame in which it pays; empty for the whole game
    at: InformationSet | None = None  # the set at which it pays, under a concept with beliefs


@dataclass(frozen=True)
class Check:
    game: FiniteGame
    concept: Concept
    profile: Profile
    when: Region  # where the profile is an equilibrium
    strict: Region  # where every other reduced strategy pays strictly less, too
    payoffs: tuple[tuple[Region, tuple[Formula, ...]], ...]  # for each piece of the game
    deviations: tuple[Deviation, ...]
    supporting: tuple[Family, ...] = ()  # under a concept with beliefs, the profile with those that support it
    distribution: tuple[Formula, ...] = ()  # over a table's cells, where that was checked and the profile is empty
    only_nash: Region = Region.NOWHERE  # under a refinement for tables, where it is Nash and still fails
