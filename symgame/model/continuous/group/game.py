"""A game with a group whose size is a letter, as one member plays it against the others' common action.

The others' pick is a `Choice` that `copies` the member's: it is not optimised, and in equilibrium the two are equal.
Where members choose among labels, the picks are the chances of the labels, and payoffs are expected.
"""

from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import ONE, Formula, Region, Variable, total
from symgame.diagnostics import mistake
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.form import Form


class Crowd(NamedTuple):
    player: int
    size: Formula
    stages: int


class CountedPayoffs(NamedTuple):
    """For the member's label and a case in the counts."""

    beside: tuple[str, ...]  # the labels that players outside the group have chosen
    label: str
    when: Region
    amounts: tuple[Formula, ...]


class Mix(NamedTuple):
    """A member's choice among labels."""

    choice: Choice  # as the file has it
    chances: tuple[Choice, ...]  # of each label but the last
    counts: tuple[Variable, ...]  # of the others who pick those labels
    payoffs: tuple[CountedPayoffs, ...] = ()

    def odds(self, chances: list[Formula]) -> list[Formula]:
        return [*chances, 1 - total(chances)]

    def surely(self, label: int) -> dict[Variable, Formula]:
        return {chance.variable: Formula(int(i == label)) for i, chance in enumerate(self.chances)}


@dataclass(frozen=True, kw_only=True)
class GroupGame(ContinuousGame):
    """A group is one of the `players`, and `choices` leaves out the stand-ins for its other members."""

    form = Form.GROUP

    stand_ins: ContinuousGame  # the same rules, with every stand-in as a player; its amounts are those of the ends
    crowds: tuple[Crowd, ...]
    mixes: tuple[Mix, ...]
    is_aggregative: bool  # members affect each other only through the sums of their picks
    leaves_out_mixes: bool  # the rules have no ends for some mixes, whose expected payoffs have no closed form

    @property
    def choices(self) -> list[Choice]:
        return [choice for choice in self.stand_ins.choices if choice.player < len(self.players)]

    @property
    def copies(self) -> dict[Variable, Formula]:
        """For each pick of the others, the member's pick that it equals."""
        return {choice.variable: Formula(choice.copies) for choice in self.stand_ins.choices if choice.copies}

    @property
    def head_counts(self) -> tuple[Formula, ...]:
        sizes = {crowd.player: crowd.size for crowd in self.crowds}
        return tuple(sizes.get(player, ONE) for player in range(len(self.players)))

    def shown(self, amounts: tuple[Formula, ...]) -> tuple[Formula, ...]:
        """The payoffs and reports at an end, without the stand-ins' payoffs."""
        return (*amounts[: len(self.players)], *amounts[len(self.stand_ins.players) :])

    def action_labels(self, player: int) -> tuple[str, ...]:
        mixed = (label for mix in self.mixes if mix.choice.player == player for label in mix.choice.labels)
        return (*super().action_labels(player), *mixed)

    def check_is_finite(self, file: str) -> None:
        hint = f"write a .game file, or add --set {self.crowds[0].size}=3"
        raise mistake(f"{file} cannot hold a group whose size has no value", hint=hint)
