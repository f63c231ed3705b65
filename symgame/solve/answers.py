"""What the solvers return, as plain data that can be pickled."""

from dataclasses import dataclass
from enum import StrEnum

from symgame.algebra import Formula, Region, Variable
from symgame.model.family import Family
from symgame.model.finite.strategic_form import StrategicForm
from symgame.model.finite.tree import FiniteGame, InformationSet, Profile, Tree


class Concept(StrEnum):
    SPE = "spe"
    NASH = "nash"
    PBE = "pbe"
    SEQUENTIAL = "sequential"

    @property
    def has_beliefs(self) -> bool:
        return self in (Concept.PBE, Concept.SEQUENTIAL)


class Selection(StrEnum):
    ALL = "all"
    PURE = "pure"
    EXTREME = "extreme"
    ONE = "one"


@dataclass(frozen=True)
class Question:
    concept: Concept = Concept.SPE
    selection: Selection = Selection.ALL
    symmetric: bool = False
    generic: bool = False  # without the families that need an equation among the real parameters


@dataclass(frozen=True)
class Signalling:
    """What a family of a sender-receiver game is."""

    kind: str  # pooling, separating or semi-separating
    intuitive: Region  # the part of the family's region on which it passes the intuitive criterion


@dataclass(frozen=True)
class Equilibria:
    game: FiniteGame
    question: Question
    families: tuple[Family, ...]
    missing: str = ""  # empty if the list is complete; else what is left, in words
    signalling: tuple[Signalling, ...] = ()  # one for each family, under a concept with beliefs in such a game


@dataclass(frozen=True)
class TableCase:
    when: Region
    form: StrategicForm
    tree: Tree  # the tree that the form tabulates
    free: tuple[Variable, ...] = ()
    cut: Profile | None = None  # in a truncated table, play in the subgames that were cut, in one equilibrium


@dataclass(frozen=True)
class Table:
    """The cases have the same strategies and cover the domain. Only truncated ones may overlap."""

    game: FiniteGame
    cases: tuple[TableCase, ...]
    reduced: bool = False
    truncated: bool = False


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
