"""A round of simultaneous moves as a table, with the value of the next state added and nature's moves averaged out."""

from collections.abc import Mapping
from itertools import product
from math import prod
from typing import NamedTuple

from symgame.algebra import ONE, ZERO, Formula, total
from symgame.model.ending import Ending, State
from symgame.model.repeated.game import RepeatedGame, Round
from symgame.model.repeated.plays import Division, Lottery, Node, Stop, Turn, visits

MOST_CELLS = 27
Letters = Mapping[State, tuple[Formula, ...]]
Cell = tuple[str, ...]  # the actions of those who move, in the order of the players
Outcomes = list[tuple[Formula, Ending]]  # with their chances


class RoundTable(NamedTuple):
    actions: Mapping[int, tuple[str, ...]]  # of each player who moves
    payoffs: Mapping[Cell, tuple[Formula, ...]]

    def paid(self, player: int, play: Mapping[int, str]) -> Formula:
        return self.payoffs[tuple(play[mover] for mover in self.actions)][player]


def _actions(root: Node) -> dict[int, tuple[str, ...]] | None:
    """None unless whoever moves makes one choice from a short list, having seen nothing of the round."""
    nodes = [visit.node for visit in visits(root)]
    turns = [node for node in nodes if isinstance(node, Turn)]
    if any(isinstance(node, Division) for node in nodes) or any(turn.letter or turn.seen for turn in turns):
        return None
    actions = {turn.at[0]: tuple(move.label for move in turn.moves) for turn in sorted(turns, key=lambda x: x.at)}
    is_small = prod(map(len, actions.values())) <= MOST_CELLS
    return actions if is_small and len(actions) == len({turn.at for turn in turns}) else None


def _outcomes(node: Node, play: Mapping[int, str]) -> Outcomes:
    if isinstance(node, Turn):
        return _outcomes(node.children[[move.label for move in node.moves].index(play[node.at[0]])], play)
    if isinstance(node, Lottery):
        branches = zip(node.odds, node.children)
        return [(odds * chance, end) for odds, child in branches for chance, end in _outcomes(child, play)]
    assert isinstance(node, Stop)
    return [(ONE, node.ending)]


def _cells(root: Node, actions: Mapping[int, tuple[str, ...]]) -> dict[Cell, Outcomes]:
    return {cell: _outcomes(root, dict(zip(actions, cell))) for cell in product(*actions.values())}


def round_table(state: State, letters: Letters, game: RepeatedGame) -> RoundTable | None:
    if (actions := _actions(root := game.rounds[state].plays)) is None:
        return None

    def paid(end: Ending, player: int) -> Formula:
        return end.gains[player] + (ZERO if end.next is None else game.discounted(letters[end.next])[player])

    payoffs = {
        cell: tuple(
            total(chance * paid(end, player) for chance, end in outcomes) for player in range(len(game.players))
        )
        for cell, outcomes in _cells(root, actions).items()
    }
    return RoundTable(actions, payoffs)


def transitions(rules: Round) -> dict[Cell, dict[State | None, Formula]]:
    """The chance of each next state, or of the game's end. Nothing unless the round is a table."""
    found: dict[Cell, dict[State | None, Formula]] = {}
    actions = _actions(rules.plays)
    for cell, outcomes in _cells(rules.plays, actions).items() if actions is not None else ():
        chances = found[cell] = {}
        for chance, end in outcomes:
            chances[end.next] = chances.get(end.next, ZERO) + chance
    return found
