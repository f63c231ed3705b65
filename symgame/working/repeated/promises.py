"""The working for a table played a few times: how later play keeps the players to an outcome of the first round."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Region, Signs, greatest, implies, intersection, simplify, total, union, where
from symgame.model.ending import Ending
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.answers import Selection
from symgame.solve.repeated.lines import Line, RoundByRound
from symgame.solve.repeated.paths import Path, paths
from symgame.solve.repeated.positions import Position, after, discounts_at, part_at
from symgame.solve.repeated.rewards import Rewarded, rewarded, worst
from symgame.working.claims import Rearrangement, Relation
from symgame.working.rearrange import rearranged

MOST_CELLS = 16
MOST_OUTCOMES = 3  # that are worked; of more, or beside a table of margins, one serves as an example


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


def _most(amounts: Sequence[Formula], domain: Region) -> Formula | None:
    return next((x for x in amounts if all(implies(domain, where(x - y, Signs.GE)) for y in amounts)), None)


def temptations(answer: RoundByRound) -> list[tuple[Ending, tuple[Formula, ...]]]:
    """Each outcome that is no equilibrium of the stage game, with what the players' best deviations gain.

    Nothing unless a small table is played in pure strategies, and no best deviation depends on the parameters.
    """
    game, found = answer.game, []
    endings, players = game.rounds[game.start or ()].endings, list(range(len(game.players)))
    if game.has_turns or game.costs or game.zero_sum or answer.question.selection is not Selection.PURE:
        return []
    if endings[MOST_CELLS:] or any([x.player for x in end.moves if not x.is_interval] != players for end in endings):
        return []
    for end in endings:
        tops = (_most([ZERO, *(x - end.gains[i] for _, x in _changes(end, i, game))], game.domain) for i in players)
        if len(gains := tuple(top for top in tops if top is not None)) < len(players):
            return []
        found += [(end, gains)] if any(gains) else []
    return found


def margins(answer: RoundByRound) -> Margins | None:
    """None unless there are two rounds with temptations, and no worst equilibrium depends on the parameters."""
    game = answer.game
    last = answer.lines.get(Position(2, game.start or ()), ())
    if game.count != 2 or any(line.when != Region.EVERYWHERE for line in last) or not (tempted := temptations(answer)):
        return None
    mosts = (_most([-line.payoffs[player] for line in last], game.domain) for player in range(len(game.players)))
    if len(lows := [low for low in mosts if low is not None]) < len(game.players):
        return None
    rewards = [(line, game.discounted([x + low for x, low in zip(line.payoffs, lows)])) for line in last]
    outcomes = []
    for ending, gains in tempted:
        covers = (intersection(where(x - y, Signs.GE) for x, y in zip(own, gains)) for _, own in rewards)
        outcomes.append((ending, gains, simplify(union(covers) & game.domain, game.domain)))
    return Margins(rewards, outcomes)


def best_courses(answer: RoundByRound) -> list[Path] | None:
    """Without those that another is proved to Pareto dominate, wherever they are equilibria."""
    game, firsts = answer.game, answer.first_lines

    def is_beaten(line: Line, other: Line) -> bool:
        gaps = [(x - y) * game.better for x, y in zip(other.payoffs, line.payoffs)]
        better = intersection(where(gap, Signs.GE) for gap in gaps)
        return any(gaps) and implies(game.domain & line.when, other.when & better)

    best = [line for line in firsts if not any(is_beaten(line, other) for other in firsts)]
    return paths(replace(answer, lines={**answer.lines, next(iter(answer.lines)): best}))


def _changes(own: Ending, position: int, game: RepeatedGame) -> list[tuple[str, Formula]]:
    """The other actions at one move, with what the round then pays the mover."""
    return [
        (other.moves[position].label, other.gains[own.moves[position].player or 0])
        for other in game.rounds[game.start or ()].endings
        if [i for i, (a, b) in enumerate(zip(own.moves, other.moves)) if a.label != b.label] == [position]
    ]


class Resisted(NamedTuple):
    """A deviation from a course of play. Each amount is what its round pays, and then the rest of the game."""

    position: Position
    action: str
    kept: tuple[Formula, Formula]
    left: tuple[Formula, Formula]
    discount: Formula
    when: Region


class Upheld(NamedTuple):
    path: Path
    deviations: Mapping[Resisted, Sequence[str]]  # with who can make each


def upheld_courses(answer: RoundByRound) -> list[Upheld]:
    """All the courses of play if they are few, and else the one that pays most in all. The best comes first."""
    whole = sorted(paths(answer) or (), key=lambda path: -_size(path.lines[0][1], answer))
    return [found for path in whole[: 1 if whole[MOST_OUTCOMES:] else None] if (found := _upheld(path, answer))]


def _upheld(path: Path, answer: RoundByRound) -> Upheld | None:
    """None unless all its rounds are tables."""
    game, found = answer.game, dict[Resisted, list[str]]()
    for position, line in ((position, replace(line, when=path.when)) for position, line in path.lines if line.play):
        endings, discounts = part_at(game, position).endings, discounts_at(game, position)
        own = [end for end in endings if [move.value for move in end.moves] == [move.mix[0][0] for move in line.play]]
        is_table = all(m.player is not None and not (m.saw or m.is_interval) for end in endings for m in end.moves)
        if not is_table or len(own) != 1 or any(move.mix[1:] for move in line.play):
            return None
        for other in endings:
            changed = [b for a, b in zip(own[0].moves, other.moves) if a.label != b.label]
            if len(changed) != 1:
                continue
            player, rest = changed[0].player or 0, (ZERO,) * len(game.players)
            if other.next is not None:
                rest = worst(answer, after(game, position, other.next), player, line) or ()
            if not rest:
                return None
            kept = own[0].gains[player], line.onward[0].payoffs[player] if line.onward else ZERO
            left, d = (other.gains[player], rest[player]), discounts[player]
            gap = (kept[0] - left[0] + d * (kept[1] - left[1])) * game.better
            when = simplify(where(gap, Signs.GE), game.domain)
            found.setdefault(Resisted(position, changed[0].label, kept, left, d, when), []).append(game.players[player])
    return Upheld(path, found) if len(found) <= MOST_CELLS else None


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
