"""Strictly dominated actions, found set by set on the tree, where the strategic form is too large to write out.

An action is dominated if each way to go on from it earns less than some mix of plans that start
otherwise, against all that the others have left. Those plans of the others are never listed: a mix
is found that wins against a few, the worst one for it is found on the sequence form, and so on.
"""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from symgame.algebra import ZERO, Formula, Region, Signs, implies, intersection, reduced, signs_on, total, union, where
from symgame.diagnostics import past_limit
from symgame.model.finite.sequence_form import Choice, Joint, SequenceForm
from symgame.solve.finite.dominators import dominators
from symgame.solve.work import Work
from symgame.working.claims import sharpest
from symgame.working.finite.records.payoff_tables import Domination

MOST_PLANS = 2_000  # from one set; each is compared with every other

Plan: TypeAlias = frozenset[int]  # the sequences that pure play goes through
Earnings: TypeAlias = Mapping[Joint, Formula]  # by the sequences of the other players, weighted by nature's odds


class Reply(NamedTuple):
    gain: Formula
    plan: Plan  # of the other players


class Beaten(NamedTuple):
    when: Region
    reasons: tuple[Domination, ...]


@dataclass(frozen=True)
class ActionsLeft:
    """A tree without the actions that end the sequences in `struck`, on one case. It needs perfect recall."""

    form: SequenceForm
    struck: frozenset[int]
    better: int
    region: Region
    work: Work

    def allowed(self, choice: Choice) -> list[int]:
        return [sequence for sequence in choice.sequences if sequence not in self.struck]

    def open_choices(self) -> Iterator[Choice]:
        """Those with several actions left that the mover's own play can still lead to."""
        alive = set(range(self.form.tree.player_count))
        for choice in self.form.choices:
            if choice.parent in alive:
                alive.update(allowed := self.allowed(choice))
                if len(allowed) > 1:
                    yield choice

    def beaten(self, choice: Choice) -> Iterator[tuple[int, Beaten]]:
        """The choice's sequences that are dominated somewhere on the region."""
        count = sum(self._plan_counts[sequence] for sequence in self.allowed(choice))
        if count > MOST_PLANS:
            message = f"there are {count:,} ways to go on from “{choice.at.name}”, too many to compare"
            raise past_limit(message, hint="use `solve`, which needs no table")
        self.work.spend(count * count // 8 + 1, "comparing actions")
        plans = {first: self._plans(first) for first in self.allowed(choice)}
        earnings = {plan: self._earnings(plan) for own in plans.values() for plan in own}
        for first, own in plans.items():
            rivals, found = [plan for plan in earnings if first not in plan], []
            for plan in own:
                gains = [_combined([(self.better, earnings[r]), (-self.better, earnings[plan])]) for r in rivals]
                found.append(self._dominations(gains, rivals, choice.at.player))
                if not found[-1]:
                    break
            else:
                when = intersection(union(reason.when for reason in reasons) for reasons in found)
                yield first, Beaten(when, tuple(itertools.chain(*found)))

    @cached_property
    def _plan_counts(self) -> list[int]:
        counts = [1] * len(self.form.followers)
        for choice in reversed(self.form.choices):
            counts[choice.parent] *= sum(counts[sequence] for sequence in self.allowed(choice))
        return counts

    @cached_property
    def _by_own_sequence(self) -> dict[int, dict[Joint, Formula]]:
        found: dict[int, dict[Joint, Formula]] = {}
        for joint, payoffs in self.form.payoffs.items():
            for player, sequence in enumerate(joint):
                found.setdefault(sequence, {})[joint[:player] + joint[player + 1 :]] = payoffs[player]
        return found

    def _earnings(self, plan: Plan) -> Earnings:
        return _combined((1, self._by_own_sequence.get(sequence, {})) for sequence in plan)

    def _plans(self, first: int, among: set[Choice] | None = None) -> list[Plan]:
        """The ways to go on from a sequence, at all later choices of its player or just at some."""
        found, pending = [], [(frozenset([first]), self.form.followers[first])]
        while pending:
            plan, ahead = pending.pop()
            if ahead := [choice for choice in ahead if among is None or choice in among]:
                pending += [(plan | {s}, ahead[1:] + self.form.followers[s]) for s in reversed(self.allowed(ahead[0]))]
            else:
                self.work.spend(1, "comparing actions")
                found.append(plan)
        return found

    def _dominations(self, gains: Sequence[Earnings], rivals: Sequence[Plan], player: int) -> list[Domination]:
        """The mixes of the rivals that gain against every plan of the others, each with where it does."""
        others = [other for other in range(self.form.tree.player_count) if other != player]
        bearing = self._choices_before({sequence for gain in gains for joint in gain for sequence in joint})
        tried = [reply.plan for reply in self._worst(gains[0], others, bearing, self.region)]
        while True:
            table = {rival: [_against(gain, plan) for plan in tried] for rival, gain in enumerate(gains)}
            found, untried = [], []
            for when, mix in dominators(table, Signs.GT, self.region, self.work):
                inside = self.region & when
                worst = self._worst(_combined((weight, gains[r]) for r, weight in mix), others, bearing, inside)
                untried += [p for gain, p in worst if p not in tried and not implies(inside, where(gain, Signs.GT))]
                names = tuple((self._name(rivals[rival]), weight) for rival, weight in mix)
                found.append(Domination(when, names, tuple(sharpest(gain, ZERO, inside) for gain, _ in worst)))
            if not untried:
                return found
            tried += dict.fromkeys(untried)

    def _name(self, plan: Plan) -> str:
        choices = ((self.form.last_choice[sequence], sequence) for sequence in sorted(plan))
        return "/".join(choice.at.actions[choice.sequences.index(sequence)] for choice, sequence in choices)

    def _choices_before(self, sequences: Iterable[int]) -> set[Choice]:
        found: set[Choice] = set()
        for sequence in sequences:
            while (choice := self.form.last_choice.get(sequence)) and choice not in found:
                found.add(choice)
                sequence = choice.parent
        return found

    def _worst(self, gain: Earnings, others: list[int], bearing: set[Choice], region: Region) -> list[Reply]:
        """Plans of the others, one of which makes the gain smallest at each point of the region."""
        if not others:
            return [Reply(gain.get((), ZERO), frozenset())]
        if len(others) == 1:
            return self._worst_of_one(gain, others[0], bearing, region)
        replies = []
        for plan in self._plans(others[0], bearing):
            rest = _combined((1, {joint[1:]: part}) for joint, part in gain.items() if joint[0] in plan)
            replies += [Reply(least, plan | more) for least, more in self._worst(rest, others[1:], bearing, region)]
        return self._lowest(replies, region)

    def _worst_of_one(self, gain: Earnings, player: int, bearing: set[Choice], region: Region) -> list[Reply]:
        """From the player's last choices back to the first."""
        onward: dict[int, list[Reply]] = {}

        def after(sequence: int) -> list[Reply]:
            return onward.get(sequence) or [Reply(gain.get((sequence,), ZERO), frozenset([sequence]))]

        for choice in sorted((c for c in bearing if c.at.player == player), key=lambda c: -c.sequences.start):
            here = self._lowest([reply for sequence in self.allowed(choice) for reply in after(sequence)], region)
            both = itertools.product(after(choice.parent), here)
            onward[choice.parent] = self._lowest([Reply(a.gain + b.gain, a.plan | b.plan) for a, b in both], region)
        return after(player)

    def _lowest(self, replies: list[Reply], region: Region) -> list[Reply]:
        """Without those that another is known to undercut all over the region."""
        self.work.spend(len(replies) ** 2 // 16, "comparing actions")
        kept: list[Reply] = []
        for reply in replies:
            signs = [signs_on(reduced(reply.gain - other.gain), region) for other in kept]
            if not any(side.within(Signs.GE) for side in signs):
                kept = [*(other for other, side in zip(kept, signs) if not side.within(Signs.LE)), reply]
        return kept


def _combined(parts: Iterable[tuple[Formula | int, Earnings]]) -> Earnings:
    terms: dict[Joint, list[Formula]] = {}
    for weight, earnings in parts:
        for joint, amount in earnings.items():
            terms.setdefault(joint, []).append(amount * weight)
    return {joint: reduced(total(amounts)) for joint, amounts in terms.items()}


def _against(gain: Earnings, plan: Plan) -> Formula:
    return reduced(total(amount for joint, amount in gain.items() if plan.issuperset(joint)))
