"""The sequence form (von Stengel 1996): payoffs by what each player did on the way to a leaf.

A sequence is a number. Number `i` is player i's empty sequence, and each later one adds one action
to an earlier one. The form is as large as the tree, where the strategic form is exponential in it.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from symgame.algebra import ONE, Formula, total
from symgame.model.finite.tree import Chance, Decision, InformationSet, Leaf, Tree

# One sequence for each player.
Joint: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """An information set, met after the sequence `parent`. Its actions lead to `sequences`."""

    at: InformationSet
    parent: int
    sequences: range


@dataclass(frozen=True, eq=False)
class SequenceForm:
    tree: Tree
    choices: list[Choice]  # parents first; with perfect recall, one for each information set
    followers: list[list[Choice]]  # for each sequence, the choices that its player may meet next
    joints: list[Joint]  # for each node, the sequences that lead to it
    odds: list[Formula]  # for each node, the product of nature's probabilities on the way

    @cached_property
    def payoffs(self) -> dict[Joint, tuple[Formula, ...]]:
        """The payoffs of the leaves that each joint sequence ends in, weighted by their odds."""
        leaves: dict[Joint, list[tuple[Formula, ...]]] = {}
        for node, joint, odds in zip(self.tree.nodes, self.joints, self.odds):
            if isinstance(node, Leaf):
                weighted = node.payoffs if odds is ONE else tuple(odds * payoff for payoff in node.payoffs)
                leaves.setdefault(joint, []).append(weighted)
        return {joint: rows[0] if len(rows) == 1 else tuple(map(total, zip(*rows))) for joint, rows in leaves.items()}

    @cached_property
    def choice_at(self) -> dict[InformationSet, Choice]:
        return {choice.at: choice for choice in self.choices}

    @cached_property
    def last_choice(self) -> dict[int, Choice]:
        """For each sequence that is not empty, the choice that its last action answers."""
        return {sequence: choice for choice in self.choices for sequence in choice.sequences}

    @cached_property
    def forgetful_set(self) -> InformationSet | None:
        """The first set whose player has forgotten an earlier move, or None under perfect recall."""
        return next((choice.at for choice in self.choices if self.choice_at[choice.at] is not choice), None)

    def choices_of(self, player: int) -> list[Choice]:
        return [choice for choice in self.choices if choice.at.player == player]

    def sequences_of(self, player: int) -> list[int]:
        return [player, *(sequence for choice in self.choices_of(player) for sequence in choice.sequences)]


def sequence_form(tree: Tree) -> SequenceForm:
    players = tree.player_count
    followers: list[list[Choice]] = [[] for _ in range(players)]
    choices: dict[tuple[int, InformationSet], Choice] = {}
    joints: list[Joint] = [tuple(range(players))] * len(tree.nodes)
    odds = [ONE] * len(tree.nodes)
    for position, node in enumerate(tree.nodes):
        joint, chance = joints[position], odds[position]
        if isinstance(node, Chance):
            for child, probability in zip(node.children, node.odds):
                joints[child], odds[child] = joint, chance * probability
        elif isinstance(node, Decision):
            player = node.at.player
            if (choice := choices.get((joint[player], node.at))) is None:
                sequences = range(len(followers), len(followers) + len(node.children))
                choices[joint[player], node.at] = choice = Choice(node.at, joint[player], sequences)
                followers[choice.parent].append(choice)
                followers += [[] for _ in sequences]
            before, after = joint[:player], joint[player + 1 :]
            for child, sequence in zip(node.children, choice.sequences):
                joints[child], odds[child] = (*before, sequence, *after), chance
    return SequenceForm(tree, list(choices.values()), followers, joints, odds)
