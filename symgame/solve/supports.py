"""The supports that an equilibrium may have, by a search that linear programs prune.

Each player has weights on the others' sequences, and a value at each information set that no
action exceeds. An action is either out, with no weight, or in, and then it earns that value.
With two players this is the sequence form exactly. With more, the weights may be correlated,
which only lets more supports through. Sets that play never reaches get no support at all.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias

from symgame.algebra import (
    ONE,
    Formula,
    Point,
    Region,
    Signs,
    Undecided,
    common_factor,
    holds_at,
    intersection,
    sample,
    signs_on,
    total,
    unknown,
    where,
)
from symgame.model.game import InformationSet
from symgame.model.sequence import Choice, Joint
from symgame.solve.stage import Stage
from symgame.solve.work import Supports, Work

FIRST_POSITION = 10**15  # after every free probability, so that these unknowns are the linear ones


class Use(Enum):
    OUT = auto()
    IN = auto()  # a best reply, played with positive probability
    TIED = auto()  # a best reply, played or not


Support: TypeAlias = dict[InformationSet, tuple[Use, ...]]


@dataclass(frozen=True)
class _Partial:
    region: Region
    uses: dict[int, Use] = field(default_factory=dict)  # by sequence
    witness: Point | None = None  # a point of the region, if one is known


class SupportSearch:
    def __init__(self, stage: Stage, work: Work) -> None:
        self.stage, self.form, self.work = stage, stage.form, work
        self.players = range(stage.tree.player_count)
        self.count = 0
        self.pending = [_Partial(stage.region)]
        self.weights = {player: self._weights(player) for player in stage.tree.movers}
        self.slacks: dict[int, Formula] = {}
        # The joint sequences by which nature lets play reach each set.
        self.ways = {
            choice.at: {self.form.joints[node] for node in stage.tree.members[choice.at] if self.form.odds[node]}
            for choice in self.form.choices
        }

    def supports(self) -> Iterator[Support]:
        return self._search(self._branches)

    def pure_supports(self) -> Iterator[Support]:
        return self._search(self._pure_branches)

    # The linear program

    def _unknown(self) -> Formula:
        self.count += 1
        return Formula(unknown(f"u{self.count}", FIRST_POSITION + self.count))

    def _weights(self, player: int) -> dict[Joint, Formula]:
        """An unknown for each joint sequence of the others. The player's own place holds the empty sequence."""
        joints = dict.fromkeys(_without(joint, player) for joint in self.form.joints)
        return {joint: self._unknown() if i else ONE for i, joint in enumerate(joints)}

    def _start(self) -> list[_Partial]:
        form, stage = self.form, self.stage
        scale = common_factor(payoffs[player] for payoffs in form.payoffs.values() for player in self.weights)
        scale = {Signs.GT: scale, Signs.LT: -scale}.get(signs_on(scale, stage.region), ONE) * stage.better
        conditions, root_values = [stage.region], []
        for player, weights in self.weights.items():
            conditions += [where(weight, Signs.GE) for weight in weights.values()]
            flows = {
                (_without(form.joints[node], player), tuple(_without(form.joints[c], player) for c in children))
                for at, members in stage.tree.members.items()
                if at.player != player
                for node in members
                for children in [stage.tree.nodes[node].children]
            }
            conditions += [where(weights[a] - total(map(weights.__getitem__, b)), Signs.EQ) for a, b in sorted(flows)]
            values = {choice.at: self._unknown() for choice in form.choices_of(player)}
            terms = {s: [values[choice.at] for choice in form.followers[s]] for s in form.sequences_of(player)}
            for joint, payoffs in form.payoffs.items():
                terms[joint[player]].append(payoffs[player] / scale * weights[_without(joint, player)])
            root_values.append(total(terms.pop(player)))
            self.slacks |= {s: values[form.last_choice[s].at] - total(row) for s, row in terms.items()}
        conditions += [where(slack, Signs.GE) for slack in self.slacks.values()]
        if stage.constant_sum is not None and len(stage.letters) < 2:
            # Both can hold the other to a value only in an equilibrium, so the search meets no dead end.
            conditions.append(where(total(root_values) - stage.constant_sum / scale, Signs.LE))
        return self._without_dominated(_Partial(intersection(conditions)))

    def _with(self, partial: _Partial, uses: dict[int, Use], *more: Region) -> list[_Partial]:
        """The partial support with these uses too, unless it is then proved impossible."""
        known, news = partial.uses | uses, list(more)
        for sequence, use in uses.items():
            owner = self.form.last_choice[sequence].at.player
            if use is not Use.OUT and sequence in self.slacks:
                news.append(where(self.slacks[sequence], Signs.EQ))
            for weights in self.weights.values() if use is not Use.TIED else ():
                for joint, weight in weights.items():
                    if joint[owner] != sequence:
                        continue
                    if use is Use.OUT:
                        news.append(where(weight, Signs.EQ))
                    elif all(s in self.players or known.get(s) is Use.IN for s in joint):
                        news.append(where(weight, Signs.GT))
        added = intersection(news)
        region, witness = partial.region & added, partial.witness
        if witness is None or not witness.keys() >= {*added.variables} or not holds_at(added, witness):
            self.work.spend(1 + self.count**2 // 4000, "searching the supports")
            try:
                if (witness := sample(region)) is None:
                    return []
            except Undecided:
                witness = None
        return [_Partial(region, known, witness)]

    # The search

    def _search(self, branches: Callable[[_Partial, int], list[_Partial]]) -> Iterator[Support]:
        self.pending = self._start()
        while self.pending:
            if (sequence := self._next_sequence(self.pending[-1])) is None:
                yield self._support(self.pending.pop())
            else:
                self.pending[-1:] = reversed(branches(self.pending[-1], sequence))

    def unexplored(self) -> list[Supports]:
        """The supports that the search has not yet come to."""
        choices = self.form.choices
        return [
            played(
                {c.at: tuple(map(uses.get, c.sequences)) for c in choices if not uses.keys().isdisjoint(c.sequences)}
            )
            for uses in (partial.uses for partial in reversed(self.pending))
        ]

    def _open_choices(self, partial: _Partial) -> Iterator[Choice]:
        """The sets that play reaches so far, and at which some action is not yet settled."""
        uses = partial.uses
        for choice in self.form.choices:
            if any(sequence not in uses for sequence in choice.sequences) and any(
                all(s in self.players or uses.get(s, Use.OUT) is not Use.OUT for s in way)
                for way in self.ways[choice.at]
            ):
                yield choice

    def _next_sequence(self, partial: _Partial) -> int | None:
        """An action at a set already begun, or else at the set where the players have settled the least."""

        def urgency(choice: Choice) -> tuple[bool, int]:
            own = self.form.sequences_of(choice.at.player)
            begun = any(partial.uses.get(sequence, Use.OUT) is not Use.OUT for sequence in choice.sequences)
            return choice.parent in self.players and not begun and len(own) > 1 + len(choice.sequences), sum(
                sequence in partial.uses for sequence in own
            )

        choice = min(self._open_choices(partial), key=urgency, default=None)
        return None if choice is None else next(s for s in choice.sequences if s not in partial.uses)

    def _branches(self, partial: _Partial, sequence: int) -> list[_Partial]:
        siblings = [partial.uses.get(s) for s in self.form.last_choice[sequence].sequences if s != sequence]
        if all(use is Use.OUT for use in siblings):
            return self._with(partial, {sequence: Use.IN})
        played = self._with(partial, {sequence: Use.IN})
        # An action that ends its player's moves, and cannot be worse, needs no case in which it is left out.
        may_tie = played and not self.form.followers[sequence] and Use.IN in siblings
        if may_tie and not self._with(partial, {sequence: Use.OUT}, where(self.slacks[sequence], Signs.GT)):
            return self._with(partial, {sequence: Use.TIED})
        return played + self._with(partial, {sequence: Use.OUT})

    def _pure_branches(self, partial: _Partial, sequence: int) -> list[_Partial]:
        options = [s for s in self.form.last_choice[sequence].sequences if s not in partial.uses]
        ways = ({s: Use.IN if s == chosen else Use.OUT for s in options} for chosen in options)
        return [branch for uses in ways for branch in self._with(partial, uses)]

    def _without_dominated(self, partial: _Partial) -> list[_Partial]:
        """Leaves out, round by round, the actions that are never a best reply at sets that are surely reached."""
        while True:
            before = partial
            for choice in list(self._open_choices(partial)):
                for sequence in choice.sequences:
                    if sequence not in partial.uses and not self._with(partial, {sequence: Use.IN}):
                        if not (rest := self._with(partial, {sequence: Use.OUT})):
                            return []
                        (partial,) = rest
                left = [sequence for sequence in choice.sequences if sequence not in partial.uses]
                if len(left) < 2:
                    if not left or not (rest := self._with(partial, {left[0]: Use.IN})):
                        return []
                    (partial,) = rest
            if partial is before:
                return [partial]

    def _support(self, partial: _Partial) -> Support:
        return {
            choice.at: tuple(partial.uses[sequence] for sequence in choice.sequences)
            for choice in self.form.choices
            if choice.sequences[0] in partial.uses
        }


def played(support: Mapping[InformationSet, tuple[Use | None, ...]]) -> Supports:
    return {
        at: tuple({Use.IN: True, Use.OUT: False}.get(use) if use else None for use in uses)
        for at, uses in support.items()
    }


def _without(joint: Joint, player: int) -> Joint:
    return (*joint[:player], player, *joint[player + 1 :])
