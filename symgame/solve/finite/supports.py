"""The supports that an equilibrium may have, by a search that linear programs prune.

Each player has weights on the others' sequences, and a value at each information set that no
action exceeds. An action is either out, with no weight, or in, and then it earns that value.
With two players this is the sequence form exactly. With more, the weights may be correlated,
which only lets more supports through. Sets that play never reaches get no support at all.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import reduce
from operator import and_, or_
from typing import TypeAlias

from symgame.algebra import (
    ONE,
    ZERO,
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
from symgame.model.finite.sequence_form import Choice, Joint
from symgame.model.finite.tree import Decision, InformationSet
from symgame.solve.finite.forecast import FloatPrograms, passes_limit
from symgame.solve.finite.stage import Stage
from symgame.solve.work import FAR_BEYOND, OutOfBudget, Supports, Work

FIRST_POSITION = 10**15  # after every free probability, so that these unknowns are the linear ones
SHARE_OF_A_FORECAST = 4  # it may take a quarter of the budget, on top of it
SEARCHING = "searching the supports"
# A forecast pays once the steps spent on linear programs, times the steps for each, pass this.
WORTH_A_FORECAST = 8_000
FEWEST_STEPS_TO_JUDGE = 500
MANY_UNKNOWNS = 180  # one exact program may then take seconds, so the forecast comes first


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
    examined: frozenset[InformationSet] = frozenset()  # the sets at which hopeless actions were sought


class SupportSearch:
    def __init__(self, stage: Stage, work: Work) -> None:
        self.stage, self.form, self.work = stage, stage.form, work
        self.players = range(stage.tree.player_count)
        self.count = 0
        self.root = _Partial(stage.region)
        self.pending = [self.root]
        self.weights = {player: self._weights(player) for player in stage.tree.movers}
        self.slacks: dict[int, Formula] = {}
        self.inner = [(position, node) for position, node in enumerate(stage.tree.nodes) if node.children][::-1]
        self.programs = self.steps = 0  # the linear programs solved so far, and what they cost
        self.wants_forecast = work.gives_up_early
        self.branches: Callable[[_Partial, int], list[_Partial]] = self._branches

    def supports(self) -> Iterator[Support]:
        return self._search()

    def pure_supports(self) -> Iterator[Support]:
        self.branches = self._pure_branches
        return self._search()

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
        self.root = _Partial(intersection(conditions))
        return self._without_dominated(self.root)

    def _with(self, partial: _Partial, uses: dict[int, Use], *more: Region) -> list[_Partial]:
        """The partial support with these uses too, unless it is then proved impossible."""
        known, news = partial.uses | uses, list(more)
        if any(all(known.get(s) is Use.OUT for s in self.form.last_choice[own].sequences) for own in uses):
            return []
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
        return self._narrowed(replace(partial, uses=known), intersection(news))

    def _narrowed(self, partial: _Partial, added: Region) -> list[_Partial]:
        region, witness = partial.region & added, partial.witness
        if witness is None or not witness.keys() >= {*added.variables} or not holds_at(added, witness):
            self._stop_if_out_of_reach()
            before = self.work.spent
            self.work.spend(self._least_price, SEARCHING)
            try:
                if (witness := sample(region)) is None:
                    return []
            except Undecided:
                witness = None
            finally:
                self.programs, self.steps = self.programs + 1, self.steps + self.work.spent - before
        return [replace(partial, region=region, witness=witness)]

    @property
    def _least_price(self) -> int:
        """Of one linear program, in steps."""
        return 1 + self.count**2 // 4000

    def _stop_if_out_of_reach(self) -> None:
        price = max(self._least_price, self.steps // max(1, self.programs))
        is_dear = self.steps >= FEWEST_STEPS_TO_JUDGE and self.steps * price >= WORTH_A_FORECAST
        if not self.wants_forecast or not (is_dear or self.count >= MANY_UNKNOWNS):
            return
        # The witness fits only one side of a fork, so each action but one at each set costs a program at least.
        if self._least_price * sum(len(choice.sequences) - 1 for choice in self.form.choices) > self.work.budget:
            self.work.give_up(SEARCHING)
        self.wants_forecast, is_hopeless = False, False
        own = Work(self.work.budget // SHARE_OF_A_FORECAST, self.work.on_progress)
        with suppress(OutOfBudget, Undecided), own.counting_decisions():
            point = dict.fromkeys(self.stage.letters, ZERO) | (sample(self.stage.region) or {})
            rehearsal = _Rehearsal(self, FloatPrograms(point, own, FAR_BEYOND * self.work.budget / price))
            is_hopeless = passes_limit(rehearsal._start, rehearsal._children, rehearsal.floats)
        if is_hopeless:
            self.work.give_up(SEARCHING)

    # The search

    def _search(self) -> Iterator[Support]:
        self.pending = self._start()
        while self.pending:
            if choices := self._open_choices(self.pending[-1]):
                self.pending[-1:] = reversed(self._settling(self.pending[-1], choices))
            else:
                yield self._support(self.pending.pop())

    def _settling(self, partial: _Partial, choices: list[Choice]) -> list[_Partial]:
        """The ways to go on at these open choices."""
        if newly_reached := [choice for choice in choices if choice.at not in partial.examined]:
            return self._pruned(partial, newly_reached)
        return self.branches(partial, self._next_sequence(partial, choices))

    def unexplored(self) -> list[Supports]:
        """The supports that the search has not yet come to."""
        choices = self.form.choices
        return [
            played(
                {c.at: tuple(map(uses.get, c.sequences)) for c in choices if not uses.keys().isdisjoint(c.sequences)}
            )
            for uses in (partial.uses for partial in reversed(self.pending))
        ]

    def _open_choices(self, partial: _Partial) -> list[Choice]:
        """The sets that play is known to reach, and at which some action is not yet settled."""
        uses, nodes = partial.uses, self.stage.tree.nodes
        reached = [0] * len(nodes)  # for each node, a bit for each set that play from it reaches
        for position, node in self.inner:
            if isinstance(node, Decision):
                choice = self.form.choice_at[node.at]
                allowed = [(uses.get(s), reached[c]) for s, c in zip(choice.sequences, node.children)]
                either_way = reduce(and_, (bits for use, bits in allowed if use is not Use.OUT), -1)
                played = (bits for use, bits in allowed if use in (Use.IN, Use.TIED))
                reached[position] = reduce(or_, played, either_way | 1 << choice.sequences[0])
            else:
                reached[position] = reduce(or_, (reached[c] for c in node.children if self.form.odds[c]), 0)
        return [c for c in self.form.choices if reached[0] >> c.sequences[0] & 1 and not uses.keys() >= {*c.sequences}]

    def _next_sequence(self, partial: _Partial, choices: list[Choice]) -> int:
        """An action at a set already begun or late in a line of play, of the player who has settled the least."""

        def urgency(choice: Choice) -> tuple[bool, int]:
            own = self.form.sequences_of(choice.at.player)
            begun = any(partial.uses.get(sequence, Use.OUT) is not Use.OUT for sequence in choice.sequences)
            can_wait = choice.parent in self.players and not begun and len(own) > 1 + len(choice.sequences)
            return can_wait, sum(sequence in partial.uses for sequence in own)

        return next(sequence for sequence in min(choices, key=urgency).sequences if sequence not in partial.uses)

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

    def _pruned(self, partial: _Partial, choices: list[Choice]) -> list[_Partial]:
        """With the actions left out that can be no best reply at these sets, and a last action put in."""
        for choice in choices:
            for sequence in (sequence for sequence in choice.sequences if sequence not in partial.uses):
                if played := self._with(partial, {sequence: Use.IN}):
                    if any(partial.uses.get(other) is not Use.OUT for other in choice.sequences if other != sequence):
                        continue
                    (partial,) = played
                elif unplayed := self._with(partial, {sequence: Use.OUT}):
                    (partial,) = unplayed
                else:
                    return []
        return [replace(partial, examined=partial.examined.union(choice.at for choice in choices))]

    def _without_dominated(self, partial: _Partial) -> list[_Partial]:
        """Iterated elimination, at the sets that are surely reached."""
        while (found := self._pruned(partial, self._open_choices(partial))) and found[0].uses != partial.uses:
            (partial,) = found
        return found

    def _support(self, partial: _Partial) -> Support:
        return {
            choice.at: tuple(partial.uses[sequence] for sequence in choice.sequences)
            for choice in self.form.choices
            if choice.sequences[0] in partial.uses
        }


class _Rehearsal(SupportSearch):
    """The same search with its programs solved in floats, to tell its size."""

    def __init__(self, search: SupportSearch, floats: FloatPrograms) -> None:
        super().__init__(search.stage, floats.work)
        self.floats, self.root, self.slacks = floats, search.root, search.slacks
        if search.branches == search._pure_branches:
            self.branches = self._pure_branches

    def _narrowed(self, partial: _Partial, added: Region) -> list[_Partial]:
        region = partial.region & added
        return [replace(partial, region=region)] if self.floats.is_feasible(region) else []

    def _start(self) -> list[_Partial]:
        return self._without_dominated(self.root)

    def _children(self, partial: _Partial) -> list[_Partial]:
        choices = self._open_choices(partial)
        return self._settling(partial, choices) if choices else []


def played(support: Mapping[InformationSet, tuple[Use | None, ...]]) -> Supports:
    return {
        at: tuple({Use.IN: True, Use.OUT: False}.get(use) if use else None for use in uses)
        for at, uses in support.items()
    }


def _without(joint: Joint, player: int) -> Joint:
    return (*joint[:player], player, *joint[player + 1 :])
