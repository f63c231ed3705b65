"""What every game has, whatever its form: players, parameters and their domain, information sets, and payoffs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from symgame.algebra import ONE, ZERO, Formula, Region, Variable
from symgame.diagnostics import Diagnostic
from symgame.model.ending import Ending
from symgame.model.form import Form
from symgame.model.measures import Finding, Measure, Role
from symgame.model.words import Words

if TYPE_CHECKING:
    from symgame.model.family import Family


@dataclass(frozen=True, order=True, slots=True)
class InformationSet:
    """The `index`-th set of a player, counted as a depth-first walk first meets them."""

    player: int
    index: int
    name: str = field(compare=False)  # what the player knows there; it differs from the player's other names
    actions: tuple[str, ...] = field(compare=False)
    pick: str = field(default="", compare=False)  # the name under which the rules keep the choice, if any
    is_shown: bool = field(default=False, compare=False)  # whether the name opens with a word that `show` told
    is_in_turn: bool = field(default=False, compare=False)  # typed outside a table and `simultaneously`
    is_secret: bool = field(default=False, compare=False)  # whether the rules keep the move from someone for good


@dataclass(frozen=True, slots=True)
class Leaf:
    payoffs: tuple[Formula, ...]  # one for each player, with the signs as written
    children: tuple[int, ...] = ()
    reports: tuple[Formula, ...] = ()  # one for each of the game's; a tree made for solving may leave them out
    ending: Ending | None = None  # in a round of a repeated game


@dataclass(frozen=True)
class Game:
    """A subclass for each form holds the rules."""

    form: ClassVar[Form]

    players: tuple[str, ...]
    parameters: tuple[Variable, ...] = ()
    domain: Region = Region.EVERYWHERE
    title: str = ""
    zero_sum: bool = False  # up to the constant `total`, so one payoff tells both
    costs: bool = False  # lower is better
    knowledge: tuple[str, ...] = ()  # for each player a phrase, such as "sees nothing"; empty for a plain table
    warnings: tuple[Diagnostic, ...] = ()
    total: Formula = ZERO
    reports: tuple[str, ...] = ()  # the names whose expected values are shown beside the payoffs
    subject: str = ""  # the letter for which conditions are solved, unless the user names another
    words: Words = field(default_factory=Words, compare=False)
    axes: tuple[Variable, ...] = ()  # the parameters that the user wants on the axes of plots

    @property
    def letters(self) -> tuple[str, ...]:
        """Those that a condition may be about."""
        return tuple(parameter.name for parameter in self.parameters)

    @property
    def better(self) -> int:
        """The sign that turns a payoff into what its player maximises."""
        return -1 if self.costs else 1

    @property
    def head_counts(self) -> tuple[Formula, ...]:
        """For each of the `players`, how many people get that payoff."""
        return (ONE,) * len(self.players)

    def measures(self, family: "Family[Any]") -> list[Measure]:
        """A form of game puts its play in front of these."""
        payoffs = zip(self.players[: 1 if self.zero_sum else None], family.payoffs)
        return [
            *(Measure(Role.PAYOFF, player, payoff) for player, payoff in payoffs),
            *(Measure(Role.REPORT, name, value) for name, value in zip(self.reports, family.reports)),
        ]

    def finding(self, family: "Family[Any]") -> Finding:
        family = family.with_roots_as_functions()
        measures = list(self.measures(family))
        play = tuple(each.value for each in measures if each.role in (Role.ACTION, Role.CHANCE))
        return Finding(family.when, play, tuple(each.value for each in measures))

    def givens(self) -> list[Finding]:
        """The numbers that a statement of the game prints, where a form of game lists them."""
        return []

    def action_labels(self, player: int) -> tuple[str, ...]:
        """The names of the player's actions, each once, for completion at the prompt."""
        return ()

    def has_compound_types(self, player: int) -> bool:
        """Whether the player learns more from nature, before moving, than one of `type_labels`."""
        return False

    def number_name(self, player: int) -> str:
        """The letter by which to tell the numbers that a player picks from a list, if there is one."""
        return ""

    def type_labels(self, player: int) -> frozenset[str]:
        """The words with which the names of the player's information sets begin, where nature alone decides them."""
        return frozenset()

    def spoken_name(self, player: int, name: str) -> str:
        """The name of one of the player's information sets, with the little words that a sentence needs."""
        return name

    def is_common_knowledge(self, label: str) -> bool:
        """Whether the players who can be told this draw are all told it together."""
        return False

    def check_takes(self, verb: str) -> None:
        """Raises GameError if the verb suits the game's form, but not this game."""

    def check_is_finite(self, file: str) -> None:
        """Raises GameError if a file that holds only a finite tree, such as "a .nfg file", cannot hold this game."""

    def endings(self) -> Iterator[Ending]:
        """Those of the leaves, if this is a round of a repeated game."""
        raise NotImplementedError

    def with_payoffs(self, payoffs: Callable[[Ending], tuple[Formula, ...]], within: Region) -> "Game":
        """This round with other payoffs, on a part of its domain."""
        raise NotImplementedError
