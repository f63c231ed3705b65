"""A round of simultaneous moves as a table, with the value of the next state added and nature's moves averaged out."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from symgame.algebra import Formula, dot
from symgame.model.ending import State
from symgame.model.repeated.game import RepeatedGame
from symgame.model.repeated.plays import Division, Lottery, Node, Stop, Turn, visits

MOST_CELLS = 27
Letters = Mapping[State, tuple[Formula, ...]]


class RoundTable(NamedTuple):
    actions: Mapping[int, tuple[str, ...]]  # of each player who moves
    payoffs: Mapping[tuple[str, ...], tuple[Formula, ...]]  # for their actions, in that order

    def paid(self, player: int, play: Mapping[int, str]) -> Formula:
        return self.payoffs[tuple(play[mover] for mover in self.actions)][player]


def round_table(state: State, letters: Letters, game: RepeatedGame) -> RoundTable | None:
    """None unless whoever moves makes one choice from a list, having seen nothing of the round."""
    root = game.rounds[state].plays
    nodes = [visit.node for visit in visits(root)]
    turns = [node for node in nodes if isinstance(node, Turn)]
    if any(isinstance(node, Division) for node in nodes) or any(turn.letter or turn.seen for turn in turns):
        return None
    actions = {turn.at[0]: tuple(move.label for move in turn.moves) for turn in sorted(turns, key=lambda x: x.at)}
    if len(actions) < len({turn.at for turn in turns}) or (cells := [*product(*actions.values())])[MOST_CELLS:]:
        return None

    def paid(node: Node, play: Mapping[int, str]) -> Sequence[Formula]:
        if isinstance(node, Turn):
            return paid(node.children[actions[node.at[0]].index(play[node.at[0]])], play)
        if isinstance(node, Lottery):
            return [dot(node.odds, own) for own in zip(*(paid(child, play) for child in node.children))]
        assert isinstance(node, Stop)
        gains, later = node.ending.gains, node.ending.next
        return gains if later is None else [now + then for now, then in zip(gains, game.discounted(letters[later]))]

    return RoundTable(actions, {cell: tuple(paid(root, dict(zip(actions, cell)))) for cell in cells})
