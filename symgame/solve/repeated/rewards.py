"""The first round as a game of its own, with the rewards and the threats of one line added to its payoffs."""

from collections.abc import Mapping
from typing import NamedTuple

from symgame.algebra import Formula, implies
from symgame.model.ending import Ending
from symgame.model.game import Game
from symgame.solve.repeated.lines import Line, RoundByRound, played
from symgame.solve.repeated.positions import Position, after, discounts_at, part_at


class Rewarded(NamedTuple):
    line: Line
    threats: Mapping[int, tuple[Formula, ...]]  # the later payoffs after a deviation by each player
    game: Game


def rewarded(answer: RoundByRound, line: Line) -> Rewarded | None:
    """None unless the line is one plain profile, each end leads to one state, and each threat is one payoff."""
    game, start = answer.game, next(iter(answer.lines))
    part = part_at(game, start)
    is_plain = not (line.free or line.radicals) and all(not move.is_interval for e in part.endings for move in e.moves)
    if not is_plain or len(part.successors) != 1:
        return None
    later = after(game, start, part.successors[0])
    found = (worst(answer, later, player, line) for player in range(len(game.players)))
    threats = {player: payoffs for player, payoffs in enumerate(found) if payoffs}
    if len(threats) < len(game.players):
        return None
    rewards = {end.ending: end.payoffs for end in line.onward}

    def added(ending: Ending) -> list[Formula]:
        payoffs = rewards.get(ending) or threats[_deviator(ending, line)]
        return [discount * payoff for discount, payoff in zip(discounts_at(game, start), payoffs)]

    return Rewarded(line, threats, part.continued(added, within=line.when))


def worst(answer: RoundByRound, position: Position, player: int, line: Line) -> tuple[Formula, ...] | None:
    """The payoffs of an equilibrium that is the player's worst wherever the line holds."""
    inside = line.when & answer.game.domain
    options = [
        each for each in answer.lines[position] if not (each.free or each.radicals) and implies(inside, each.when)
    ]
    if position in answer.threats:
        lowest = [threat.payoff for threat in answer.threats[position][player] if implies(inside, threat.when)]
        options = [each for each in options if each.payoffs[player] in lowest]
    return options[0].payoffs if options else None


def _deviator(ending: Ending, line: Line) -> int:
    """The first player to make a move that the line never makes."""
    for position, move in enumerate(ending.moves):
        if move.player is not None:
            there = played(ending, position, ())
            mixes = (each.mix for each in line.play if each[:3] == there[:3])
            if not any(action == move.value for mix in mixes for action, _ in mix):
                return move.player
    return 0
