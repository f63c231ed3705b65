"""Which nodes can be reached, and how likely they are: what Bayes' rule and consistency start from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from symgame.algebra import ONE, ZERO, Formula, Region, Signs, is_empty, product, total, unknown, where
from symgame.model.finite.tree import Chance, InformationSet, Profile
from symgame.solve.finite.families import mix_over
from symgame.solve.finite.stage import Stage

# The sequences that end in an action of probability zero, on the way to a node.
Slips: TypeAlias = frozenset[int]

FIRST_BELIEF = 10**13  # beliefs sort after the probabilities of actions


@dataclass(frozen=True)
class SupportCell:
    """A part of a stage's region on which each probability is either zero throughout or positive throughout."""

    stage: Stage
    region: Region
    play: Profile
    side: tuple[tuple[Formula, Signs], ...] = ()  # the conditions that set this part off
    impossible: frozenset[int] = frozenset()  # the nodes that nature never lets play reach
    undealt: frozenset[int] = frozenset()  # those of them that are not in the game at all, for want of cards

    @cached_property
    def ways(self) -> list[tuple[Slips, Formula]]:
        """For each node, the slips on the way to it, and the product of all the other probabilities."""
        form = self.stage.form
        own: list[tuple[Slips, Formula]] = [(frozenset(), ONE)] * len(form.followers)
        for choice in form.choices:
            slips, odds = own[choice.parent]
            for sequence, probability in zip(choice.sequences, self.play[choice.at]):
                own[sequence] = (slips, odds * probability) if probability else (slips | {sequence}, odds)
        return [
            (frozenset[int]().union(*(own[s][0] for s in joint)), odds * product(own[s][1] for s in joint))
            for joint, odds in zip(form.joints, form.odds)
        ]

    def possible(self, at: InformationSet) -> list[int]:
        return [node for node in self.stage.tree.members[at] if node not in self.impossible]

    def dealt(self, at: InformationSet) -> list[int]:
        return [node for node in self.stage.tree.members[at] if node not in self.undealt]

    def on_path(self, at: InformationSet) -> dict[int, Formula]:
        """The probability of each of the set's nodes that play reaches."""
        return {node: self.ways[node][1] for node in self.possible(at) if not self.ways[node][0]}

    def by_bayes(self, at: InformationSet, odds: dict[int, Formula]) -> tuple[Formula, ...]:
        whole = total(odds.values())
        return tuple(odds.get(node, ZERO) / whole for node in self.stage.tree.members[at])

    def any_belief(self, at: InformationSet, nodes: list[int]) -> tuple[Formula, ...]:
        """Unknown probabilities on these nodes of the set, or certainty of its first node if none is given."""
        members = self.stage.tree.members[at]
        position = FIRST_BELIEF + (at.player * 10**5 + at.index) * 10**5
        names = (unknown(f"B{at.player}_{at.index}_{i}", position + i) for i in range(len(members)))
        return mix_over([name if node in (nodes or members[:1]) else None for node, name in zip(members, names)])

    def split(self, probability: Formula) -> Iterator[tuple["SupportCell", bool]]:
        """The parts where the probability is positive and where it is not."""
        for signs in (Signs.GT, Signs.LE):
            if not is_empty(part := self.region & where(probability, signs)):
                side = (*self.side, (probability, signs)) if probability.variables else self.side
                yield replace(self, region=part, side=side), signs is Signs.GT


def by_nature(support_cell: SupportCell) -> list[SupportCell]:
    """The cell, split by which of nature's branches can happen."""
    tree, parts = support_cell.stage.tree, [support_cell]
    for position, node in enumerate(tree.nodes):
        if isinstance(node, Chance):
            for child, odds in zip(node.children, node.odds):
                below = frozenset(range(child, tree.ends[child]))
                parts = [new for part in parts for new in _by_branch(part, position, odds, below, node.draws_card)]
    return parts


def _by_branch(
    part: SupportCell, node: int, odds: Formula, below: frozenset[int], is_card: bool
) -> Iterable[SupportCell]:
    if node in part.undealt:
        return [part]
    undealt = part.undealt | below if is_card else part.undealt
    return (
        new if positive else replace(new, impossible=part.impossible | below, undealt=undealt)
        for new, positive in part.split(odds)
    )


def by_play(support_cell: SupportCell) -> list[SupportCell]:
    """The cell, split by which of the given play's probabilities are zero."""
    parts = [support_cell]
    for at, mix in support_cell.play.items():
        for action, probability in enumerate(mix):
            parts = [
                new if positive else replace(new, play={**new.play, at: _without(new.play[at], action)})
                for part in parts
                for new, positive in part.split(probability)
            ]
    return parts


def _without(mix: tuple[Formula, ...], action: int) -> tuple[Formula, ...]:
    return (*mix[:action], ZERO, *mix[action + 1 :])
