"""The working for a table played a few times: how later play keeps the players to an outcome of the first round."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Region, Signs, greatest, implies, intersection, simplify, total, union, where
from symgame.model.ending import Ending
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.answers import Selection
from symgame.solve.repeated.lines import Line, RoundByRound
from symgame.solve.repeated.positions import Position
from symgame.solve.repeated.rewards import Rewarded, rewarded
from symgame.working.claims import Rearrangement, Relation
from symgame.working.rearrange import rearranged

MOST_CELLS = 16
MOST_OUTCOMES = 3  # in a game of two rounds with no table of margins; any other gets one example


class Incentive(NamedTuple):
    """A deviation that gains in the first round: each amount is what that round pays, and then the rest."""

    players: tuple[str, ...]
    action: str
    kept: tuple[Formula, Formula]
    left: tuple[Formula, Formula]
    discount: Formula
    chain: Rearrangement


class Promise(NamedTuple):
    table: Rewarded
    incentives: tuple[Incentive, ...]


class Margins(NamedTuple):
    """For two rounds: what the second can offer, against what a deviation gains in the first."""

    rewards: list[tuple[Line, tuple[Formula, ...]]]
    outcomes: list[tuple[Ending, tuple[Formula, ...], Region]]  # with the gains, and where a reward covers them


def margins(answer: RoundByRound) -> Margins | None:
    """None unless a small table is played twice in pure strategies, and no best or worst depends on the parameters."""
    game = answer.game
    endings, last = game.rounds[game.start or ()].endings, answer.lines.get(Position(2, game.start or ()), ())
    is_plain = all(line.when == Region.EVERYWHERE for line in last) and answer.question.selection is Selection.PURE
    if game.count != 2 or game.has_turns or game.costs or game.zero_sum or endings[MOST_CELLS:] or not is_plain:
        return None
    if any(move.player is None or move.is_interval for ending in endings for move in ending.moves):
        return None

    def most(amounts: Sequence[Formula]) -> Formula | None:
        return next((x for x in amounts if all(implies(game.domain, where(x - y, Signs.GE)) for y in amounts)), None)

    players = range(len(game.players))
    lows = [low for player in players if (low := most([-line.payoffs[player] for line in last])) is not None]
    if len(lows) < len(players) or any([move.player for move in each.moves] != [*players] for each in endings):
        return None
    rewards = [(line, game.discounted([x + low for x, low in zip(line.payoffs, lows)])) for line in last]
    outcomes = []
    for ending in endings:
        tops = (most([ZERO, *(x - ending.gains[i] for _, x in _changes(ending, i, game))]) for i in players)
        if len(gains := tuple(top for top in tops if top is not None)) < len(players):
            return None
        if any(gains):
            covers = (intersection(where(x - y, Signs.GE) for x, y in zip(own, gains)) for _, own in rewards)
            outcomes.append((ending, gains, simplify(union(covers) & game.domain, game.domain)))
    return Margins(rewards, outcomes) if outcomes else None


def _changes(own: Ending, position: int, game: RepeatedGame) -> list[tuple[str, Formula]]:
    """The other actions at one move, with what the round then pays the mover."""
    return [
        (other.moves[position].label, other.gains[own.moves[position].player or 0])
        for other in game.rounds[game.start or ()].endings
        if [i for i, (a, b) in enumerate(zip(own.moves, other.moves)) if a.label != b.label] == [position]
    ]


def promises(answer: RoundByRound) -> list[Promise]:
    """For the pure outcomes that are not always equilibria of the stage game; the even ones first."""
    game = answer.game
    alone = answer.lines.get(Position(game.count or 1, game.start or ()), ())
    lines = [
        line
        for line in answer.first_lines
        if len(line.onward) == 1
        if not implies(line.when & game.domain, union(each.when for each in alone if each.play == line.play))
    ]
    found: dict[object, Promise] = {}
    for line in sorted(lines, key=lambda line: (len(set(line.payoffs)), -_size(line, answer))):
        if (
            line.play not in found
            and len(found) < (MOST_OUTCOMES if game.count == 2 and not margins(answer) else 1)
            and (table := rewarded(answer, line))
        ):
            found[line.play] = Promise(table, tuple(_incentives(table, answer)))
    return list(found.values())


def _size(line: Line, answer: RoundByRound) -> int:
    """How many of the first lines are proved to pay no more in all."""
    better, domain = answer.game.better, answer.game.domain
    others = {total(each.payoffs) for each in answer.first_lines}
    return sum(implies(domain, where((total(line.payoffs) - other) * better, Signs.GE)) for other in others)


def _incentives(table: Rewarded, answer: RoundByRound) -> Iterator[Incentive]:
    game, (end,) = answer.game, table.line.onward
    alike: dict[object, Incentive] = {}
    signs, own = Signs.LE if game.costs else Signs.GE, end.ending
    for position, move in enumerate(own.moves):
        player, d = move.player or 0, game.discounts[move.player or 0]
        changes = _changes(own, position, game)
        for _, best in greatest([gain * game.better for _, gain in changes], game.domain) if changes else ():
            label, gain = changes[best]
            if not implies(game.domain, where(own.gains[player] - gain, signs)):
                kept, left = (own.gains[player], end.payoffs[player]), (gain, table.threats[player][player])
                relation = Relation(kept[0] + d * kept[1], signs, left[0] + d * left[1])
                subject = next((v for v in relation.gap.letters if v.name == game.subject), None)
                same = alike.get(key := (label, kept, left, d))
                players = (*(same.players if same else ()), game.players[player])
                alike[key] = Incentive(players, label, kept, left, d, rearranged(relation, game.domain, subject))
    yield from alike.values()
